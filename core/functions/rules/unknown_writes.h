// Writes whose target or key is not known. Each leaves every entry that it might have reached unknown.
#pragma once

#include <functional>

#include "core/template/function.h"

namespace chartplan::functions {

// Any entry of the map, old or new, may now hold something computed from `inputs`, or be gone.
void write_anywhere(const tmpl::Call& call, Map& map, std::span<const Value> inputs);

// Calls write(map) for each map that an unknown may be.
void write_through(const tmpl::Call& call, const Value& unknown, const std::function<void(Map&)>& write);

// One entry may now hold something computed from `inputs`, or be gone.
void write_perhaps(const tmpl::Call& call, Map& map, std::string_view key, std::span<const Value> inputs);

void add_unlisted_keys(const tmpl::Call& call, Map& map, std::span<const Value> inputs);

}  // namespace chartplan::functions
