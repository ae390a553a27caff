#include "cli/flags/flags.h"

#include <algorithm>
#include <utility>

#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

std::string joined(const std::vector<std::string>& words, const char* separator) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : separator).append(word);
  return text;
}

bool is_among(std::string_view names, std::string_view name) {
  while (true) {
    const std::size_t comma = names.find(',');
    if (names.substr(0, comma) == name) return true;
    if (comma == std::string_view::npos) return false;
    names.remove_prefix(comma + 1);
  }
}

std::string help_entry(const std::string& spelling, std::string_view help) {
  constexpr std::size_t column = 40;
  const std::string next_line = "\n" + std::string(column, ' ');
  std::string entry = "  " + spelling;
  entry += entry.size() < column ? std::string(column - entry.size(), ' ') : next_line;
  for (const char c : help) entry += c == '\n' ? std::string_view(next_line) : std::string_view(&c, 1);
  return entry + "\n";
}

}  // namespace

Flags::Flags(const std::string& command, const std::string& operands, std::string description)
    : command_("chartplan " + command),
      usage_("Usage: " + command_ + (operands.empty() ? "" : " ") + operands + " [FLAGS]"),
      description_(std::move(description)) {
  add("-h,--help", "Print this help", wants_help_);
}

void Flags::add(const std::string& names, const std::string& help, bool& target) {
  add_optional(names, help, [&target](const std::string& value) { target = parse_boolean(value); });
}

void Flags::add(const std::string& names, const std::string& placeholder, const std::string& help,
                std::string& target) {
  add(names, placeholder, help, [&target](const std::string& value) { target = value; });
}

void Flags::add(const std::string& names, const std::string& placeholder, const std::string& help,
                std::vector<std::string>& target) {
  add(names, placeholder, help, [&target](const std::string& value) { target.push_back(value); });
}

void Flags::add(const std::string& names, const std::string& placeholder, const std::string& help, Take take) {
  flags_.push_back({heading_, names, placeholder, help, std::move(take)});
}

void Flags::add_choice(const std::string& names, std::vector<std::string> choices, const std::string& help,
                       std::string& target) {
  add_choice(names, [choices = std::move(choices)] { return choices; }, help, target);
}

void Flags::add_choice(const std::string& names, Choices choices, const std::string& help, std::string& target) {
  add(names, "CHOICE", help, [&target, choices](const std::string& value) {
    require_one_of(value, choices());
    target = value;
  });
  flags_.back().choices = std::move(choices);
}

void Flags::add_optional(const std::string& names, const std::string& help, Take take) {
  add(names, "", help, std::move(take));
}

bool Flags::parse(Arguments arguments) {
  while (!arguments.empty() && !wants_help_) {
    const std::string& word = arguments.front();
    arguments = arguments.subspan(1);
    if (word == "--") {
      operands_.insert(operands_.end(), arguments.begin(), arguments.end());
      break;
    }
    if (word.size() < 2 || !word.starts_with('-')) {
      operands_.push_back(word);
      continue;
    }
    try {
      take_flag(word, arguments);
    } catch (const Failure&) {
      if (!overlooks_mistakes_) throw;
    }
  }
  if (wants_help_) {
    print(help());
    return false;
  }
  if (!overlooks_mistakes_ && !std::ranges::all_of(operands_, is_utf8)) throw Failure("an argument is not valid UTF-8");
  return true;
}

void Flags::take_flag(const std::string& word, Arguments& following) const {
  const std::string name = word.substr(0, word.starts_with("--") ? word.find('=') : 2);
  const auto flag = std::ranges::find_if(flags_, [&](const Flag& known) { return is_among(known.names, name); });
  if (flag == flags_.end()) throw Failure("there is no flag " + name + "; see " + command_ + " --help");
  const std::string long_name = flag->names.substr(flag->names.rfind(',') + 1);

  std::string value = "true";
  if (word.size() > name.size()) {
    value = word.substr(name.size() + (word[name.size()] == '=' ? 1 : 0));
  } else if (!flag->placeholder.empty()) {
    if (following.empty()) throw Failure(long_name + " needs a value");
    value = following.front();
    following = following.subspan(1);
  }
  try {
    if (!is_utf8(value)) throw Failure("the value is not valid UTF-8");
    flag->take(value);
  } catch (const Failure& failure) {
    throw Failure(long_name + ": " + failure.what());
  }
}

std::string Flags::help() const {
  std::vector<std::string> headings;
  for (const Flag& flag : flags_) {
    if (std::ranges::find(headings, flag.heading) == headings.end()) headings.push_back(flag.heading);
  }
  std::string text = description_ + "\n\n" + usage_ + "\n";
  for (const std::string& heading : headings) {
    text.append("\n").append(heading).append(":\n");
    for (const Flag& flag : flags_) {
      if (flag.heading != heading) continue;
      text += help_entry(flag.names + " " + (flag.choices ? joined(flag.choices(), "|") : flag.placeholder), flag.help);
    }
  }
  return text;
}

const std::vector<std::string>& Flags::operands(std::size_t least, std::size_t most) const {
  if (operands_.size() < least) throw Failure("too few arguments\n" + usage_);
  if (operands_.size() > most) throw Failure("too many arguments\n" + usage_);
  return operands_;
}

Flags::Take comma_separated(Flags::Take take) {
  return [take = std::move(take)](const std::string& list) {
    if (list.empty()) return;
    std::string item;
    bool is_quoted = false;
    for (std::size_t at = 0; at < list.size(); ++at) {
      if (list[at] == ',' && !is_quoted) {
        take(std::exchange(item, {}));
      } else if (list[at] != '"') {
        item += list[at];
      } else if (is_quoted && list[at + 1] == '"') {
        item += list[++at];
      } else {
        is_quoted = !is_quoted;
      }
    }
    if (is_quoted) throw Failure("a double quote is not closed");
    take(item);
  };
}

bool parse_boolean(std::string_view text) {
  for (const std::string_view spelling : {"1", "t", "T", "true", "True", "TRUE"}) {
    if (text == spelling) return true;
  }
  for (const std::string_view spelling : {"0", "f", "F", "false", "False", "FALSE"}) {
    if (text == spelling) return false;
  }
  throw Failure("must be true or false");
}

void require_one_of(const std::string& value, const std::vector<std::string>& choices) {
  if (std::ranges::find(choices, value) == choices.end()) throw Failure("must be one of: " + joined(choices, ", "));
}

}  // namespace chartplan::cli
