// A command's flags, parsed as Helm parses its own: a flag takes one value, after a space or an equals sign, may stand
// anywhere and may be repeated. No error repeats a value, which could be a secret.
//
// The help, the suggestions and the shells' completion all follow from what is added here. A placeholder with FILE,
// FOLDER, PROGRAM or CHART in it completes as a file's name.
//
// CLI11 does not fit: it reads --set= and -n=apps differently, and its errors quote the arguments.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/command.h"

namespace chartplan::cli {

// `names` is such as "-n,--namespace". Targets must outlive parse().
class Flags {
 public:
  // Called for each value in the order of the command line. A Failure that it throws gets the flag's name put first.
  using Take = std::function<void(const std::string& value)>;
  // Called only for the help, or if the flag is given.
  using Choices = std::function<std::vector<std::string>()>;

  // `operands` is such as "NAME CHART".
  Flags(const std::string& command, const std::string& operands, std::string description,
        const std::string& program = "chartplan");
  Flags(const Flags&) = delete;
  Flags& operator=(const Flags&) = delete;

  // For the help. `arguments` are those after the command's name.
  void example(const std::string& purpose, const std::string& arguments);

  // The heading in the help of the flags that follow.
  void group(std::string heading) { heading_ = std::move(heading); }

  // Also takes --name=false.
  void add(const std::string& names, const std::string& help, bool& target);
  // The last value wins.
  void add(const std::string& names, const std::string& placeholder, const std::string& help, std::string& target);
  void add(const std::string& names, const std::string& placeholder, const std::string& help,
           std::vector<std::string>& target);
  void add(const std::string& names, const std::string& placeholder, const std::string& help, Take take);
  void add_choice(const std::string& names, std::vector<std::string> choices, const std::string& help,
                  std::string& target);
  // Asking the library for the choices takes as long as planning a small chart, and `sure_choice` is taken without.
  void add_choice(const std::string& names, Choices choices, const std::string& help, std::string& target,
                  const char* sure_choice = nullptr);
  // The library takes more than these, which are for the help and for a shell to complete.
  void add_open_choice(const std::string& names, Choices choices, const std::string& help, std::string& target);
  // Any number of the choices, with commas between them. They are too many to list in the help.
  void add_choices(const std::string& names, const std::string& placeholder, const Choices& choices,
                   const std::string& help, std::vector<std::string>& target);
  // Its value can only follow an equals sign. Without one it is "true".
  void add_optional(const std::string& names, const std::string& help, Take take);

  // Each flag of `first`, to set its target there and in `second`, which has the same flags in the same order.
  void add_shared(const Flags& first, const Flags& second);
  // Each flag of `other` under its long name, with a prefix such as "base-". The help does not list these.
  void add_prefixed(const std::string& prefix, const Flags& other);

  // Takes back flags that were added, each by one of its names.
  void withdraw(std::initializer_list<std::string_view> names);

  // Makes parse() skip a flag that it does not know, and the word after it unless that is a flag too.
  void skip_unknown_flags() { skips_unknown_flags_ = true; }

  // Makes parse() skip a flag that it would refuse, and take any operand.
  void overlook_mistakes() { overlooks_mistakes_ = true; }

  // Whether the word is a flag whose value is the word after it.
  bool takes_next_word(std::string_view word) const {
    const Flag* flag = find(word);
    return flag != nullptr && !flag->placeholder.empty();
  }

  // False if it printed the help or answered a shell's completion, and nothing more is to be done.
  [[nodiscard]] bool parse(Arguments arguments);

  // The arguments that are not flags. Throws unless there are from `least` to `most`.
  const std::vector<std::string>& operands(std::size_t least, std::size_t most) const;

 private:
  struct Flag {
    std::string heading;  // empty if the help leaves it out
    std::string names;
    std::string placeholder;  // empty if the flag needs no value
    std::string help;
    Take take;
    Choices choices;  // of its value, if they are few
  };

  const Flag* find(std::string_view name) const;  // null if there is none
  std::string suggest(const std::string& word, const std::string& name) const;
  // Takes the flag's value from `following` if it is not in `word`.
  void take_flag(const std::string& word, Arguments& following) const;
  std::string help() const;

  // In completion.cpp. The value starts at `start` in what was typed.
  void complete(Arguments words) const;
  static void complete_value(const Flag& flag, const std::string& typed, std::size_t start);
  void complete_operand(std::size_t index, const std::string& typed) const;

  std::string command_;
  std::string operand_names_;
  std::string usage_;
  std::string description_;
  std::string examples_;
  std::string heading_ = "Flags";
  std::vector<Flag> flags_;
  std::vector<std::string> operands_;
  bool wants_help_ = false;
  bool skips_unknown_flags_ = false;
  bool overlooks_mistakes_ = false;
};

// For flags that take a list: "a,b" is two values, and double quotes keep a comma, as in CSV.
Flags::Take comma_separated(Flags::Take take);

std::vector<std::string> split_at(char separator, std::string_view text);

// As Go's strconv.ParseBool.
bool parse_boolean(std::string_view text);

void require_one_of(const std::string& value, const std::vector<std::string>& choices);

}  // namespace chartplan::cli
