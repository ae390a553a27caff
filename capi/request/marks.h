// Marks that a request puts on a structured value. They stand beside it, so no value can be mistaken for one.
#pragma once

#include <optional>
#include <string>

#include "capi/request/fields.h"
#include "core/value/marks.h"
#include "core/value/value.h"

namespace chartplan::capi {

struct Mark {
  std::optional<UnknownType> unknown;
  bool is_sensitive = false;

  // `path` is where the value stands, as a key of --set. It names the input that an unknown waits for.
  Value put_on(const Value& value, const std::string& path) const;
};

// From an object's `unknown`, `type` and `sensitive`.
Mark read_mark(Fields& object);

// An object's `value` with its `marks` on it. `path` is empty for a whole document.
// A null `value` is absent and takes no marks, unless `null_is_given`.
Value read_marked_value(Fields& object, const std::string& path, bool null_is_given = false);

}  // namespace chartplan::capi
