#include "core/memory/value_digest.h"

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/value/marks.h"
#include "core/value/print.h"

namespace chartplan::memory {

// Stored fingerprints depend on these bytes.
void add_to_digest(const Value& value, Sha256& digest) {
  if (value.is_sensitive()) return add_to_digest(value.revealed().value(), digest);
  const Nesting nesting;
  if (value.is_map()) {
    digest.add(concat('{', value.map().size(), ':'));
    for (const auto& [key, child] : value.map()) {
      digest.add_field(key.string());
      add_to_digest(child, digest);
    }
  } else if (value.is_list()) {
    digest.add(concat('[', value.list().size(), ':'));
    for (const Value& item : value.list()) add_to_digest(item, digest);
  } else if (eventual_kind(value) == Kind::string) {
    digest.add("s");
    digest.add_field(reveal(value).string_or());
  } else {
    digest.add(value.is_float() ? "f" : "v");
    digest.add_field(print_value(reveal(value)));
  }
}

}  // namespace chartplan::memory
