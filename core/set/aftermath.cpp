#include "core/set/aftermath.h"

#include <algorithm>
#include <array>

#include "core/base/strings.h"
#include "core/manifest/built_in_types.h"
#include "core/manifest/content.h"
#include "core/outcome/model.h"
#include "core/value/pointer.h"
#include "core/value/truth.h"

namespace chartplan::set {
namespace {

using outcome::Role;
using plan::Action;
using Fate = Trace::Fate;

UnknownType type_of_hole(const Value& hole) {
  switch (eventual_kind(hole)) {
    case Kind::string: return known_truth(hole) == true ? UnknownType::string : UnknownType::string_or_empty;
    case Kind::boolean: return UnknownType::boolean;
    case Kind::list: return UnknownType::list;
    case Kind::map: return UnknownType::map;
    default: return UnknownType::any;
  }
}

// The sources of one release, such as its draws, mean nothing to another.
Value with_holes_of_the_cluster(const Value& object, const std::string& subject) {
  Pointers holes;
  for (MarkedField& field : marked_fields(object)) holes.insert(std::move(field.pointer));
  return rewrite(object, holes, [&](const std::string& pointer, const Value& hole) {
    return to_come(subject, pointer, type_of_hole(hole));
  });
}

// Writes to the object, which is new to the cluster.
void add_assigned_values(const Value& object, const std::string& subject) {
  const auto assign = [&](const Value& parent, std::string_view key, UnknownType type, std::size_t index = 0) {
    if (parent.is_map() && parent[key].is_nil()) parent.map().set(key, to_come(subject, concat(key, index), type));
  };
  for (const char* key : {"uid", "resourceVersion", "creationTimestamp"})
    assign(object["metadata"], key, UnknownType::string);
  if (!object["spec"].is_nil()) assign(object, "status", UnknownType::map);
  if (object["type"].string_or() == "kubernetes.io/service-account-token") assign(object, "data", UnknownType::map);

  const Value& spec = object["spec"];
  const std::string type(spec["type"].string_or());
  if (object["kind"].string_or() != "Service" || type == "ExternalName") return;
  assign(spec, "clusterIP", UnknownType::string);
  assign(spec, "clusterIPs", UnknownType::list);
  const std::span<const Value> ports = type == "ClusterIP" ? std::span<const Value>() : spec["ports"].items();
  for (std::size_t i = 0; i < ports.size(); ++i) assign(ports[i], "nodePort", UnknownType::number, i);
}

bool lists_any_of(const Value& list, std::string_view wanted) {
  return std::ranges::any_of(list.items(),
                             [&](const Value& item) { return item.string_or() == wanted || item.string_or() == "*"; });
}

// Operators and install jobs often create their own definitions, for which they need the right.
bool may_lead_to_kinds(const plan::DraftChange& change) {
  const std::string kind = manifest::reveal_string(change.identity.kind);
  if (kind != "ClusterRole" && kind != "ClusterRoleBinding") return kind == "APIService";
  const Value object = reveal(change.after);
  return object["roleRef"]["name"].string_or() == "cluster-admin" ||
         std::ranges::any_of(object["rules"].items(), [](const Value& rule) {
           return lists_any_of(rule["resources"], "customresourcedefinitions") && lists_any_of(rule["verbs"], "create");
         });
}

bool outlives_its_run(const plan::DraftHook& hook) {
  const Value policy = manifest::annotation_of(hook.change.after, "helm.sh/hook-delete-policy");
  return !contains(manifest::reveal_string(policy), "hook-succeeded") ||
         hook.change.identity.kind.revealed().string_or() == "CustomResourceDefinition";
}

class Tracer {
 public:
  Tracer(const planner::Situation& situation, release::ClusterReads& cluster, bool is_applied)
      : cluster_(cluster),
        is_applied_(is_applied),
        helm_{.helm = situation.inputs.helm,
              .release_name = situation.inputs.release.name,
              .release_namespace = situation.namespace_name(),
              .server_side = situation.server_side,
              .was_server_side = situation.server_side,
              .force_replace = situation.request.force_replace,
              .force_conflicts = situation.server_side} {}

