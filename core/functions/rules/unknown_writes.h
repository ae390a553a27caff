// Writes whose target or key is not known. Each leaves every entry that it might have reached unknown.
#pragma once

#include <span>
#include <string_view>

#include "core/template/function.h"

namespace chartplan::functions {

// Any entry of the map, old or new, may now hold something computed from `inputs`, or be gone.
void write_anywhere(const tmpl::Call& call, Map& map, std::span<const Value> inputs);

// One entry may now hold something computed from `inputs`, or be gone.
void write_perhaps(const tmpl::Call& call, Map& map, std::string_view key, std::span<const Value> inputs);

void add_unlisted_keys(const tmpl::Call& call, Map& map, std::span<const Value> inputs);

}  // namespace chartplan::functions
