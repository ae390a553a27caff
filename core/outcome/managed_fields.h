// Writing and rewriting an object's managedFields. core/manifest/ownership.h reads them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/manifest/schema.h"
#include "core/value/value.h"

namespace chartplan::outcome {

// The field manager under which Helm wrote these live objects of a release: programs that embed Helm use their own
// name. It is whoever most often owns Helm's annotation, and "helm" if nobody does.
std::string manager_of_release(std::span<const Value> live);

enum class Operation : std::uint8_t { apply, update };

// Whether an entry of managedFields is that manager's, for the object itself and not a subresource.
bool is_entry_of(const Value& entry, std::string_view manager, Operation operation);

// The entry of a manager that wrote the whole object.
Value entry_owning(const Value& object, std::string_view manager, Operation operation);

// The object's entries, with what the manager owns through updates owned through its applies. Unset if that is no
// change.
std::optional<Value> migrated_entries(const Value& live, std::string_view manager);

// The item with the server's default for each merge key that it lacks, which is how an apply tells items apart.
Value with_default_keys(const Value& item, const manifest::Schema& list);

}  // namespace chartplan::outcome
