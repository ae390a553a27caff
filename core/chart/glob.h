// Wildcard patterns. Matching takes time in proportion to the pattern's length times the text's, at worst.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace chartplan::chart {

class Glob {
 public:
  enum class Syntax : std::uint8_t {
    path,   // Go's filepath.Match, for .helmignore and --show-only: * ? [^a-z0-9] and \ to escape
    key,    // the same, with no special meaning for a slash
    files,  // .Files.Glob: * ** ? [!a-z] [abc] {a,b} and \ to escape
  };

  // Nothing if the pattern is malformed.
  static std::optional<Glob> parse(std::string_view pattern, Syntax syntax);

  bool matches(std::string_view text) const;

 private:
  struct Part;
  using Sequence = std::vector<Part>;
  using Positions = std::vector<bool>;  // offsets into the text that the pattern so far can reach
  class Parser;

  struct Part {
    enum class Kind : std::uint8_t { literal, one, run, choice };

    Kind kind;
    std::string literal = {};
    // `one` and `run` take the characters in these ranges, or, if `is_negated`, those outside them.
    std::vector<std::pair<char32_t, char32_t>> ranges = {};
    bool is_negated = true;
    std::vector<Sequence> choices = {};

    bool takes(char32_t code) const;
    Positions advance(const Positions& from, std::string_view text) const;
  };

  static Positions advance(const Sequence& parts, Positions from, std::string_view text);

  Sequence parts_;
  bool ends_may_overlap_ = false;
};

}  // namespace chartplan::chart
