#include "core/check/mending.h"

#include <algorithm>
#include <array>
#include <optional>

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

// As a whole name, and not as a part of a longer one.
bool mentions(std::string_view message, std::string_view name) {
  const auto goes_on = [&](std::size_t next, std::size_t beyond) {
    const auto is_word = [&](std::size_t at) { return at < message.size() && is_alnum(message[at]); };
    return is_word(next) || (is_word(beyond) && next < message.size() && contains(".-", message.substr(next, 1)));
  };
  for (std::size_t at = message.find(name); at != std::string_view::npos; at = message.find(name, at + 1)) {
    if (!goes_on(at - 1, at - 2) && !goes_on(at + name.size(), at + name.size() + 1)) return true;
  }
  return false;
}

}  // namespace

const Step* running_hook_among(std::span<const Step> earlier) {
  // A custom resource may set an operator to work.
  constexpr std::array<std::string_view, 8> inert{
      "ClusterRole", "ClusterRoleBinding", "ConfigMap", "Role", "RoleBinding", "Secret", "Service", "ServiceAccount"};
  return first_change_that(earlier, [&](const Step& step) {
    return step.is_hook() && std::ranges::count(inert, step.known_key().kind) == 0;
  });
}

const Step* step_named_in(std::string_view message, const Step& refused, std::span<const Step> earlier) {
  const std::string words = ascii_lower(replace_all(message, " ", ""));  // "service account"
  const manifest::ObjectKey own = refused.known_key();
  return first_change_that(earlier, [&](const Step& step) {
    const manifest::ObjectKey key = step.known_key();
    const bool names_kind = contains(words, ascii_lower(key.kind));
    if (key.name.empty()) return names_kind;
    // Most messages name the refused object, and its neighbours often have the same name.
    if (mentions(message, key.name)) return names_kind || key.name != own.name;
    return names_kind && key.name != own.name && mentions(display(refused.target.rendered), key.name);
  });
}

const Step* step_that_may_empower(std::string_view message, std::span<const Step> earlier) {
  const auto may_be_the_user = [&](const Value& subject) {
    return subject["kind"].string_or() != "ServiceAccount" || mentions(message, subject["name"].string_or());
  };
  return first_change_that(earlier, [&](const Step& step) {
    if (step.known_key().group != "rbac.authorization.k8s.io") return false;
    const bool may_be_bound_already = !step.target.live["rules"].is_nil();
    return may_be_bound_already || std::ranges::any_of(step.target.rendered["subjects"].items(), may_be_the_user);
  });
}

const Step* step_that_may_mend(const Refused& refusal, const Step& refused, std::span<const Step> earlier,
                               Admission& admission) {
  if (const Step* hook = running_hook_among(earlier)) return hook;
  const manifest::ObjectKey own = refused.known_key();
  // A hook that takes the place of the object.
  if (const Step* same =
          first_change_that(earlier, [&](const Step& step) { return step.is_hook() && step.known_key() == own; }))
    return same;
  switch (refusal.by) {
    case Refused::By::helm:
    case Refused::By::validation: return nullptr;
    case Refused::By::capacity:
      return first_change_that(earlier, [&](const Step& step) {
        const std::string kind = step.known_key().kind;
        return !step.target.live.is_nil() && (kind == own.kind || kind == "ResourceQuota");
      });
    case Refused::By::admission: break;
  }
  const Step* governing = first_change_that(earlier, [&](const Step& step) {
    const manifest::ObjectKey key = step.known_key();
    if (key.kind == "Namespace" && !key.name.empty() && key.name != own.namespace_name) return false;
    return governs_admission(key) || admission.may_take_parameters(refusal.message, key);
  });
  return governing != nullptr ? governing : step_named_in(refusal.message, refused, earlier);
}

const plan::DraftChange* deletion_that_may_mend(const Refused& refusal, const Step& refused,
                                                std::span<const plan::DraftChange> changes) {
  if (!refused.comes_last) return nullptr;
  const auto found = std::ranges::find_if(changes, [&](const plan::DraftChange& change) {
    if (change.action != plan::Action::remove) return false;
    const std::optional<manifest::ObjectKey> key = manifest::key_of(change.identity);
    return key == refused.object->key || refusal.by == Refused::By::capacity ||
           (refusal.by == Refused::By::admission && key && governs_admission(*key));
  });
  return found != changes.end() ? &*found : nullptr;
}

}  // namespace chartplan::check
