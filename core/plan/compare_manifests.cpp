#include "core/plan/compare_manifests.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/plan/changes/compare.h"
#include "core/plan/objects.h"
#include "core/plan/secrets/shown.h"

namespace chartplan::plan {
namespace {

std::vector<Rendered> documents_in(const ManifestText& text) {
  try {
    return parse_documents(release::split_documents(text.yaml), ErrorCode::manifest);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    throw Error(error.code(), error.message(), {.file = text.name});
  }
}

// Either side may hold the definition of a kind that both use.
manifest::Scopes scopes_in(const std::vector<Rendered>& a, const std::vector<Rendered>& b) {
  manifest::Scopes scopes;
  for (const auto* side : {&a, &b}) {
    for (const Rendered& document : *side) scopes.add_definition(document.object);
  }
  return scopes;
}

}  // namespace

std::vector<Value> canonical_objects(const ManifestText& text, const std::string& default_namespace) {
  std::vector<Value> values;
  for (Object& object : make_objects(documents_in(text), {}, default_namespace, {}).manifests) {
    values.push_back(std::move(object.value));
  }
  return values;
}

Plan compare_manifests(const ManifestText& before, const ManifestText& after, const std::string& default_namespace,
                       const manifest::IgnoreRules& ignore) {
  const std::vector<Rendered> old_side = documents_in(before);
  const std::vector<Rendered> new_side = documents_in(after);
  const manifest::Scopes scopes = scopes_in(old_side, new_side);
  Plan plan{.basis = Basis::manifests, .release = {.rendered = false}};
  plan.changes = compare(make_objects(old_side, {}, default_namespace, scopes).manifests,
                         make_objects(new_side, {}, default_namespace, scopes).manifests, true, ignore);
  if (std::ranges::any_of(plan.changes, &Change::matters)) plan.release.operation = Operation::upgrade;
  scrub(plan);
  return plan;
}

}  // namespace chartplan::plan
