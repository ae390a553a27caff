#include "core/outcome/writes.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/kinds.h"
#include "core/outcome/managed_fields.h"
#include "core/outcome/model/decoding.h"
#include "core/outcome/objects.h"
#include "core/outcome/patch/merge_patch.h"
#include "core/outcome/patch/strategic_patch.h"
#include "core/value/marks.h"

namespace chartplan::outcome {
namespace {

using release::Refused;
using release::Write;

Refused refusal_by_helm(release::Cause cause) {
  return {.by = Refused::By::helm, .message = sentence_of(cause), .causes = {std::move(cause)}};
}

Value with_namespace(const Value& object, const Run& run, bool is_namespaced) {
  const Value& given = object["metadata"]["namespace"];
  if (!is_namespaced) return with_metadata(object, "namespace", {});
  return text_of(given).value_or("given").empty() ? with_metadata(object, "namespace", run.release_namespace) : object;
}

// Helm reads labels and annotations as strings, so a null becomes "".
Value with_texts(const Value& texts, std::initializer_list<Value::Entry> added) {
  if (texts.is_unknown()) return derive_unknown("ownership", {&texts, 1}, UnknownType::map);
  const Value all = editable(texts);
  for (const auto& [key, text] : entries_of(texts)) {
    if (text.is_nil()) all.map().set(key.string(), "");
  }
  for (const auto& [key, text] : added) all.map().set(key.string(), text);
  return all;
}

Value with_ownership(const Value& object, const Run& run) {
  const Value& metadata = object["metadata"];
  const Value labels = with_texts(metadata["labels"], {{"app.kubernetes.io/managed-by", "Helm"}});
  const Value annotations = with_texts(
      metadata["annotations"],
      {{"meta.helm.sh/release-name", run.release_name}, {"meta.helm.sh/release-namespace", run.release_namespace}});
  return with_metadata(with_metadata(object, "labels", labels), "annotations", annotations);
}

release::Address address_of(const Value& object) {
  return {.api_version = text_of(object["apiVersion"]).value_or(""),
          .kind = text_of(object["kind"]).value_or(""),
          .namespace_name = text_of(object["metadata"]["namespace"]).value_or(""),
          .name = text_of(object["metadata"]["name"]).value_or("")};
}

// Helm never deletes a definition, since its resources would go with it.
bool is_deleted_before_creation(const Value& hook) {
  if (text_of(hook["kind"]) == "CustomResourceDefinition") return false;
  const Value& annotation = hook["metadata"]["annotations"]["helm.sh/hook-delete-policy"];
  const std::optional<std::string> policies = text_of(annotation);
  if (annotation.is_nil() || !policies) return true;
  return std::ranges::any_of(split(*policies, ","), [](std::string_view policy) {
    return ascii_lower(trim_space(policy)) == "before-hook-creation";
  });
}

class Sender {
 public:
  Sender(const Run& run, const Target& target)
      : run_(run), target_(target), object_(with_namespace(target.rendered, run, target.is_namespaced)) {}

  Writes writes() && {
    if (const auto fault = unreadable_metadata()) return {.refusal = refusal_by_helm(*fault)};
    if (const auto fault = fault_of_name()) return {.refusal = refusal_by_helm(*fault)};
    const bool exists = !target_.live.is_nil();
    switch (target_.role) {
      case Role::hook: return {.deletes_first = exists && is_deleted_before_creation(object_), .write = create(false)};
      case Role::crd:
        if (exists && !run_.server_side) return {};  // Helm tries to create it, and lets that fail
        return {.write = create(run_.force_conflicts)};
      case Role::manifest: break;
    }
    object_ = with_ownership(object_, run_);
    return exists ? update() : Writes{.write = create(run_.force_conflicts && !run_.is_install)};
  }

 private:
  std::optional<release::Cause> unreadable_metadata() const {
    const manifest::Schema& schema = manifest::schema_of(object_).field("metadata");
    const std::vector<release::Cause> faults = type_faults(Place(object_)["metadata"], schema);
    return faults.empty() ? std::nullopt : std::optional(faults.front());
  }

  // All but a plain create name the object in their path.
  std::optional<release::Cause> fault_of_name() const {
    const Value& metadata = object_["metadata"];
    if (text_of(manifest::field_of(metadata, "name")) != "") {
      const bool is_checked =
          run_.helm->refuses_both_names && !run_.is_rollback && target_.role == Role::manifest && target_.old.is_nil();
      if (!is_checked || !is_set(metadata["name"]) || !is_set(metadata["generateName"])) return std::nullopt;
      return release::Cause{"metadata.generateName", "may not be set beside a name"};
    }
    const bool only_creates = target_.role == Role::manifest
                                  ? run_.is_install && run_.helm->takes_generated_names
                                  : target_.role == Role::crd || !is_deleted_before_creation(object_);
    if (only_creates && !run_.server_side) return std::nullopt;
    return release::Cause{"metadata.name", "is required"};
  }

