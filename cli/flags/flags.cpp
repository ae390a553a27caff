#include "cli/flags/flags.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "cli/flags/completion.h"
#include "cli/flags/spelling.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

std::string joined(const std::vector<std::string>& words, const char* separator) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : separator).append(word);
  return text;
}

constexpr std::string_view one_choice = "CHOICE";  // as a placeholder; the help has the choices instead

std::string help_entry(const std::string& spelling, std::string_view help) {
  constexpr std::size_t column = 40;
  const std::string next_line = "\n" + std::string(column, ' ');
  std::string entry = "  " + spelling;
  entry += entry.size() < column ? std::string(column - entry.size(), ' ') : next_line;
  for (const char c : help) entry += c == '\n' ? std::string_view(next_line) : std::string_view(&c, 1);
  return entry + "\n";
}

}  // namespace

Flags::Flags(const std::string& command, const std::string& operands, std::string description,
             const std::string& program)
    : command_(program + " " + command),
      operand_names_(operands),
      usage_("Usage: " + command_ + (operands.empty() ? "" : " ") + operands + " [FLAGS]"),
      description_(std::move(description)) {
  add("-h,--help", "Print this help", wants_help_);
}

void Flags::example(const std::string& purpose, const std::string& arguments) {
  examples_ += "  # " + purpose + "\n  " + command_ + (arguments.empty() ? "" : " ") + arguments + "\n";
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

void Flags::add_choice(const std::string& names, Choices choices, const std::string& help, std::string& target,
                       const char* sure_choice) {
  add(names, std::string(one_choice), help, [&target, choices, sure_choice](const std::string& value) {
    if (sure_choice == nullptr || value != sure_choice) require_one_of(value, choices());
    target = value;
  });
  flags_.back().choices = std::move(choices);
}

void Flags::add_open_choice(const std::string& names, Choices choices, const std::string& help, std::string& target) {
  add(names, std::string(one_choice), help, target);
  flags_.back().choices = std::move(choices);
}

void Flags::add_choices(const std::string& names, const std::string& placeholder, const Choices& choices,
                        const std::string& help, std::vector<std::string>& target) {
  add(names, placeholder, help, comma_separated([&target, choices](const std::string& value) {
        const std::vector<std::string> known = choices();
        if (std::ranges::find(known, value) == known.end()) {
          const std::string& nearest = nearest_name(value, known);
          // What is far from every choice may be a secret in the wrong place.
          throw Failure((is_near(value, nearest) ? value : "one of these") + " is not known; the nearest is " +
                        nearest);
        }
        target.push_back(value);
      }));
  flags_.back().choices = choices;
}

void Flags::add_shared(const Flags& first, const Flags& second) {
  for (std::size_t i = 1; i < first.flags_.size(); ++i) {  // after --help
    flags_.emplace_back(first.flags_[i]).take = [a = first.flags_[i].take,
                                                 b = second.flags_.at(i).take](const std::string& value) {
      a(value);
      b(value);
    };
  }
}

void Flags::add_prefixed(const std::string& prefix, const Flags& other) {
  for (const Flag& flag : std::span(other.flags_).subspan(1)) {
    Flag& added = flags_.emplace_back(flag);
    added.heading.clear();
    added.names = split_at(',', flag.names).back().insert(2, prefix);
  }
}

void Flags::add_optional(const std::string& names, const std::string& help, Take take) {
  add(names, "", help, std::move(take));
}

void Flags::withdraw(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const Flag* flag = find(name)) flags_.erase(flags_.begin() + (flag - flags_.data()));
  }
}

bool Flags::parse(Arguments arguments) {
  if (arguments.size() > 1 && arguments.front() == completion_request) {
    complete(arguments.subspan(1));
    return false;
  }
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

const Flags::Flag* Flags::find(std::string_view name) const {
  const auto found = std::ranges::find_if(flags_, [&](const Flag& flag) {
    return flag.names.find(name) != std::string::npos && std::ranges::count(split_at(',', flag.names), name) > 0;
  });
  return found != flags_.end() ? &*found : nullptr;
}

// The whole word counts too, for a long name with one dash. It may hold a value, so it is never printed.
std::string Flags::suggest(const std::string& word, const std::string& name) const {
  const std::string long_name = word.substr(0, word.find('='));
  std::vector<std::string> names;
  for (const Flag& flag : flags_) std::ranges::move(split_at(',', flag.names), std::back_inserter(names));
  return "there is no flag " + name + suggestion_for(long_name, names, "see " + command_ + " --help");
}

void Flags::take_flag(const std::string& word, Arguments& following) const {
  const std::string name = word.substr(0, word.starts_with("--") ? word.find('=') : 2);
  const Flag* flag = find(name);
  if (flag == nullptr) {
    if (!skips_unknown_flags_) throw Failure(suggest(word, name));
    if (word == name && !following.empty() && !following.front().starts_with('-')) following = following.subspan(1);
    return;
  }
  const std::string long_name = name.starts_with("--") ? name : flag->names.substr(flag->names.rfind(',') + 1);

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
    if (!flag.heading.empty() && std::ranges::find(headings, flag.heading) == headings.end())
      headings.push_back(flag.heading);
  }
  std::string text = description_ + "\n\n" + usage_ + "\n";
  if (!examples_.empty()) text += "\nExamples:\n" + examples_;
  for (const std::string& heading : headings) {
    text.append("\n").append(heading).append(":\n");
    for (const Flag& flag : flags_) {
      if (flag.heading != heading) continue;
      text += help_entry(
          flag.names + " " + (flag.placeholder == one_choice ? joined(flag.choices(), "|") : flag.placeholder),
          flag.help);
    }
  }
  return text;
}

const std::vector<std::string>& Flags::operands(std::size_t least, std::size_t most) const {
  if (operands_.size() < least) throw Failure("too few arguments\n" + usage_);
  if (operands_.size() > most)
    throw Failure("too many arguments; put quotes around a value that has spaces\n" + usage_);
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

std::vector<std::string> split_at(char separator, std::string_view text) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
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
