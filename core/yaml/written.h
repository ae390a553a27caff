// YAML as version 3 of go-yaml reads it, in which helmfiles are written. There a scalar's type depends on where it
// goes: `1.10` is a number among values, and those four characters as a version. So these keep the text.
//
// A scalar that would be a boolean, a number or a time is its text as bytes. A key of such a type, or null, has
// `typed_key_sign` before its text. A duplicate key is a fault, and a map's own key beats `<<` wherever it stands.
// An alias shares the maps of its anchor.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/value/value.h"

namespace chartplan::yaml {

constexpr std::string_view typed_key_sign = "\xFF";  // which no UTF-8 has

// Each gives a list of documents. A fault's gist repeats none of the text.
Value read_written(std::string_view text);
Value read_first_written(std::string_view text);

// The line and column of the last of these steps that the text spells out. The first step is a document's number, and
// the others are keys and the numbers of items.
Location locate(std::string_view text, std::span<const std::string> steps);

}  // namespace chartplan::yaml
