// A command's flags, parsed as Helm parses its own: a flag takes one value, after a space or an equals sign, may stand
// anywhere and may be repeated. No error repeats a value, which could be a secret.
//
// CLI11 does not fit: it reads --set= and -n=apps differently, and its errors quote the arguments.
#pragma once

#include <functional>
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
  Flags(const std::string& command, const std::string& operands, std::string description);
  Flags(const Flags&) = delete;
  Flags& operator=(const Flags&) = delete;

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
  void add_choice(const std::string& names, Choices choices, const std::string& help, std::string& target);
  // Its value can only follow an equals sign. Without one it is "true".
  void add_optional(const std::string& names, const std::string& help, Take take);

  // Makes parse() skip a flag that it would refuse, and take any operand.
  void overlook_mistakes() { overlooks_mistakes_ = true; }

  // False if it printed the help, and nothing more is to be done.
  [[nodiscard]] bool parse(Arguments arguments);

  // The arguments that are not flags. Throws unless there are from `least` to `most`.
  const std::vector<std::string>& operands(std::size_t least, std::size_t most) const;

 private:
  struct Flag {
    std::string heading;
    std::string names;
    std::string placeholder;  // empty if the flag needs no value
    std::string help;
    Take take;
    Choices choices;  // if set, the help has these in place of the placeholder
  };

  // Takes the flag's value from `following` if it is not in `word`.
  void take_flag(const std::string& word, Arguments& following) const;
  std::string help() const;

  std::string command_;
  std::string usage_;
  std::string description_;
  std::string heading_ = "Flags";
  std::vector<Flag> flags_;
  std::vector<std::string> operands_;
  bool wants_help_ = false;
  bool overlooks_mistakes_ = false;
};

// For flags that take a list: "a,b" is two values, and double quotes keep a comma, as in CSV.
Flags::Take comma_separated(Flags::Take take);

// As Go's strconv.ParseBool.
bool parse_boolean(std::string_view text);

void require_one_of(const std::string& value, const std::vector<std::string>& choices);

}  // namespace chartplan::cli