  void add(const plan::DraftChange& change, Role role, bool changes) {
    const std::optional<manifest::ObjectKey> key = manifest::key_of(change.identity);
    const bool is_named = key && !key->name.empty();
    if (is_applied_ && may_lead_to_kinds(change)) aftermath_.may_define_kinds = true;
    if (!is_applied_ || !changes) {
      // A Secret's data is marked for whoever reads it.
      if (is_named && key->kind != "Secret" && has_secrets(change.after))
        aftermath_.traces[*key] = {Fate::kept, change.after};
    } else if (!is_named) {
      aftermath_.nameless_kinds.insert(manifest::reveal_string(change.identity.kind));
    } else if (change.conditional || change.after.is_unknown()) {
      aftermath_.traces[*key] = {Fate::open, change.after};
    } else if (change.after.is_nil()) {
      aftermath_.traces[*key] = {Fate::deleted, change.before};
    } else if (role == Role::manifest) {
      const Value live = cluster_.read_all({change.identity}).front();
      aftermath_.traces[*key] = {Fate::written, change.after, helm_, role, change.before, live};
    } else {
      aftermath_.traces[*key] = {Fate::written, change.after, helm_, role};
    }
  }

  void ensure_namespace() {
    const std::string& name = helm_.release_namespace;
    const Value labels = Value::of_map({{"name", name}, {"kubernetes.io/metadata.name", name}});
    const Value object = Value::of_map({{"apiVersion", "v1"},
                                        {"kind", "Namespace"},
                                        {"metadata", Value::of_map({{"name", name}, {"labels", labels}})}});
    aftermath_.traces.try_emplace({.kind = "Namespace", .name = name}, Trace{Fate::ensured, object, helm_});
  }

  Aftermath finish() && { return std::move(aftermath_); }

 private:
  release::ClusterReads& cluster_;
  bool is_applied_;
  outcome::Run helm_;
  Aftermath aftermath_;
};

}  // namespace

Value to_come(const std::string& subject, std::string_view part, UnknownType type) {
  const Value whole = make_unknown({Source::Kind::cluster, subject}, UnknownType::map);
  return derive_unknown("to come", std::array<Value, 2>{whole, part}, type);
}

Value Trace::foreseen() const {
  const manifest::Identity identity = manifest::identity_of(manifest);
  const outcome::Target target{.role = role,
                               .old = reveal(old),
                               .rendered = reveal(manifest),
                               .live = live,
                               .is_namespaced = !manifest::reveal_string(identity.namespace_).empty()};
  const release::Verdict verdict = outcome::predict(helm, target, manifest::newest_known_minor + 1);
  const auto* accepted = std::get_if<release::Accepted>(&verdict);

  const std::string subject = manifest::describe(identity);
  const Value object =
      deep_copy(with_holes_of_the_cluster(accepted != nullptr ? accepted->object : target.rendered, subject));
  if (live.is_nil()) add_assigned_values(object, subject);
  Pointers secrets = pointers_to_secrets(manifest);
  if (object["kind"].string_or() == "Secret") secrets.insert("/data");
  if (!secrets.empty()) secrets.insert("/metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration");
  return mark_sensitive_at(object, secrets);
}

bool Trace::leaves_the_same_as(const Trace& other) const {
  if (this == &other || (fate == Fate::ensured && other.fate == Fate::ensured)) return true;
  return fate == other.fate && helm.release_name == other.helm.release_name &&
         helm.release_namespace == other.helm.release_namespace && identical(manifest, other.manifest) &&
         live.is_nil() == other.live.is_nil();
}

Aftermath aftermath_of(const planner::Situation& situation, release::ClusterReads& cluster,
                       const planner::Proposal& proposal, release::Cluster& real, bool is_applied) {
  const plan::Draft& draft = proposal.draft;
  is_applied = is_applied && draft.has_changes();
  Tracer tracer(situation, cluster, is_applied);
  for (std::size_t i = 0; i < draft.crds.size(); ++i) {
    plan::DraftChange change = draft.crds[i].change;
    change.after = proposal.desired.objects.crds[i].value;
    tracer.add(change, Role::crd, draft.crds[i].applied && change.action != Action::none);
  }
  for (const plan::DraftHook& hook : draft.hooks)
    tracer.add(hook.change, Role::hook, hook.runs && !hook.change.after.is_nil() && outlives_its_run(hook));
  for (const plan::DraftChange& change : draft.changes)
    tracer.add(change, Role::manifest, change.action != Action::none || change.conditional);

  const bool may_create = is_applied && situation.request.create_namespace && !situation.history.newest;
  if (may_create && real.uid_of_namespace(situation.namespace_name()).value_or("").empty()) tracer.ensure_namespace();
  Aftermath aftermath = std::move(tracer).finish();
  if (is_applied && !draft.complete) aftermath.nameless_kinds.emplace();
  return aftermath;
}

}  // namespace chartplan::set
