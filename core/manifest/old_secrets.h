// Marks the secrets of an object that was applied earlier, whose text no longer says where they are.
// The objects are canonical, and the results keep their real content, for diff() to compare.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "core/value/value.h"

namespace chartplan::manifest {

// Where the secrets of an object with no holes are, as plain data to keep in a release's memory. It holds nothing
// secret: it maps each JSON Pointer to null, or, for a string that is secret in part, to where its masks are.
Value record_secrets(const Value& object);

// Marks what record_secrets() found in this same object, and whatever is sensitive in `next`, the object's new side,
// which is nil if there is none.
Value mark_recorded(const Value& object, const Value& record, const Value& next);

// Old values that may be secret even though a public one takes their place.
struct Suspects {
  bool all = false;             // a secret has gone or changed, so the new side cannot show where it was
  std::set<std::string> texts;  // otherwise, those that hold one of these
};

// For an object with no record: marks every value but its identity, unless `next` shows that field to be public.
Value mark_unrecorded(const Value& object, const Value& next, const Suspects* suspects = nullptr);

// For a list item that nothing shows to be public. Its merge keys name it as the key of a map would, so they stay.
Value mark_all_but_keys(const Value& item, std::span<const std::string_view> names);

}  // namespace chartplan::manifest
