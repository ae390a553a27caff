// The canonical form of an object, in which spellings that Kubernetes does not tell apart are the same:
//
// - A List kind is replaced by its items.
// - The namespace is filled in, or dropped if the kind is cluster-scoped. A kind of unknown scope counts as namespaced.
// - Null entries are dropped, except in the body of a custom resource, where they can have a meaning.
// - Quantities are spelled as the API server spells them, where the schema says quantity and nowhere else.
// - A Secret's `stringData` is folded into `data`, every value of which is sensitive.
//
// Lists keep their order, so a pointer into an object with holes still holds once they are filled. What is shown of the
// result never depends on the content of a secret. Parts that need no change are shared with the input.
#pragma once

#include <string_view>
#include <vector>

#include "core/manifest/scopes.h"
#include "core/value/value.h"

namespace chartplan::manifest {

// The objects in a document: none in an empty one, and the items of a List.
// Throws `manifest` if one is not a map, or is known to lack an apiVersion or a kind.
std::vector<Value> objects_in(const Value& document);

// Of one object. `default_namespace` is a string of any kind.
Value canonical(const Value& object, const Value& default_namespace, const Scopes& scopes);

// Of an object that an API server returned. It also loses the last-applied annotation, which repeats its data.
Value canonical_live(const Value& object);

// Sorts each list whose order means nothing by its merge keys, if they are known and public. For callers that compare
// canonical objects as text; diff() needs no sorting.
Value sort_merged_lists(const Value& object);

}  // namespace chartplan::manifest
