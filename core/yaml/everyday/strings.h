// The everyday reader's three ways to write a scalar. `parent` is the column of the collection around it.
#pragma once

#include <string>
#include <string_view>

#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/yaml/everyday/cursor.h"

namespace chartplan::yaml {

// Where a plain scalar stops on its line: at a colon that ends a key, a comment, a tab, or the end.
inline std::size_t plain_end(std::string_view text) {
  for (std::size_t at = 0;; ++at) {
    at += find_any<':', '#', '\t', '\n'>({text.data() + at, text.size() - at});
    if (at == text.size() || text[at] == '\t' || text[at] == '\n') return at;
    const bool ends_key = text[at] == ':' && (at + 1 == text.size() || text[at + 1] == ' ' || text[at + 1] == '\n');
    if (ends_key || (text[at] == '#' && at > 0 && text[at - 1] == ' ')) return at;
  }
}

inline bool starts_plain(std::string_view line) {
  if (line.empty()) return false;
  if (line[0] == '-') return line.size() > 1 && line[1] != ' ';
  return is_alnum(line[0]) || !contains("?:,[]{}#&*!|>'\"%@`", line.substr(0, 1));
}
inline std::string_view without_trailing_spaces(std::string_view text) {
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

// Each gives a view of the text or of `buffer`. The first leaves the cursor after the closing quote, and the others at
// the next token.
std::string_view take_quoted(Cursor& cursor, std::string& buffer);
std::string_view take_plain(Cursor& cursor, std::ptrdiff_t parent, std::string& buffer);
std::string_view take_block_scalar(Cursor& cursor, std::ptrdiff_t parent, std::string& buffer);

}  // namespace chartplan::yaml
