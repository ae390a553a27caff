// Finds and changes the parts of a value by JSON Pointers (RFC 6901).
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/value/marks.h"
#include "core/value/value.h"

namespace chartplan {

using Pointers = std::set<std::string>;

// The unescaped parts of a pointer. Throws `invalid_request` if it is not one.
std::vector<std::string> split_pointer(std::string_view pointer);
void append_to_pointer(std::string& pointer, std::string_view key);
// Each pointer is within itself.
bool is_within(std::string_view inner, std::string_view outer);

// Null if nothing is there. The way must not lead through a sensitive collection.
const Value* find_pointer(const Value& root, std::string_view pointer);
// The same, through those too. What it finds inside one has no mark.
const Value* reveal_at(const Value& root, std::string_view pointer);
// Whether a secret is at the pointer, under it, or around it.
bool has_secrets_at(const Value& root, std::string_view pointer);

// An outermost value that is unknown or sensitive, a string with such pieces, or a map with a secret key.
// Its pointer is safe to show.
struct MarkedField {
  std::string pointer;
  Value value;
  Marks marks;
};
std::vector<MarkedField> marked_fields(const Value& object);
Pointers pointers_to_secrets(const Value& root);

// A copy of `root` that shares all else with it. A pointer to nothing, or into another's value, is skipped.
using Rewrite = std::function<Value(const std::string& pointer, const Value& old)>;
Value rewrite(const Value& root, const Pointers& pointers, const Rewrite& change);
Value mark_sensitive_at(const Value& root, const Pointers& pointers);

}  // namespace chartplan
