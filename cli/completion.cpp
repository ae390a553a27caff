#include "cli/command.h"
#include "cli/flags/flags.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

// Neither script names a command or a flag: each asks the program, as flags/completion.h says.

// Bash breaks its own list of words at = and :, and replaces only what follows the last of those, which is $2.
constexpr std::string_view bash_script = R"script(_chartplan() {
  local line=${COMP_LINE:0:COMP_POINT} words answer
  read -ra words <<<"$line"
  [[ $line == *[[:space:]] ]] && words+=("")
  local typed=${words[${#words[@]}-1]}
  COMPREPLY=()
  while IFS= read -r answer; do
    if [[ $answer == files ]]; then
      compopt -o default
    else
      answer=${answer%%$'\t'*}
      COMPREPLY+=("${answer#"${typed%"$2"}"}")
    fi
  done < <("${words[0]/#\~/$HOME}" __complete "${words[@]:1}" 2>/dev/null)
}
complete -F _chartplan chartplan
)script";

// It works both when it is sourced and as the file _chartplan in $fpath.
constexpr std::string_view zsh_script = R"script(#compdef chartplan
_chartplan() {
  local -a answers
  answers=(${(f)"$("${words[1]/#\~/$HOME}" __complete "${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
  if [[ $answers == files ]]; then
    compset -P '*='
    _files
  else
    answers=("${(@)${(@)answers//:/\\:}/$'\t'/:}")
    answers=("${(@)answers%:}")
    _describe chartplan answers
  fi
}
if [[ $funcstack[1] == _chartplan ]]; then _chartplan "$@"; else compdef _chartplan chartplan; fi
)script";

}  // namespace

int run_completion(Arguments arguments) {
  Flags flags("completion", "bash|zsh",
              "Prints a script by which that shell completes commands, flags and their values.");
  flags.example("For ~/.bashrc to source", "bash > ~/.chartplan.bash");
  flags.example("For ~/.zshrc to source, after compinit", "zsh > ~/.chartplan.zsh");
  if (!flags.parse(arguments)) return exit_success;

  const std::string& shell = flags.operands(1, 1).front();
  if (shell != "bash" && shell != "zsh") throw Failure("the shell must be bash or zsh");
  print(shell == "bash" ? bash_script : zsh_script);
  return exit_success;
}

}  // namespace chartplan::cli
