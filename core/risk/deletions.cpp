// Deletions that take data with them.
#include <algorithm>
#include <array>
#include <set>

#include "core/base/strings.h"
#include "core/risk/checks.h"

namespace chartplan::risk {
namespace {

struct Container {
  std::string_view group;
  std::string_view kind;
  NoticeCode code;
  std::string_view contents;
};

constexpr auto containers = std::to_array<Container>({
    {"", "PersistentVolumeClaim", NoticeCode::volume_deleted, ", and its data too unless the volume is retained"},
    {"", "PersistentVolume", NoticeCode::volume_deleted, ""},
    {"", "Namespace", NoticeCode::namespace_deleted, ", with all that it holds"},
    {"apiextensions.k8s.io", "CustomResourceDefinition", NoticeCode::crd_deleted, ", with every object of its kind"},
});

enum class Deletion : std::uint8_t { none, possible, certain };

// Unless its policy says otherwise, Helm deletes what is left of a hook before it runs that again. It spares a CRD.
Deletion deletion_of_hook(const Transition& object) {
  if (!object.hook->runs || !object.stays() || object.kind == "CustomResourceDefinition") return Deletion::none;
  const Field policy = object.will_be["metadata"]["annotations"]["helm.sh/hook-delete-policy"];
  const bool outlives_its_run = !contains(policy.text(), "hook-succeeded");
  const bool is_cleared = policy.is_absent() || policy.is_hidden() || contains(policy.text(), "before-hook-creation");
  return outlives_its_run && is_cleared ? Deletion::possible : Deletion::none;
}

Deletion deletion_of(const Transition& object) {
  if (object.hook != nullptr) return deletion_of_hook(object);
  // The plan has heeded the policy of the live object, if it has read that.
  const bool is_kept = object.was["metadata"]["annotations"]["helm.sh/resource-policy"].is("keep");
  if (object.change->action == plan::Action::replace) return is_kept ? Deletion::none : Deletion::possible;
  if (!object.leaves() || (is_kept && object.change->live == plan::Presence::unread)) return Deletion::none;
  return object.is_certain ? Deletion::certain : Deletion::possible;
}

// The claims that a StatefulSet's controller made are no objects of the release.
void note_claims(const Transition& set, Notices& risks) {
  std::vector<std::string> names;
  for (const Field& claim : set.was["spec"]["volumeClaimTemplates"].items()) {
    names.push_back(claim["metadata"]["name"].text());
  }
  if (names.empty()) return;
  const auto note = [&](const Field& policy, bool is_certain, std::string_view whose) {
    if (!policy.may_be("Delete")) return;
    risks.push_back(risk_of(NoticeCode::volume_deleted, set, policy.path(), is_certain && !policy.is_hidden(),
                            {"deletes", "may delete"}, concat(" the volume claims of ", whose, ": ", some_of(names))));
  };
  constexpr std::string_view retention = "persistentVolumeClaimRetentionPolicy";
  if (const Deletion deletion = deletion_of(set); deletion != Deletion::none) {
    return note(set.was["spec"][retention]["whenDeleted"], deletion == Deletion::certain, "all its pods as it goes");
  }
  const Field replicas = set.will_be["spec"]["replicas"];
  if (!set.stays() || !set.touches(replicas.path())) return;
  const auto from = set.was["spec"]["replicas"].number_or(1);
  const auto to = replicas.number_or(1);
  if (from == 0 || (from && to && *to >= *from)) return;
  note(set.will_be["spec"][retention]["whenScaled"], from && to, "the pods that scaling down removes");
}

}  // namespace

void note_deletions(Transitions all, Notices& risks) {
  std::set<std::string> lost_namespaces;
  for (const Transition& object : all) {
    const plan::Identity& identity = object.change->identity;
    if (object.is("apps", "StatefulSet")) note_claims(object, risks);
    const auto* container = std::ranges::find_if(containers, [&](auto& it) { return object.is(it.group, it.kind); });
    const Deletion deletion = container != containers.end() ? deletion_of(object) : Deletion::none;
    if (deletion == Deletion::none) continue;
    const bool is_certain = deletion == Deletion::certain;
    risks.push_back(
        risk_of(container->code, object, {}, is_certain, {"is deleted", "may be deleted"},
                concat(object.hook != nullptr ? " before it runs again as a hook" : "", container->contents)));
    if (object.kind == "Namespace" && is_certain && identity.name.is_plain()) {
      lost_namespaces.insert(display(identity.name));
    }
  }
  // No policy of Helm's keeps a claim then.
  for (const Transition& object : all) {
    if (object.is("", "PersistentVolumeClaim") && !object.was.is_absent() && deletion_of(object) == Deletion::none &&
        lost_namespaces.contains(display(object.change->identity.namespace_))) {
      risks.push_back(
          risk_of(NoticeCode::volume_deleted, object, {}, true, {"is", "may be"}, " deleted with its namespace"));
    }
  }
}

}  // namespace chartplan::risk
