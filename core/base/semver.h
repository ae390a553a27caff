// Semantic versions and constraints, in the dialect of the library that Helm uses (Masterminds/semver 3): "v1.2" is a
// version, and ">= 1.2, < 2 || ~3.x" is a constraint. Where parsing fails, `problem` gets that library's wording,
// which may repeat the text. A version has at most 256 bytes; a constraint has at most 512, in 32 alternatives.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chartplan::semver {

struct Version {
  std::uint64_t major = 0;
  std::uint64_t minor = 0;
  std::uint64_t patch = 0;
  std::string prerelease = {};
  std::string metadata = {};

  // With all three numbers and no "v".
  std::string to_string() const;

  // By precedence, so metadata is ignored.
  std::weak_ordering operator<=>(const Version& other) const;
  bool operator==(const Version& other) const { return std::is_eq(*this <=> other); }
};

// NewVersion: allows a "v", missing numbers and leading zeros.
std::optional<Version> parse_version(std::string_view text, std::string* problem = nullptr);

// Whether StrictNewVersion accepts the text: exactly SemVer 2.
bool is_strict_version(std::string_view text);

class Constraint {
 public:
  static std::optional<Constraint> parse(std::string_view text, std::string* problem = nullptr);

  // A prerelease is allowed only by an alternative that names one. Before version 3.4 of that library, its terms did
  // not share that, so each had to name one.
  bool allows(const Version& version, bool shares_prereleases = true) const;

  enum class Operator : std::uint8_t { equal, not_equal, greater, less, at_least, at_most, tilde, caret };

  struct Term {
    Operator op = Operator::equal;
    std::size_t precision = 0;  // how many numbers come before the first that is missing or "x"
    Version bound = {};
  };

 private:
  std::vector<std::vector<Term>> alternatives_;
};

}  // namespace chartplan::semver
