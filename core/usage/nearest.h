// Which of the names that a chart knows was probably meant.
#pragma once

#include <optional>
#include <set>
#include <string_view>

#include "core/chart/values/path.h"
#include "core/usage/place.h"

namespace chartplan::usage {

// For a misspelt key. Unset if none is near.
std::optional<std::string_view> nearest_key(std::string_view key, const std::set<std::string_view>& known);

// For a value at the wrong depth or under the wrong key: the place whose path ends most like this one. Empty if there
// is none, or if several do equally.
chart::Path nearest_place(const chart::Path& path, const Place& root);

}  // namespace chartplan::usage
