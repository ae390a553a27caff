#include "core/functions/runes.h"

#include <utf8proc.h>

#include "core/base/budget.h"
#include "core/base/utf8.h"

namespace chartplan::functions {
namespace {

// utf8proc gives ß a capital, and Go does not.
char32_t mapped_by(utf8proc_int32_t (*mapping)(utf8proc_int32_t), char32_t code) {
  return code == U'ß' ? code : static_cast<char32_t>(mapping(static_cast<utf8proc_int32_t>(code)));
}

}  // namespace

std::u32string runes_of(std::string_view text) {
  spend_steps(text.size() / 4);
  std::u32string runes;
  runes.reserve(text.size());
  while (!text.empty()) {
    const utf8::Rune rune = utf8::first(text);
    runes += rune.code;
    text.remove_prefix(rune.size);
  }
  return runes;
}

char32_t upper_case(char32_t code) { return mapped_by(utf8proc_toupper, code); }
char32_t lower_case(char32_t code) { return mapped_by(utf8proc_tolower, code); }
char32_t title_case(char32_t code) { return mapped_by(utf8proc_totitle, code); }

std::string_view category_of(char32_t code) { return utf8proc_category_string(static_cast<utf8proc_int32_t>(code)); }

}  // namespace chartplan::functions
