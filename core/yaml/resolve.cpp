#include "core/yaml/resolve.h"

#include <algorithm>
#include <array>
#include <limits>
#include <string>

#include "core/base/numbers.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/yaml/numbers.h"
#include "core/yaml/yaml.h"

namespace chartplan::yaml {
namespace {

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return text.starts_with(word[0]) && text == word; });
}

// Every key named `name` or `type` comes here, so two letters are tested before any word is.
bool may_be_word(std::string_view word) {
  const int second = word.size() > 1 ? word[1] | ' ' : '\0';
  switch (word[0] | ' ') {
    case 't': return second == 'r';
    case 'f': return second == 'a';
    case 'y': return second == 'e' || word.size() == 1;
    case 'n': return second == 'o' || second == 'u' || word.size() == 1;
    case 'o': return second == 'n' || second == 'f';
    default: return word[0] == '~';
  }
}

std::optional<Value> resolve_word(std::string_view word) {
  if (is_one_of(word, {"true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON"})) return Value(true);
  if (is_one_of(word, {"false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF"}))
    return Value(false);
  if (is_one_of(word, {"null", "Null", "NULL", "~"})) return Value();
  return std::nullopt;
}

std::optional<Value> resolve_integer(std::string_view text) {
  if (const auto number = parse_int(text, 0)) return Value::of_int64(*number);
  if (const auto number = parse_uint(text, 0))
    return Value::of_int(static_cast<std::int64_t>(*number), IntType::uint64);
  // go-yaml reads 0b-1 as -1.
  const auto number = take_prefix(text, "0b") ? parse_int(text, 2) : std::nullopt;
  return number ? std::optional(Value::of_int64(*number)) : std::nullopt;
}

std::optional<Value> resolve_number(std::string_view text) {
  using Limits = std::numeric_limits<double>;
  if (is_one_of(text, {".nan", ".NaN", ".NAN"})) return Value::of_float(Limits::quiet_NaN());
  if (is_one_of(text, {".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF"})) return Value::of_float(Limits::infinity());
  if (is_one_of(text, {"-.inf", "-.Inf", "-.INF"})) return Value::of_float(-Limits::infinity());

  // Underscores may stand anywhere, unless the number starts with its point.
  std::string joined;
  if (contains(text, "_")) {
    if (text[0] == '.' && !parse_float(text)) return std::nullopt;
    joined = replace_all(text, "_", "");
    text = joined;
  }
  if (auto integer = resolve_integer(text)) return integer;
  if (const auto number = parse_decimal(text)) return Value::of_float(*number);
  return std::nullopt;
}

// Takes pieces off the front of a scalar.
class Pieces {
 public:
  explicit Pieces(std::string_view text) : rest_(text) {}

  bool at_end() const { return rest_.empty(); }

  bool one_of(std::string_view characters) {
    if (rest_.empty() || characters.find(rest_[0]) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool run_of(std::string_view characters) {
    const std::size_t size = std::min(rest_.find_first_not_of(characters), rest_.size());
    rest_.remove_prefix(size);
    return size > 0;
  }

  // Negative if there are too few digits.
  int number(std::size_t least_digits, std::size_t most_digits) {
    int number = 0;
    std::size_t size = 0;
    for (; size < std::min(most_digits, rest_.size()) && is_digit(rest_[size]); ++size) {
      number = (number * 10) + (rest_[size] - '0');
    }
    rest_.remove_prefix(size);
    return size < least_digits ? -1 : number;
  }

  bool number_up_to(int most, std::size_t least_digits = 1) {
    const int found = number(least_digits, 2);
    return found >= 0 && found <= most;
  }

 private:
  std::string_view rest_;
};

bool take_date(Pieces& pieces) {
  const int year = pieces.number(4, 4);
  if (year < 0 || !pieces.one_of("-")) return false;
  const int month = pieces.number(1, 2);
  return pieces.one_of("-") && is_date(year, month, pieces.number(1, 2));
}

bool take_time(Pieces& pieces) {
  return pieces.number_up_to(23) && pieces.one_of(":") && pieces.number_up_to(59) && pieces.one_of(":") &&
         pieces.number_up_to(59) && (!pieces.one_of(".,") || pieces.run_of("0123456789"));
}

bool take_zone(Pieces& pieces) {
  return pieces.one_of("Z") ||
         (pieces.one_of("+-") && pieces.number_up_to(24, 2) && pieces.one_of(":") && pieces.number_up_to(60, 2));
}

}  // namespace

std::optional<Value> resolve(std::string_view scalar) {
  if (scalar.empty()) return Value();
  const char first = scalar[0];
  if (is_digit(first) || first == '-' || first == '+' || first == '.') return resolve_number(scalar);
  return scalar.size() <= 5 && may_be_word(scalar) ? resolve_word(scalar) : std::nullopt;
}

bool reads_as_string(std::string_view plain_scalar) { return !resolve(plain_scalar); }

bool is_date(int year, int month, int day) {
  constexpr std::array days{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  if (month < 1 || month > 12 || day < 1) return false;
  const bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  return day <= days.at(static_cast<std::size_t>(month - 1)) + (month == 2 && is_leap ? 1 : 0);
}

bool is_timestamp(std::string_view scalar) {
  Pieces pieces(scalar);
  if (!take_date(pieces)) return false;
  if (pieces.one_of("Tt")) return take_time(pieces) && take_zone(pieces) && pieces.at_end();
  return (!pieces.run_of(" ") || take_time(pieces)) && pieces.at_end();
}

bool is_sexagesimal(std::string_view scalar) {
  Pieces pieces(scalar);
  pieces.one_of("+-");
  if (pieces.number(1, 1) < 0) return false;
  pieces.run_of("0123456789_");
  bool has_sixtieths = false;
  while (pieces.one_of(":")) {
    if (!pieces.number_up_to(59)) return false;
    has_sixtieths = true;
  }
  if (pieces.one_of(".")) pieces.run_of("0123456789_");
  return has_sixtieths && pieces.at_end();
}

}  // namespace chartplan::yaml
