#include "core/yaml/everyday/strings.h"

#include <algorithm>
#include <charconv>

#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace chartplan::yaml {
namespace {

// A line break inside a scalar becomes a space, unless blank lines follow it.
void fold(std::string& text, std::size_t blank_lines) {
  if (blank_lines == 0) {
    text += ' ';
  } else {
    text.append(blank_lines, '\n');
  }
}

// From just after the backslash.
void take_escape(Cursor& cursor, std::string& text) {
  if (cursor.rest.empty()) {
    text.append(cursor.next_text(), '\n');
    return;
  }
  const char letter = take_bytes(cursor.rest, 1)[0];
  if (const std::size_t named = std::string_view("nrt \"\\").find(letter); named != std::string_view::npos) {
    text += std::string_view("\n\r\t \"\\")[named];
    return;
  }
  const std::ptrdiff_t size = letter == 'U' ? 8 : 4;
  const std::string_view digits = take_bytes(cursor.rest, static_cast<std::size_t>(size));
  std::uint32_t code = 0;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
  const bool is_character = code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
  if ((letter == 'u' || letter == 'U') && end - digits.data() == size && is_character) {
    utf8::append(text, code);
  } else {
    cursor.decline();
  }
}

// Leaves the cursor at a comment or the end of the line.
std::string_view take_plain_line(Cursor& cursor) {
  const std::string_view text = take_bytes(cursor.rest, plain_end(cursor.ahead()));
  if (!cursor.rest.empty() && cursor.rest[0] != '#') cursor.decline();
  return without_trailing_spaces(text);
}

// That of the first line with text. The cursor is a copy, since this only looks ahead.
std::ptrdiff_t block_indent(Cursor ahead, std::ptrdiff_t parent) {
  std::ptrdiff_t widest = 0;
  while (!ahead.at_end()) {
    ahead.next_line();
    ahead.skip_spaces();
    widest = std::max(widest, ahead.column());
    if (!ahead.rest.empty()) break;
  }
  if (ahead.rest.starts_with('\t')) return -1;
  if (ahead.column() <= parent) return std::max(widest, parent + 1);  // the scalar has no text
  return ahead.column() == widest ? widest : -1;
}

}  // namespace

std::string_view take_quoted(Cursor& cursor, std::string& buffer) {
  const char quote = take_bytes(cursor.rest, 1)[0];
  buffer.clear();
  while (!cursor.at_end()) {
    const std::string_view run = take_bytes(
        cursor.rest, quote == '"' ? find_any<'"', '\\', '\t'>(cursor.rest) : find_any<'\'', '\t'>(cursor.rest));
    if (cursor.rest.empty()) {
      buffer += without_trailing_spaces(run);
      fold(buffer, cursor.next_text());
      continue;
    }
    buffer += run;
    const char stop = take_bytes(cursor.rest, 1)[0];
    if (stop == '\t') break;
    if (stop == '\\') {
      take_escape(cursor, buffer);
    } else if (stop == '\'' && take_prefix(cursor.rest, "'")) {
      buffer += stop;
    } else {
      return buffer;
    }
  }
  cursor.decline();
  return {};
}

std::string_view take_plain(Cursor& cursor, std::ptrdiff_t parent, std::string& buffer) {
  std::string_view text = take_plain_line(cursor);
  while (cursor.rest.empty()) {
    const std::size_t blank_lines = cursor.next_text();
    if (cursor.column() <= parent || cursor.rest.starts_with('#')) break;
    if (text.data() != buffer.data()) buffer = text;
    fold(buffer, blank_lines);
    text = buffer += take_plain_line(cursor);
  }
  cursor.skip_to_token();
  return text;
}

std::string_view take_block_scalar(Cursor& cursor, std::ptrdiff_t parent, std::string& buffer) {
  const bool folds = take_bytes(cursor.rest, 1) == ">";
  const bool strips = take_prefix(cursor.rest, "-");
  const bool keeps = !strips && take_prefix(cursor.rest, "+");
  cursor.skip_spaces();
  const std::ptrdiff_t indent = block_indent(cursor, parent);
  if (indent < 0 || !(cursor.rest.empty() || cursor.rest.starts_with('#'))) cursor.decline();

  buffer.clear();
  std::size_t breaks = 0;  // since the last line with text
  bool may_fold = false;
  for (cursor.next_line(); !cursor.at_end(); cursor.next_line()) {
    const std::size_t spaces = find_byte(cursor.ahead(), [](auto byte) { return byte != ' '; });
    take_bytes(cursor.rest, std::min(spaces, static_cast<std::size_t>(indent)));
    if (!cursor.rest.empty()) {
      if (cursor.column() < indent) break;
      const bool is_flush = folds && cursor.rest[0] != ' ' && cursor.rest[0] != '\t';
      if (may_fold && is_flush) {
        fold(buffer, breaks - 1);
      } else {
        for (; breaks > 0; --breaks) buffer += '\n';
      }
      buffer += cursor.rest;
      breaks = 0;
      may_fold = is_flush;
    }
    breaks += cursor.has_break() ? 1 : 0;
  }
  if (keeps) {
    buffer.append(breaks, '\n');
  } else if (!strips && breaks > 0 && !buffer.empty()) {
    buffer += '\n';
  }
  cursor.skip_to_token();
  return buffer;
}

}  // namespace chartplan::yaml
