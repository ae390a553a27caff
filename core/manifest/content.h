// Reading, comparing and replacing the parts of an object without losing their marks.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/budget.h"
#include "core/value/value.h"

namespace chartplan::manifest {

// Collections that code may look inside and show the shape of.
inline bool is_public_map(const Value& value) { return value.is_map() && !value.is_sensitive(); }
inline bool is_public_list(const Value& value) { return value.is_list() && !value.is_sensitive(); }
inline bool is_collection(const Value& value) { return value.is_map() || value.is_list(); }

// "" for anything but a known, public string.
inline std::string_view public_string(const Value& value) { return value.is_plain() ? value.string_or() : ""; }

// As parent[key], but unknown if the parent is, and sensitive if the parent is.
Value field_of(const Value& parent, std::string_view key);
Value annotation_of(const Value& object, std::string_view key);

// The real content of a string of any kind, or "" if it is not known or no string.
std::string reveal_string(const Value& value);

// The real content of a string, number or boolean, secret or not, in which 80, 80.0 and "80" are all "80".
// Unset for anything else, and for a string with a hole.
std::optional<std::string> reveal_scalar(const Value& value);

// Compares real content, whatever the marks and the Go types of numbers. A hole equals nothing.
bool same_content(const Value& a, const Value& b);

// Copies of a map, with all its marks.
Value with_entry(const Value& map, std::string_view key, Value value);
Value without_entry(const Value& map, std::string_view key);

}  // namespace chartplan::manifest