  Write write(Write::Verb verb, Value body) const {
    return {.verb = verb, .address = address_of(object_), .body = std::move(body), .manager = run_.manager};
  }

  Write create(bool is_forced) const {
    if (!run_.server_side) return write(Write::Verb::create, with_metadata(object_, "resourceVersion", {}));
    Write apply = write(Write::Verb::apply, object_);
    apply.is_forced = is_forced;
    apply.is_strict = true;
    return apply;
  }

  Writes update() const {
    if (auto refusal = refusal_of_flags(run_)) return {.refusal = std::move(refusal)};
    if (run_.is_rollback && target_.old.is_nil() && !run_.helm->updates_unlisted_objects) {
      return {.refusal =
                  Refused{.by = Refused::By::helm,
                          .message = "it exists and the newest revision does not have it, which ends a rollback"}};
    }
    if (run_.force_replace) return {.write = replacement()};
    if (run_.server_side) return {.migration = migration(), .write = create(run_.force_conflicts)};
    return patch();
  }

  const Value& live_version() const { return target_.live["metadata"]["resourceVersion"]; }

  Write replacement() const {
    const bool has_version = is_set(object_["metadata"]["resourceVersion"]);
    Write replace =
        write(Write::Verb::replace, has_version ? object_ : with_metadata(object_, "resourceVersion", live_version()));
    replace.is_strict = run_.helm->replaces_strictly;
    return replace;
  }

  std::optional<Write> migration() const {
    if (run_.was_server_side && !run_.is_install && !run_.is_rollback) return std::nullopt;
    const std::optional<Value> entries = migrated_entries(target_.live, run_.manager);
    if (!entries) return std::nullopt;
    const auto replacing = [](std::string_view path, const Value& value) {
      return Value::of_map({{"op", "replace"}, {"path", path}, {"value", value}});
    };
    Write patch =
        write(Write::Verb::json_patch, Value::of_list({replacing("/metadata/managedFields", *entries),
                                                       replacing("/metadata/resourceVersion", live_version())}));
    patch.is_strict = true;
    return patch;
  }

  // Helm needs the object to fit a Go type that it was built with, and those come from its Kubernetes client.
  bool has_go_type() const {
    const manifest::BuiltInKind* built_in = manifest::built_in_kind_of(object_);
    const std::string api_version = text_of(object_["apiVersion"]).value_or("v1");
    if (built_in == nullptr || built_in->kind == "PodSecurityPolicy") return false;
    if (api_version == "apiextensions.k8s.io/v1beta1") return false;
    return std::ranges::count(run_.helm->default_api_versions(), api_version) > 0 &&
           type_faults(Place(object_), manifest::schema_of(object_)).empty();
  }

  Writes patch() const {
    // An object that is adopted stands in for its own past, so nothing is removed from it. A rollback takes the live
    // object for that, and removes all that it does not know.
    const Value& stand_in = run_.is_rollback ? target_.live : object_;
    const Value old = target_.old.is_nil() ? stand_in : with_namespace(target_.old, run_, target_.is_namespaced);
    if (has_go_type()) {
      const Patched made = make_strategic_patch(old, object_, target_.live);
      if (made.fault) return {.refusal = refusal_by_helm(*made.fault)};
      return unless_empty(Write::Verb::strategic_patch, made.value);
    }
    const bool looks_at_live = run_.is_install && run_.take_ownership && run_.helm->patches_what_it_takes;
    return unless_empty(Write::Verb::merge_patch, looks_at_live ? make_three_way_merge_patch(old, object_, target_.live)
                                                                : make_merge_patch(old, object_));
  }

  Writes unless_empty(Write::Verb verb, const Value& patch) const {
    return is_empty_map(patch) ? Writes{} : Writes{.write = write(verb, patch)};
  }

  const Run& run_;
  const Target& target_;
  Value object_;
};

}  // namespace

Writes writes_for(const Run& run, const Target& target) { return Sender(run, target).writes(); }

Value migrated(const Value& live, const Writes& writes) {
  return writes.migration ? with_metadata(live, "managedFields", writes.migration->body.items().front()["value"])
                          : live;
}

std::optional<Refused> refusal_of_flags(const Run& run) {
  if (run.server_side && run.force_replace) {
    return Refused{.by = Refused::By::helm, .message = "a server-side apply cannot replace objects"};
  }
  if (run.helm->applies_server_side && !run.server_side && run.force_conflicts) {
    return Refused{.by = Refused::By::helm, .message = "only a server-side apply can force conflicts"};
  }
  return std::nullopt;
}

}  // namespace chartplan::outcome
