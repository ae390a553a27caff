// Letter case, and the naming styles of identifiers.
#include <algorithm>

#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"
#include "core/functions/runes.h"

namespace chartplan::functions {
namespace {

// `change` is given each rune and the one before it, which at the start is a space.
template <char32_t (*change)(char32_t before, char32_t code)>
std::string change_runes(std::string_view text) {
  std::string out;
  char32_t before = ' ';
  for (const char32_t code : runes_of(text)) utf8::append(out, change(std::exchange(before, code), code));
  return out;
}

bool is_capital_rune(char32_t code) { return category_of(code) == "Lu"; }

bool separates_words(char32_t code) {
  return code < 0x80 ? !is_alnum(static_cast<char>(code)) && code != '_' : utf8::is_space(code);
}

char32_t to_upper(char32_t /*before*/, char32_t code) { return upper_case(code); }
char32_t to_lower(char32_t /*before*/, char32_t code) { return lower_case(code); }
char32_t to_title(char32_t before, char32_t code) { return separates_words(before) ? title_case(code) : code; }
char32_t from_title(char32_t before, char32_t code) { return utf8::is_space(before) ? lower_case(code) : code; }

char32_t to_other_case(char32_t before, char32_t code) {
  const std::string_view category = category_of(code);
  if (category == "Lu" || category == "Lt") return lower_case(code);
  if (category != "Ll") return code;
  return utf8::is_space(before) ? title_case(code) : upper_case(code);
}

bool is_connector(char32_t code) { return code == '-' || code == '_' || utf8::is_space(code); }

// One connector before each later word is dropped, and capitals that open a word are lowered after the first.
std::string camel_case(std::string_view text) {
  const std::u32string runes = runes_of(text);
  std::string out;
  bool has_word = false;
  bool in_capitals = false;
  for (std::size_t at = 0; at < runes.size(); ++at) {
    const char32_t code = runes[at];
    if (is_connector(code)) {
      if (!has_word || at + 1 == runes.size() || is_connector(runes[at + 1])) utf8::append(out, code);
    } else if (at == 0 || is_connector(runes[at - 1])) {
      has_word = true;
      in_capitals = is_capital_rune(code);
      utf8::append(out, upper_case(code));
    } else {
      in_capitals = in_capitals && is_capital_rune(code);
      utf8::append(out, in_capitals ? lower_case(code) : code);
    }
  }
  if (!has_word && !runes.empty()) utf8::append(out, runes.back());  // Sprig repeats it
  return out;
}

enum class Glyph : std::uint8_t { connector, punctuation, capital, letter, number, other };

Glyph glyph_of(char32_t code) {
  if (is_connector(code)) return Glyph::connector;
  if (is_capital_rune(code)) return Glyph::capital;
  const bool is_ideograph =
      (code >= 0x3400 && code <= 0x4D85) || (code >= 0x4E00 && code <= 0x9FCC) || (code >= 0x20000 && code <= 0x2B81D);
  switch (category_of(code)[0]) {
    case 'P': return Glyph::punctuation;
    case 'L': return is_ideograph ? Glyph::other : Glyph::letter;
    case 'N': return Glyph::number;
    default: return Glyph::other;
  }
}

// A hyphen or underscore that follows punctuation is punctuation too.
std::vector<Glyph> glyphs_of(const std::u32string& runes) {
  std::vector<Glyph> glyphs;
  for (const char32_t code : runes) {
    const bool continues = !glyphs.empty() && glyphs.back() == Glyph::punctuation && category_of(code)[0] == 'P';
    glyphs.push_back(continues ? Glyph::punctuation : glyph_of(code));
  }
  return glyphs;
}

// Whether a connector belongs before `rest`. Once a word has a number in it, letters and numbers only lengthen it.
bool starts_word(Glyph before, std::span<const Glyph> rest, bool word_has_number) {
  if (before <= Glyph::punctuation) return false;
  switch (rest[0]) {
    case Glyph::capital: return before != Glyph::capital || (rest.size() > 1 && rest[1] == Glyph::letter);
    case Glyph::letter: return before == Glyph::other;
    case Glyph::other: return before != Glyph::other;
    case Glyph::number: {
      if (word_has_number) return false;
      const auto after = std::ranges::find_if(rest, [](Glyph glyph) { return glyph != Glyph::number; });
      return after != rest.end() && *after == Glyph::letter;
    }
    default: return false;
  }
}

template <char connector>
std::string connected_case(std::string_view text) {
  const std::u32string runes = runes_of(text);
  const std::vector<Glyph> glyphs = glyphs_of(runes);
  std::string out;
  bool word_has_number = false;
  for (std::size_t at = 0; at < runes.size(); ++at) {
    const Glyph glyph = glyphs[at];
    if (at > 0 && starts_word(glyphs[at - 1], std::span(glyphs).subspan(at), word_has_number)) out += connector;
    word_has_number = glyph == Glyph::number || (word_has_number && glyph == Glyph::letter);
    if (glyph == Glyph::connector) {
      out += connector;
    } else {
      utf8::append(out, glyph == Glyph::capital ? lower_case(runes[at]) : runes[at]);
    }
  }
  return out;
}

}  // namespace

void define_case(FunctionTable& table) {
  define<change_runes<to_upper>>(table, "upper");
  define<change_runes<to_lower>>(table, "lower");
  define<change_runes<to_title>>(table, "title");
  define<change_runes<from_title>>(table, "untitle");
  define<change_runes<to_other_case>>(table, "swapcase");
  define<camel_case>(table, "camelcase");
  define<connected_case<'_'>>(table, "snakecase");
  define<connected_case<'-'>>(table, "kebabcase");
}

}  // namespace chartplan::functions
