// Changes the values at given JSON Pointers.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "core/value/value.h"

namespace chartplan::plan {

using Pointers = std::set<std::string>;
using Rewrite = std::function<Value(const std::string& pointer, const Value& old)>;

// A copy of `root` that shares all else with it. A pointer to nothing, or into another's value, is skipped.
Value rewrite(const Value& root, const Pointers& pointers, const Rewrite& change);

Value mark_sensitive_at(const Value& root, const Pointers& pointers);
Pointers pointers_to_secrets(const Value& root);

}  // namespace chartplan::plan
