// The regular expressions of one schema. Most are compiled only when a value needs them, and then kept.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "core/base/pattern.h"

namespace chartplan::chart::schema {

class Patterns {
 public:
  bool is_valid(std::string_view pattern);

  // Whether it matches anywhere in the text. The pattern must be valid.
  bool matches(std::string_view pattern, std::string_view text);

 private:
  const Pattern& compiled(std::string_view pattern);

  std::map<std::string, Pattern, std::less<>> compiled_;
};

}  // namespace chartplan::chart::schema
