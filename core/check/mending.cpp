#include "core/check/mending.h"

#include <algorithm>
#include <array>

#include "core/base/strings.h"
#include "core/manifest/content.h"

namespace chartplan::check {
namespace {

using release::Refused;

const Step* first_change_that(std::span<const Step> steps, const auto& holds) {
  const auto found =
      std::ranges::find_if(steps, [&](const Step& step) { return step.changes_something() && holds(step); });
  return found != steps.end() ? &*found : nullptr;
}

// What is not known of it is empty.
manifest::ObjectKey known_key_of(const Step& step) {
  const manifest::Identity& identity = step.object->identity;
  using manifest::reveal_string;
  return {std::string(manifest::group_of(reveal_string(identity.api_version))), reveal_string(identity.kind),
          reveal_string(identity.namespace_), reveal_string(identity.name)};
}

}  // namespace

const Step* running_hook_among(std::span<const Step> earlier) {
  // A custom resource may set an operator to work.
  constexpr std::array<std::string_view, 8> inert{
      "ClusterRole", "ClusterRoleBinding", "ConfigMap", "Role", "RoleBinding", "Secret", "Service", "ServiceAccount"};
  return first_change_that(earlier, [&](const Step& step) {
    return step.is_hook() && std::ranges::count(inert, known_key_of(step).kind) == 0;
  });
}

const Step* step_named_in(std::string_view message, std::span<const Step> earlier) {
  const std::string words = ascii_lower(replace_all(message, " ", ""));  // "service account"
  return first_change_that(earlier, [&](const Step& step) {
    const manifest::ObjectKey key = known_key_of(step);
    return contains(words, ascii_lower(key.kind)) && contains(message, key.name);
  });
}

const Step* step_that_may_mend(const Refused& refusal, const Step& refused, std::span<const Step> earlier,
                               Admission& admission) {
  if (const Step* hook = running_hook_among(earlier)) return hook;
  const manifest::ObjectKey own = known_key_of(refused);
  // A hook that takes the place of the object.
  if (const Step* same =
          first_change_that(earlier, [&](const Step& step) { return step.is_hook() && known_key_of(step) == own; }))
    return same;
  switch (refusal.by) {
    case Refused::By::helm:
    case Refused::By::validation: return nullptr;
    case Refused::By::capacity:
      return first_change_that(earlier, [&](const Step& step) {
        const std::string kind = known_key_of(step).kind;
        return !step.target.live.is_nil() && (kind == own.kind || kind == "ResourceQuota");
      });
    case Refused::By::admission: break;
  }
  const Step* governing = first_change_that(earlier, [&](const Step& step) {
    const manifest::ObjectKey key = known_key_of(step);
    if (key.kind == "Namespace" && !key.name.empty() && key.name != own.namespace_name) return false;
    return governs_admission(key) || admission.may_take_parameters(refusal.message, key);
  });
  return governing != nullptr ? governing : step_named_in(refusal.message, earlier);
}

}  // namespace chartplan::check
