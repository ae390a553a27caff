// The regular expressions of one schema. Each is compiled at most once, and most only when a value needs them.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace re2 {
class RE2;
}

namespace chartplan::chart::schema {

class Patterns {
 public:
  bool is_valid(std::string_view pattern);

  // Whether it matches anywhere in the text. Throws `schema` if the pattern is not valid.
  bool matches(std::string_view pattern, std::string_view text);

 private:
  const re2::RE2& compiled(std::string_view pattern);

  std::map<std::string, std::shared_ptr<const re2::RE2>, std::less<>> compiled_;
};

}  // namespace chartplan::chart::schema
