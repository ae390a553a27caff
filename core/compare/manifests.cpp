#include "core/compare/manifests.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/compare/immutable.h"
#include "core/compare/objects.h"
#include "core/release/documents.h"
#include "core/risk/risks.h"

namespace chartplan::compare {
namespace {

using manifest::Object;

std::vector<Object> objects_in(const ManifestText& text) {
  try {
    return parse_objects(release::split_documents(text.yaml), ErrorCode::manifest);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    throw error.at({.file = text.name});
  }
}

// Either side may hold the definition of a kind that both use.
manifest::Scopes scopes_in(const std::vector<Object>& a, const std::vector<Object>& b) {
  manifest::Scopes scopes;
  for (const auto* side : {&a, &b}) {
    for (const Object& object : *side) scopes.add_definition(object.value);
  }
  return scopes;
}

}  // namespace

std::vector<Value> canonical_objects(const ManifestText& text, const std::string& default_namespace) {
  std::vector<Value> values;
  for (Object& object : manifest::canonical_objects(objects_in(text), {}, default_namespace, {}).manifests) {
    values.push_back(std::move(object.value));
  }
  return values;
}

plan::Plan compare_manifests(const ManifestText& before, const ManifestText& after,
                             const std::string& default_namespace, const manifest::IgnoreRules& ignore) {
  const std::vector<Object> old_side = objects_in(before);
  const std::vector<Object> new_side = objects_in(after);
  const manifest::Scopes scopes = scopes_in(old_side, new_side);
  const auto canonical = [&](const std::vector<Object>& side) {
    return manifest::canonical_objects(side, {}, default_namespace, scopes).manifests;
  };
  plan::Draft draft{.basis = plan::Basis::manifests, .release = {.rendered = false}};
  const std::vector<manifest::StoredObject> stored = trusting_their_marks(canonical(old_side));
  const std::vector<Object> rendered = canonical(new_side);
  draft.changes = compare_objects(pair_objects(stored, rendered), true, ignore);
  for (DraftChange& change : draft.changes) flag_immutable(change);
  if (std::ranges::any_of(draft.changes, &DraftChange::matters)) draft.release.operation = plan::Operation::upgrade;
  return risk::with_risks(redact(draft));
}

}  // namespace chartplan::compare
