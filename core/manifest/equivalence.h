// When two values mean the same, though they are spelled differently. Secrets are compared by their real content.
#pragma once

#include <string_view>

#include "core/manifest/schema.h"
#include "core/value/value.h"

namespace chartplan::manifest {

// For two manifests: equal content, equal quantities, or base64 of the same bytes.
bool same_meaning(const Value& a, const Value& b, const Schema& schema);

// Whether `live`, which is nil if absent, is what an API server can make of `written` in the field of that name.
// This allows for added fields, for added items of merged lists, for zero values that the server omits or replaces by a
// default, for rounded quantities, for numbers and strings with the same text, and for durations in custom resources.
bool is_stored_as(const Value& written, const Value& live, std::string_view name, const Schema& schema);

// Whether a field that nobody wrote may hold this, because the server defaults it or a client spelled out a zero.
bool may_be_filled_in(const Value& live, std::string_view name, const Schema& schema);

// Whether `live` has a key, at any depth, that `written` lacks. List items are paired by position.
bool has_more_keys(const Value& written, const Value& live);

}  // namespace chartplan::manifest
