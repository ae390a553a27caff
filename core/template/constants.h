// Go's literals. Each function gives nothing for a spelling that Go rejects.
#pragma once

#include <optional>
#include <string_view>

#include "core/template/tree.h"

namespace chartplan::tmpl {

// The spelling includes the quotes.
std::optional<Constant> read_string(std::string_view spelling);
std::optional<Constant> read_character(std::string_view spelling);

std::optional<Constant> read_number(std::string_view spelling);

}  // namespace chartplan::tmpl
