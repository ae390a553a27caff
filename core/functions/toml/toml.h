// TOML as Helm's library (BurntSushi/toml) reads and writes it. Both throw `template_execution` for what it refuses.
#pragma once

#include <string>
#include <string_view>

#include "core/base/helm_version.h"
#include "core/value/value.h"

namespace chartplan::functions {

// The value must be plain throughout, and not nil.
std::string write_toml(const Value& value, const HelmVersion& helm);

// A map, in which integers are int64 and dates are times.
Value read_toml(std::string_view text);

// The names of the zones that mark a time as having been written without one, so that it is written back alike.
constexpr std::string_view toml_local_datetime = "datetime-local";
constexpr std::string_view toml_local_date = "date-local";
constexpr std::string_view toml_local_time = "time-local";

}  // namespace chartplan::functions
