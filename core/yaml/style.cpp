#include "core/yaml/style.h"

#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/yaml/resolve.h"

namespace chartplan::yaml {
namespace {

// What in a string rules a style out.
struct Obstacles {
  bool unprintable = false;
  bool tab = false;
  bool line_break = false;
  bool space_before_break = false;
  bool space_after_break = false;
  bool indicator = false;  // ": " or " #"
};

Obstacles obstacles_in(std::string_view text) {
  Obstacles found;
  char32_t previous = 0;
  for (std::size_t at = 0; at < text.size();) {
    char32_t code = static_cast<unsigned char>(text[at]);
    if (code > '#' && code < 0x7F) {
      previous = code;
      ++at;
      continue;
    }
    const utf8::Rune rune = utf8::first(text.substr(at));
    code = rune.code;
    found.tab |= code == '\t';
    found.unprintable |= code != '\t' && !is_printable(code);
    found.line_break |= is_line_break(code);
    found.space_before_break |= previous == ' ' && is_line_break(code);
    found.space_after_break |= is_line_break(previous) && code == ' ';
    found.indicator |= (previous == ':' && code == ' ') || (previous == ' ' && code == '#');
    previous = code;
    at += rune.size;
  }
  return found;
}

bool has_awkward_end(std::string_view text) {
  const bool first_stands_alone = text.size() == 1 || text[1] == ' ';
  return contains(" #,[]{}&*!|>'\"%@`", text.substr(0, 1)) || text.starts_with("---") || text.starts_with("...") ||
         ((text[0] == '-' || text[0] == '?') && first_stands_alone) || text.ends_with(' ') || text.ends_with(':');
}

// Version 3 reads 0o-1 as a number, as both read 0b-1.
bool is_signed_octal(std::string_view text) {
  if (text[0] != '0') return false;
  const std::string bare = replace_all(text, "_", "");
  return (bare.starts_with("0o-") || bare.starts_with("0o+")) && resolve(concat(bare[2], "0o", bare.substr(3)));
}

bool looks_typed(std::string_view text, Dialect dialect) {
  if (resolve(text)) return true;
  if (is_alpha(text[0])) return false;
  return (dialect == Dialect::pretty && is_signed_octal(text)) || is_timestamp(text) || is_sexagesimal(text);
}

}  // namespace

Style style_of(std::string_view text, Dialect dialect) {
  const Obstacles found = obstacles_in(text);
  if (found.unprintable || found.space_before_break) return Style::double_quoted;
  if (found.line_break && contains(text, "\n")) {
    const bool fits_block = !text.ends_with(' ') && (!found.tab || dialect == Dialect::pretty);
    return fits_block ? Style::literal : Style::double_quoted;
  }
  if (found.tab || found.space_after_break || looks_typed(text, dialect)) return Style::double_quoted;
  return found.line_break || found.indicator || has_awkward_end(text) ? Style::single_quoted : Style::plain;
}

bool is_simple_key(std::string_view text) { return text.size() <= 128 && !obstacles_in(text).line_break; }

}  // namespace chartplan::yaml
