#include "cli/flags/completion.h"

#include <algorithm>
#include <string>
#include <utility>

#include "cli/flags/flags.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

// Of a flag's value or of an operand.
bool stands_for_a_file(std::string_view placeholder) {
  return std::ranges::any_of(std::initializer_list<std::string_view>{"FILE", "FOLDER", "PROGRAM", "CHART"},
                             [&](std::string_view word) { return placeholder.find(word) != std::string_view::npos; });
}

}  // namespace

void offer_files() { print("files\n"); }

void offer_word(std::string_view typed, std::string_view word, std::string_view help) {
  if (word.starts_with(typed)) print(std::string(word).append("\t").append(help.substr(0, help.find('\n'))) + "\n");
}

void Flags::complete(Arguments words) const {
  const std::string& typed = words.back();
  const Flag* awaiting = nullptr;  // its value
  std::size_t operands = 0;
  bool takes_flags = true;
  for (const std::string& word : words.first(words.size() - 1)) {
    if (std::exchange(awaiting, nullptr) != nullptr) continue;
    if (!takes_flags || word.size() < 2 || !word.starts_with('-')) {
      ++operands;
    } else if (word == "--") {
      takes_flags = false;
    } else if (const Flag* flag = find(word); flag != nullptr && !flag->placeholder.empty()) {
      awaiting = flag;
    }
  }

  if (awaiting != nullptr) return complete_value(*awaiting, typed, 0);
  if (!takes_flags || !typed.starts_with('-')) return complete_operand(operands, typed);
  if (const std::size_t equals = typed.find('='); equals != std::string::npos) {
    if (const Flag* flag = find(typed.substr(0, equals))) complete_value(*flag, typed, equals + 1);
    return;
  }
  for (const Flag& flag : flags_) {
    for (const std::string& name : split_at(',', flag.names)) offer_word(typed, name, flag.help);
  }
}

void Flags::complete_value(const Flag& flag, const std::string& typed, std::size_t start) {
  if (!flag.choices) return stands_for_a_file(flag.placeholder) ? offer_files() : void();
  const std::size_t comma = flag.placeholder.ends_with(",...") ? typed.rfind(',') : std::string::npos;
  const std::string settled = typed.substr(0, comma != std::string::npos ? comma + 1 : start);
  for (const std::string& choice : flag.choices()) offer_word(typed, settled + choice);
}

void Flags::complete_operand(std::size_t index, const std::string& typed) const {
  const std::vector<std::string> placeholders = split_at(' ', operand_names_);
  if (index >= placeholders.size() && !operand_names_.ends_with("...")) return;
  const std::string& placeholder = placeholders[std::min(index, placeholders.size() - 1)];
  // One in brackets may be left out, and the next then stands in its place.
  if (stands_for_a_file(placeholder.starts_with('[') ? operand_names_ : placeholder)) return offer_files();
  if (placeholder.find('|') == std::string::npos) return;
  for (const std::string& choice : split_at('|', placeholder)) offer_word(typed, choice);
}

}  // namespace chartplan::cli
