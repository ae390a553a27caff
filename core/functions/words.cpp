// Shortening and wrapping prose. Sprig takes each byte for a character here, which garbles other text than ASCII.
#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"

namespace chartplan::functions {
namespace {

constexpr std::string_view ellipsis = "...";

std::string abbreviate(std::int64_t width, std::string_view text) {
  if (width < 4 || std::ssize(text) <= width) return std::string(text);
  return concat(text.substr(0, static_cast<std::size_t>(width) - ellipsis.size()), ellipsis);
}

std::string abbreviate_both(std::int64_t offset, std::int64_t width, std::string_view text) {
  if (width < (offset > 0 ? 7 : 4) || std::ssize(text) <= width) return std::string(text);
  const std::int64_t room = width - std::ssize(ellipsis);
  offset = std::min(offset, std::ssize(text) - room);
  if (offset <= 4) return abbreviate(width, text);
  return concat(ellipsis, abbreviate(room, text.substr(static_cast<std::size_t>(offset))));
}

bool is_space_byte(char byte) { return utf8::is_space(static_cast<unsigned char>(byte)); }

std::string initials(std::string_view text) {
  spend_steps(text.size() / 16);
  std::string out;
  char before = ' ';
  for (const char byte : text) {
    if (is_space_byte(before) && !is_space_byte(byte)) utf8::append(out, static_cast<unsigned char>(byte));
    before = byte;
  }
  return out;
}

std::string without_spaces(std::string_view text) {
  spend_steps(text.size() / 16);
  if (std::ranges::none_of(text, is_space_byte)) return std::string(text);
  std::string out;
  for (const char byte : text) {
    if (!is_space_byte(byte)) utf8::append(out, static_cast<unsigned char>(byte));
  }
  return out;
}

std::string wrap_lines(std::int64_t columns, std::string_view line_break, bool cuts_words, std::string_view text) {
  const auto width = static_cast<std::size_t>(std::max<std::int64_t>(columns, 1));
  std::string out;
  while (text.size() > width) {
    spend_steps();
    if (text[0] == ' ') {
      text.remove_prefix(1);
      continue;
    }
    std::size_t end = text.rfind(' ', width);
    if (end == std::string_view::npos) end = cuts_words ? width : text.find(' ', width);
    if (end == std::string_view::npos) break;
    append(out, text.substr(0, end), line_break);
    check_string_size(out.size());
    text.remove_prefix(text[end] == ' ' ? end + 1 : end);
  }
  return out.append(text);
}

std::string wrap(std::int64_t columns, std::string_view text) { return wrap_lines(columns, "\n", false, text); }

std::string wrap_with(std::int64_t columns, std::string_view line_break, std::string_view text) {
  return wrap_lines(columns, line_break.empty() ? "\n" : line_break, true, text);
}

}  // namespace

void define_words(FunctionTable& table) {
  define<abbreviate>(table, "abbrev");
  define<abbreviate_both>(table, "abbrevboth");
  define<initials>(table, "initials");
  define<without_spaces>(table, "nospace");
  define<wrap>(table, "wrap");
  define<wrap_with>(table, "wrapWith");
}

}  // namespace chartplan::functions
