#include "core/yaml/key_order.h"

#include <tuple>

#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace chartplan::yaml {
namespace {

// The value of the digits at the start of `rest`, their count, and the first character, in their order of weight.
std::tuple<std::int64_t, std::size_t, char32_t> numeric_rank(std::string_view rest, bool continues_number) {
  const char32_t first = utf8::first(rest).code;
  std::uint64_t value = continues_number ? 1 : 0;  // wraps around, as in Go
  std::size_t digits = 0;
  for (; !rest.empty(); ++digits) {
    const utf8::Rune digit = utf8::first(rest);
    if (!utf8::is_digit(digit.code)) break;
    value = (value * 10) + (digit.code - U'0');
    rest.remove_prefix(digit.size);
  }
  return {static_cast<std::int64_t>(value), digits, first};
}

bool ends_in_nonzero_number(std::string_view text) {
  text = text.substr(0, text.find_last_not_of('0') + 1);
  return !text.empty() && utf8::is_digit(utf8::last(text).code);
}

bool is_continuation(std::string_view text, std::size_t at) {
  return (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U;
}

}  // namespace

bool key_precedes(std::string_view a, std::string_view b, Dialect dialect) {
  std::size_t at = 0;
  while (at < a.size() && at < b.size() && a[at] == b[at]) ++at;
  if (at == a.size() || at == b.size()) return a.size() < b.size();
  if (is_alpha(a[at]) && is_alpha(b[at])) return a[at] < b[at];
  while (at > 0 && is_continuation(a, at)) --at;

  const std::string_view shared = a.substr(0, at);
  a.remove_prefix(at);
  b.remove_prefix(at);
  const char32_t from_a = utf8::first(a).code;
  const char32_t from_b = utf8::first(b).code;
  const bool a_is_letter = utf8::is_letter(from_a);
  const bool b_is_letter = utf8::is_letter(from_b);
  if (a_is_letter && b_is_letter) return from_a < from_b;
  if (a_is_letter || b_is_letter) {
    const bool letters_first = dialect == Dialect::pretty && at > 0 && utf8::is_digit(utf8::last(shared).code);
    return letters_first ? a_is_letter : b_is_letter;
  }
  const bool continues_number = (from_a == U'0' || from_b == U'0') && ends_in_nonzero_number(shared);
  return numeric_rank(a, continues_number) < numeric_rank(b, continues_number);
}

}  // namespace chartplan::yaml
