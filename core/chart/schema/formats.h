// The values of `format` that Helm checks.
#pragma once

#include <string_view>

namespace chartplan::chart::schema {

using FormatCheck = bool (*)(std::string_view text);

// Null for a format that accepts everything.
FormatCheck find_format(std::string_view name);

// The same, as the old validator checks them.
FormatCheck find_old_format(std::string_view name);

}  // namespace chartplan::chart::schema
