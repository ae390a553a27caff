#include "core/report/escapes.h"

#include <algorithm>

#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace chartplan::report {
namespace {

constexpr auto is_visible_ascii = [](char c) { return c >= ' ' && c <= '~'; };

std::string escape_of(const utf8::Rune& rune, std::string_view bytes) {
  if (rune.code == '\n') return "\\n";
  if (rune.code == '\r') return "\\r";
  if (rune.code == '\t') return "\\t";
  if (rune.size == 1) return concat("\\x", to_hex(bytes));
  const auto byte = [&](unsigned shift) { return static_cast<char>(rune.code >> shift); };
  const std::string digits = to_hex(concat(byte(24), byte(16), byte(8), byte(0)));
  return rune.code > 0xFFFF ? concat("\\U", digits) : concat("\\u", digits.substr(4));
}

}  // namespace

std::string printable(std::string_view text) {
  std::string out;
  while (true) {
    const auto visible = static_cast<std::size_t>(std::ranges::find_if_not(text, is_visible_ascii) - text.begin());
    out += text.substr(0, visible);
    text.remove_prefix(visible);
    if (text.empty()) return out;
    const utf8::Rune rune = utf8::first(text);
    const std::string_view bytes = text.substr(0, rune.size);
    out += !rune.is_invalid() && utf8::is_print(rune.code) ? std::string(bytes) : escape_of(rune, bytes);
    text.remove_prefix(rune.size);
  }
}

std::string escape_html(std::string_view text) {
  std::string out;
  for (const char c : text) {
    switch (c) {
      case '&': out += "&amp;"; break;
      case '<': out += "&lt;"; break;
      case '>': out += "&gt;"; break;
      case '"': out += "&quot;"; break;
      default: out += c;
    }
  }
  return out;
}

}  // namespace chartplan::report
