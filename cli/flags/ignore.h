// The flag for differences that a user does not want to hear about.
#pragma once

#include <string>
#include <vector>

#include "cli/flags/flags.h"
#include "cli/library.h"

namespace chartplan::cli {

class IgnoreFlags {
 public:
  void add_to(Flags& flags);
  void write_into(Json& request) const;

 private:
  struct Rule {
    std::string kind;
    std::string namespace_name;
    std::string name;
    std::string path;
  };

  static Rule parse_rule(const std::string& text);

  std::vector<Rule> rules_;
};

}  // namespace chartplan::cli
