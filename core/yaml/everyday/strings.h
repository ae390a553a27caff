// The everyday reader's three ways to write a scalar. `parent` is the column of the collection around it.
#pragma once

#include <string>
#include <string_view>

#include "core/yaml/everyday/cursor.h"

namespace chartplan::yaml {

// Where a plain scalar stops on its line: at a colon that ends a key, a comment, a tab, or the end.
std::size_t plain_end(std::string_view line);

bool starts_plain(std::string_view line);
std::string_view without_trailing_spaces(std::string_view text);

// Each gives a view of the text or of `buffer`. The first leaves the cursor after the closing quote, and the others at
// the next token.
std::string_view take_quoted(Cursor& cursor, std::string& buffer);
std::string_view take_plain(Cursor& cursor, std::ptrdiff_t parent, std::string& buffer);
std::string_view take_block_scalar(Cursor& cursor, std::ptrdiff_t parent, std::string& buffer);

}  // namespace chartplan::yaml
