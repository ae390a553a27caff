// Go's regular expressions, on RE2.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace chartplan {

class CompiledPattern;

class Pattern {
 public:
  // Making the same one again is cheap. It must stay on the thread that made it.
  explicit Pattern(std::string_view expression);

  // Go's complaint, or nothing if the expression is valid. The other members need a valid one, and throw `limit` if it
  // is too large for RE2.
  std::optional<std::string> fault() const;

  std::size_t group_count() const;  // the whole match is group 0
  std::vector<std::size_t> groups_named(std::string_view name) const;

  bool matches(std::string_view text) const;

  // Visits the first `groups` groups of each match, as views into the text, for at most `most` matches unless that is
  // negative. An empty match right after another match does not count. A group that took no part has no data().
  using Groups = std::span<const std::string_view>;
  void each_match(std::string_view text, std::size_t groups, std::int64_t most,
                  const std::function<void(Groups)>& visit) const;

 private:
  const re2::RE2& runnable() const;

  std::shared_ptr<CompiledPattern> compiled_;
};

}  // namespace chartplan
