#include "cli/flags/flags.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <map>
#include <utility>

#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

class HelpFormatter : public CLI::Formatter {
 public:
  explicit HelpFormatter(std::string usage) : usage_(std::move(usage)) { column_width(38); }

  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    return "\nUsage: " + usage_ + "\n";
  }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_type_name().empty() ? "" : " " + option->get_type_name();
  }
  std::string make_positionals(const CLI::App* /*app*/) const override { return ""; }

 private:
  std::string usage_;
};

std::string joined(const std::vector<std::string>& words, const char* separator) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : separator).append(word);
  return text;
}

}  // namespace

struct Flags::Parser {
  struct Receiver {
    Take take;
    std::size_t taken = 0;
  };

  void keep(CLI::Option* option, Take take) {
    option->group(heading)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    receivers.emplace(option, Receiver{std::move(take)});
  }

  // CLI11 would read --name= as lacking its value and -n=apps as "=apps", and would repeat an unknown flag's value.
  std::vector<std::string> respell(Arguments arguments) {
    std::vector<std::string> words;
    for (auto word = arguments.begin(); word != arguments.end(); ++word) {
      if (*word == "--") {
        operands.insert(operands.end(), word + 1, arguments.end());
        break;
      }
      if (word->size() < 2 || !word->starts_with('-')) {
        operands.push_back(*word);
        continue;
      }
      const std::string name = word->substr(0, word->starts_with("--") ? word->find('=') : 2);
      const CLI::Option* option = app.get_option_no_throw(name);
      if (option == nullptr) throw Failure("there is no flag " + name + "; see " + app.get_name() + " --help");
      const std::string rest = word->substr(name.size());
      if (option->get_items_expected_max() == 0) {
        words.push_back(*word);
      } else if (!rest.empty()) {
        words.insert(words.end(), {name, rest.substr(rest.starts_with('=') ? 1 : 0)});
      } else if (++word != arguments.end()) {
        words.insert(words.end(), {name, *word});
      } else {
        throw Failure(name + " needs a value");
      }
    }
    return words;
  }

  void deliver(const CLI::Option* option) {
    Receiver& receiver = receivers.at(option);
    const std::string& value = option->results().at(receiver.taken++);
    try {
      if (!is_utf8(value)) throw Failure("the value is not valid UTF-8");
      receiver.take(value);
    } catch (const Failure& failure) {
      throw Failure(option->get_name() + ": " + failure.what());
    }
  }

  CLI::App app;
  std::string usage;
  std::string heading = "Flags";
  std::map<const CLI::Option*, Receiver> receivers;
  std::vector<std::string> operands;
};

Flags::Flags(const std::string& command, const std::string& operands, const std::string& description)
    : parser_(std::make_unique<Parser>()) {
  parser_->usage = "chartplan " + command + " " + operands + " [FLAGS]";
  parser_->app.name("chartplan " + command)->description(description);
  parser_->app.formatter(std::make_shared<HelpFormatter>(parser_->usage));
  parser_->app.set_help_flag("-h,--help", "Print this help")->group(parser_->heading);
}

Flags::~Flags() = default;

void Flags::group(std::string heading) { parser_->heading = std::move(heading); }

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
  parser_->keep(parser_->app.add_option(names, CLI::callback_t(), help)->type_name(placeholder), std::move(take));
}

void Flags::add_choice(const std::string& names, std::vector<std::string> choices, const std::string& help,
                       std::string& target) {
  const std::string placeholder = joined(choices, "|");
  add(names, placeholder, help, [&target, choices = std::move(choices)](const std::string& value) {
    require_one_of(value, choices);
    target = value;
  });
}

void Flags::add_optional(const std::string& names, const std::string& help, Take take) {
  parser_->keep(parser_->app.add_flag(names)->description(help), std::move(take));
}

bool Flags::parse(Arguments arguments) {
  std::vector<std::string> words = parser_->respell(arguments);
  std::ranges::reverse(words);  // as CLI11 takes them
  try {
    parser_->app.parse(words);
  } catch (const CLI::CallForHelp&) {
    print(parser_->app.help());
    return false;
  } catch (const CLI::ParseError&) {
    throw Failure("the flags cannot be read; see " + parser_->app.get_name() + " --help");
  }
  for (const CLI::Option* option : parser_->app.parse_order()) parser_->deliver(option);
  if (!std::ranges::all_of(parser_->operands, is_utf8)) throw Failure("an argument is not valid UTF-8");
  return true;
}

const std::vector<std::string>& Flags::operands(std::size_t least, std::size_t most) const {
  const std::size_t count = parser_->operands.size();
  if (count < least || count > most) {
    throw Failure(std::string(count < least ? "too few" : "too many") + " arguments\nUsage: " + parser_->usage);
  }
  return parser_->operands;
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
