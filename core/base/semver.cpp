#include "core/base/semver.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/numbers.h"
#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan::semver {
namespace {

using Operator = Constraint::Operator;
using Term = Constraint::Term;

constexpr std::size_t max_version_bytes = 256;
constexpr std::size_t max_constraint_bytes = 512;
constexpr std::size_t max_alternatives = 32;

std::nullopt_t reject(std::string* problem, std::string wording) {
  if (problem != nullptr) *problem = std::move(wording);
  return std::nullopt;
}

// The pieces of a version as it is written.
struct Spelling {
  std::array<std::string_view, 3> numbers;
  std::string_view prerelease;
  std::string_view metadata;
};

using CharacterClass = bool (*)(char);

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r'; }
bool is_label_character(char c) { return is_alnum(c) || c == '-'; }
bool is_wildcard_character(char c) { return c == 'x' || c == 'X' || c == '*'; }
bool is_pattern_character(char c) { return is_digit(c) || is_wildcard_character(c) || c == '|'; }  // Helm's has '|'

// Takes the separator only together with the run that follows it.
std::string_view take_after(std::string_view& text, char separator, CharacterClass accepts) {
  if (text.size() < 2 || text[0] != separator || !accepts(text[1])) return {};
  text.remove_prefix(1);
  return take_while(text, accepts);
}

std::string_view take_labels(std::string_view& text, char introducer) {
  const std::string_view start = text;
  if (take_after(text, introducer, is_label_character).empty()) return {};
  while (!take_after(text, '.', is_label_character).empty()) {
  }
  return start.substr(1, start.size() - text.size() - 1);
}

std::optional<Spelling> take_spelling(std::string_view& text, CharacterClass in_number) {
  take_prefix(text, "v");
  const std::string_view major = take_while(text, in_number);
  if (major.empty()) return std::nullopt;
  return Spelling{.numbers = {major, take_after(text, '.', in_number), take_after(text, '.', in_number)},
                  .prerelease = take_labels(text, '-'),
                  .metadata = take_labels(text, '+')};
}

std::string_view take_label(std::string_view& labels) {
  const std::string_view label = take_while(labels, is_label_character);
  take_prefix(labels, ".");
  return label;
}

bool has_leading_zero(std::string_view label) {
  return label.size() > 1 && label[0] == '0' && std::ranges::all_of(label, is_digit);
}

std::optional<Version> version_of(const Spelling& spelling, std::string* problem) {
  std::array<std::uint64_t, 3> numbers{};
  for (std::size_t i = 0; i < numbers.size() && !spelling.numbers[i].empty(); ++i) {
    const auto number = parse_uint(spelling.numbers[i]);
    if (!number) {
      return reject(problem, concat("error parsing version segment: strconv.ParseUint: parsing \"", spelling.numbers[i],
                                    "\": value out of range"));
    }
    numbers[i] = *number;
  }
  for (std::string_view labels = spelling.prerelease; !labels.empty();) {
    if (has_leading_zero(take_label(labels))) return reject(problem, "version segment starts with 0");
  }
  return Version{numbers[0], numbers[1], numbers[2], std::string(spelling.prerelease), std::string(spelling.metadata)};
}

// Numbers come before words.
std::weak_ordering compare_labels(std::string_view a, std::string_view b) {
  const auto first = parse_uint(a);
  const auto second = parse_uint(b);
  if (first && second) return *first <=> *second;
  if (first || second) return second.has_value() <=> first.has_value();
  return a <=> b;
}

// A release comes after its prereleases.
std::weak_ordering compare_prereleases(std::string_view a, std::string_view b) {
  if (a.empty() || b.empty()) return a.empty() <=> b.empty();
  while (!a.empty() && !b.empty()) {
    const std::weak_ordering order = compare_labels(take_label(a), take_label(b));
    if (std::is_neq(order)) return order;
  }
  return a.size() <=> b.size();
}

std::weak_ordering compare_numbers(const Version& a, const Version& b, std::size_t count) {
  if (count > 0 && a.major != b.major) return a.major <=> b.major;
  if (count > 1 && a.minor != b.minor) return a.minor <=> b.minor;
  return count > 2 ? a.patch <=> b.patch : std::strong_ordering::equal;
}

Operator take_operator(std::string_view& text) {
  constexpr std::array<std::pair<std::string_view, Operator>, 11> longest_first{{
      {">=", Operator::at_least},
      {"=>", Operator::at_least},
      {"<=", Operator::at_most},
      {"=<", Operator::at_most},
      {"!=", Operator::not_equal},
      {"~>", Operator::tilde},
      {"~", Operator::tilde},
      {"^", Operator::caret},
      {">", Operator::greater},
      {"<", Operator::less},
      {"=", Operator::equal},
  }};
  for (const auto& [spelling, op] : longest_first) {
    if (take_prefix(text, spelling)) return op;
  }
  return Operator::equal;
}

std::optional<Term> term_of(Operator op, Spelling spelling) {
  const auto is_open = [](std::string_view number) {
    return number.empty() || (number.size() == 1 && is_wildcard_character(number[0]));
  };
  auto* const first_open = std::ranges::find_if(spelling.numbers, is_open);
  std::fill(first_open, spelling.numbers.end(), std::string_view());
  auto bound = version_of(spelling, nullptr);
  if (!bound) return std::nullopt;
  return Term{op, static_cast<std::size_t>(first_open - spelling.numbers.begin()), std::move(*bound)};
}

// Terms are separated by blanks, a comma or both.
std::optional<std::vector<Term>> parse_terms(std::string_view alternative, std::string* problem) {
  std::vector<Term> terms;
  std::string_view text = alternative;
  for (bool is_separated = true; is_separated;) {
    take_while(text, is_blank);
    const Operator op = take_operator(text);
    take_while(text, is_blank);
    const auto spelling = take_spelling(text, is_pattern_character);
    if (!spelling) break;
    auto term = term_of(op, *spelling);
    if (!term) return reject(problem, "constraint parser error");
    terms.push_back(std::move(*term));
    is_separated = !take_while(text, is_blank).empty();
    if (text.empty()) return terms;
    is_separated |= take_prefix(text, ",");
  }
  return reject(problem, concat("improper constraint: \"", alternative, '"'));
}

std::string_view take_pattern(std::string_view& text) {
  const std::string_view start = text;
  return take_spelling(text, is_pattern_character) ? start.substr(0, start.size() - text.size()) : std::string_view();
}

// Helm replaces "a - b" as text, with the blanks around it, so only a comma can join a range to the term before it.
std::string spell_out_ranges(std::string_view text) {
  std::string out;
  while (contains(text, "-")) {
    std::string_view rest = text;
    take_while(rest, is_blank);
    const std::string_view low = take_pattern(rest);
    const bool has_dash = !low.empty() && !take_while(rest, is_blank).empty() && take_prefix(rest, "-") &&
                          !take_while(rest, is_blank).empty();
    if (const std::string_view high = has_dash ? take_pattern(rest) : ""; !high.empty()) {
      append(out, ">= ", low, ", <= ", high, ' ');
      take_while(rest, is_blank);
      text = rest;
    } else {
      out += text[0];
      text.remove_prefix(1);
    }
  }
  return out += text;
}

// How many leading numbers "~" holds fixed. "~0.0.0" holds none.
std::size_t fixed_by_tilde(const Term& term) {
  if (term.precision == 3) return std::is_eq(compare_numbers(term.bound, {}, 3)) ? 0 : 2;
  return term.precision;
}

// "^" holds them up to the first that is not zero.
std::size_t fixed_by_caret(const Term& term) {
  if (term.bound.major > 0 || term.precision == 1) return 1;
  return term.bound.minor > 0 || term.precision == 2 ? 2 : 3;
}

// A lone "*" is not a wildcard after every operator: mostly it is just 0.0.0, and after "<=" it is 0.0.x.
bool satisfies(const Version& version, const Term& term) {
  const auto leading = [&](std::size_t count) { return compare_numbers(version, term.bound, count); };
  const std::weak_ordering order = version <=> term.bound;
  const bool is_exact = term.precision == 3;
  const bool is_partial = term.precision == 1 || term.precision == 2;
  switch (term.op) {
    case Operator::less: return std::is_lt(order);
    case Operator::at_least: return std::is_gteq(order);
    case Operator::greater: return std::is_gt(is_partial ? leading(term.precision) : order);
    case Operator::at_most: return std::is_lteq(is_exact ? order : leading(is_partial ? term.precision : 2));
    case Operator::not_equal:
      if (term.precision == 2 && version.prerelease != term.bound.prerelease) return true;
      return std::is_neq(is_partial ? leading(term.precision) : order);
    case Operator::equal:
      return is_exact ? std::is_eq(order) : std::is_gteq(order) && std::is_eq(leading(term.precision));
    case Operator::tilde: return std::is_gteq(order) && std::is_eq(leading(fixed_by_tilde(term)));
    case Operator::caret: return std::is_gteq(order) && std::is_eq(leading(fixed_by_caret(term)));
  }
  return false;
}

}  // namespace

