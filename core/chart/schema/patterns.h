// The regular expressions of a schema. Most are compiled only when a value needs them.
#pragma once

#include <string_view>

namespace chartplan::chart::schema {

bool is_valid_pattern(std::string_view pattern);

}  // namespace chartplan::chart::schema