std::string Version::to_string() const {
  return concat(major, '.', minor, '.', patch, prerelease.empty() ? "" : "-", prerelease, metadata.empty() ? "" : "+",
                metadata);
}

std::weak_ordering Version::operator<=>(const Version& other) const {
  const std::weak_ordering order = compare_numbers(*this, other, 3);
  return std::is_neq(order) ? order : compare_prereleases(prerelease, other.prerelease);
}

std::optional<Version> parse_version(std::string_view text, std::string* problem) {
  if (text.size() > max_version_bytes) {
    return reject(problem, concat("version string is too long (max ", max_version_bytes, " bytes)"));
  }
  const auto spelling = take_spelling(text, is_digit);
  if (!spelling || !text.empty()) return reject(problem, "invalid semantic version");
  return version_of(*spelling, problem);
}

bool is_strict_version(std::string_view text) {
  const auto version = parse_version(text);
  return version && version->to_string() == text;
}

std::optional<Constraint> Constraint::parse(std::string_view text, std::string* problem) {
  if (text.size() > max_constraint_bytes) {
    return reject(problem, concat("constraint string is too long (max ", max_constraint_bytes, " bytes)"));
  }
  const std::string spelled_out = spell_out_ranges(text);
  const std::vector<std::string_view> alternatives = split(spelled_out, "||");
  if (alternatives.size() > max_alternatives) {
    return reject(problem, concat("too many constraint groups (max ", max_alternatives, ')'));
  }
  Constraint constraint;
  for (const std::string_view alternative : alternatives) {
    auto terms = parse_terms(alternative, problem);
    if (!terms) return std::nullopt;
    constraint.alternatives_.push_back(std::move(*terms));
  }
  return constraint;
}

bool Constraint::allows(const Version& version, bool shares_prereleases) const {
  const auto names_prerelease = [](const Term& term) { return !term.bound.prerelease.empty(); };
  const auto takes_prerelease = [&](const Term& term) {
    return names_prerelease(term) || (term.op == Operator::not_equal && term.precision == 3);
  };
  return std::ranges::any_of(alternatives_, [&](const std::vector<Term>& terms) {
    const bool takes_prereleases = shares_prereleases ? std::ranges::any_of(terms, names_prerelease)
                                                      : std::ranges::all_of(terms, takes_prerelease);
    return (version.prerelease.empty() || takes_prereleases) &&
           std::ranges::all_of(terms, [&](const Term& term) { return satisfies(version, term); });
  });
}

}  // namespace chartplan::semver
