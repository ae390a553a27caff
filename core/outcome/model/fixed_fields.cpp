#include "core/outcome/model/fixed_fields.h"

#include <algorithm>
#include <array>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/kinds.h"
#include "core/manifest/quantity.h"
#include "core/outcome/model/services.h"
#include "core/value/marks.h"
#include "core/value/rewrite.h"

namespace chartplan::outcome {
namespace {

using manifest::Schema;

struct FixedField {
  std::string_view kind;
  std::string_view pointer;
};

// A Pod's spec, a Service's address and data that is marked `immutable` have rules of their own.
constexpr auto fixed_fields = std::to_array<FixedField>({
    {"CSIDriver", "/spec/attachRequired"},
    {"CSIDriver", "/spec/volumeLifecycleModes"},
    {"ClusterRoleBinding", "/roleRef"},
    {"CustomResourceDefinition", "/spec/names/kind"},
    {"CustomResourceDefinition", "/spec/scope"},
    {"DaemonSet", "/spec/selector"},
    {"Deployment", "/spec/selector"},
    {"EndpointSlice", "/addressType"},
    {"IngressClass", "/spec/controller"},
    {"Job", "/spec/backoffLimitPerIndex"},
    {"Job", "/spec/completionMode"},
    {"Job", "/spec/completions"},
    {"Job", "/spec/managedBy"},
    {"Job", "/spec/podFailurePolicy"},
    {"Job", "/spec/selector"},
    {"Job", "/spec/successPolicy"},
    {"Job", "/spec/template"},
    {"PersistentVolume", "/spec/csi"},
    {"PersistentVolume", "/spec/hostPath"},
    {"PersistentVolume", "/spec/local"},
    {"PersistentVolume", "/spec/nfs"},
    {"PersistentVolume", "/spec/volumeMode"},
    {"PersistentVolumeClaim", "/spec/accessModes"},
    {"PersistentVolumeClaim", "/spec/dataSource"},
    {"PersistentVolumeClaim", "/spec/dataSourceRef"},
    {"PersistentVolumeClaim", "/spec/selector"},
    {"PersistentVolumeClaim", "/spec/storageClassName"},
    {"PersistentVolumeClaim", "/spec/volumeMode"},
    {"PersistentVolumeClaim", "/spec/volumeName"},
    {"PriorityClass", "/preemptionPolicy"},
    {"PriorityClass", "/value"},
    {"ReplicaSet", "/spec/selector"},
    {"ResourceQuota", "/spec/scopes"},
    {"RoleBinding", "/roleRef"},
    {"RuntimeClass", "/handler"},
    {"Secret", "/type"},
    {"StatefulSet", "/spec/podManagementPolicy"},
    {"StatefulSet", "/spec/selector"},
    {"StatefulSet", "/spec/serviceName"},
    {"StatefulSet", "/spec/volumeClaimTemplates"},
    {"StorageClass", "/parameters"},
    {"StorageClass", "/provisioner"},
    {"StorageClass", "/reclaimPolicy"},
    {"StorageClass", "/volumeBindingMode"},
});

enum class Change : std::uint8_t { none, possible, certain };

Change change_between(const Value& before, const Value& after, const Schema& schema);

Change change_of_parts(const Value& before, const Value& after, const Schema& schema) {
  const Nesting nesting;
  Change change = Change::none;
  if (before.is_list() || after.is_list()) {
    const std::span<const Value> old_items = before.items();
    const std::span<const Value> items = after.items();
    const bool may_lack_items =
        std::ranges::any_of(items, &Value::is_unknown) || std::ranges::any_of(old_items, &Value::is_unknown);
    if (may_lack_items) return Change::possible;
    if (old_items.size() != items.size()) return Change::certain;
    for (std::size_t i = 0; i < items.size(); ++i)
      change = std::max(change, change_between(old_items[i], items[i], schema.item()));
    return change;
  }
  for (const auto& [key, value] : entries_of(after)) {
    change = std::max(change, change_between(before[key.string()], value, schema.field(key.string())));
  }
  for (const auto& [key, value] : entries_of(before)) {
    if (!has_entry(after, key.string()))
      change = std::max(change, change_between(value, {}, schema.field(key.string())));
  }
  return change;
}

Change change_between(const Value& before, const Value& after, const Schema& schema) {
  if (manifest::same_content(before, after)) return Change::none;
  if (before.is_nil() || after.is_nil()) {
    // Where the type is not known, neither are its defaults. What has a hole may turn out empty.
    const bool is_known = schema.shape != Schema::Shape::any || schema.type == Schema::Type::quantity;
    return is_known && !has_holes(before) && !has_holes(after) ? Change::certain : Change::possible;
  }
  if (manifest::is_collection(before) && before.kind() == after.kind()) return change_of_parts(before, after, schema);
  if (has_holes(before) || has_holes(after)) return Change::possible;
  if (schema.type != Schema::Type::quantity) return Change::certain;
  const auto amount = [](const Value& value) { return manifest::Quantity::parse(text_of(value).value_or("")); };
  return amount(before) == amount(after) ? Change::none : Change::certain;
}

class FixedFields {
 public:
  FixedFields(const Value& before, const Value& after) : before_(before), after_(after) {}

  Findings check() && {
    const std::string kind = text_of(after_["kind"]).value_or("");
    if (kind == "Service") {
      check_cluster_ip(before_, after_, findings_);
      return std::move(findings_);
    }
    for (const FixedField& field : fixed_fields) {
      if (field.kind == kind) check(field.pointer, strictness(kind, field.pointer));
    }
    if (kind == "ConfigMap" || kind == "Secret") check_sealed_data();
    if (kind == "PersistentVolumeClaim") check_claim_size();
    if (kind == "Pod") check_pod();
    return std::move(findings_);
  }

 private:
  // The most that a change to the field can come to.
  Change strictness(std::string_view kind, std::string_view pointer) const {
    const Value& spec = before_["spec"];
    if (kind == "Job") {
      // A Job that never started may still be given other nodes, and an indexed one may be scaled.
      if (pointer == "/spec/template" && text_of(spec["suspend"]) != "false") return Change::possible;
      if (pointer == "/spec/completions" && text_of(spec["completionMode"]) != "NonIndexed") return Change::possible;
    } else if (kind == "PersistentVolumeClaim") {
      const std::string_view name = pointer.substr(pointer.rfind('/') + 1);
      if ((name == "volumeName" || name == "storageClassName") && spec[name].is_nil()) return Change::none;
      if (name.starts_with("dataSource")) return Change::possible;  // the server fills in each from the other
    }
    return Change::certain;
  }

  void check(std::string_view pointer, Change most = Change::certain) {
    Place old_place(before_);
    Place place(after_);
    const Schema* schema = &manifest::schema_of(after_);
    for (const std::string_view key : split(pointer.substr(1), "/")) {
      old_place = old_place[key];
      place = place[key];
      schema = &schema->field(key);
    }
    report(place.field(), std::min(most, change_between(old_place.value, place.value, *schema)));
  }

  void report(std::string_view field, Change change, std::string_view message = "is immutable") {
    if (change != Change::none)
      findings_.add({std::string(field), std::string(message), true}, change == Change::certain);
  }

  void check_sealed_data() {
    if (text_of(before_["immutable"]) != "true") return;
    for (const std::string_view pointer : {"/immutable", "/data", "/binaryData"}) check(pointer);
  }

  // Whether a bound claim may grow is up to its storage class. With no cluster, nothing says whether it is bound.
  void check_claim_size() {
    const auto size = [](const Value& resources) {
      return manifest::Quantity::parse(text_of(resources["storage"]).value_or(""));
    };
    const auto was = size(before_["spec"]["resources"]["requests"]);
    const auto wanted = size(after_["spec"]["resources"]["requests"]);
    if (!was || !wanted || was == wanted) return;
    constexpr std::string_view field = "spec.resources.requests.storage";
    const std::string_view phase = before_["status"]["phase"].string_or("Bound");
    if (phase != "Bound") return report(field, Change::certain, "cannot change until the claim is bound");
    if (!wanted->is_less_than(*was)) return;
    const auto capacity = size(before_["status"]["capacity"]);
    report(field, capacity && !capacity->is_less_than(*wanted) ? Change::certain : Change::possible, "cannot shrink");
  }

  // Admission fills in much of a Pod, so only its containers are compared for certain.
  void check_pod() {
    constexpr auto free_fields = std::to_array<std::string_view>(
        {"activeDeadlineSeconds", "schedulingGates", "terminationGracePeriodSeconds", "tolerations"});
    const auto fixed_part = [](const Value& containers) {
      if (!containers.is_list()) return containers;
      return rewrite_items(containers, [](std::size_t, const Value& container) {
        return container.is_map() ? manifest::without_entry(manifest::without_entry(container, "image"), "resources")
                                  : container;
      });
    };
    for (const Schema::Field& field : manifest::schema_of(after_).field("spec").fields) {
      if (field.name == "containers" || field.name == "initContainers") {
        const Value containers = manifest::field_of(after_["spec"], field.name);
        report(concat("spec.", field.name),
               change_between(fixed_part(before_["spec"][field.name]), fixed_part(containers), *field.schema));
      } else if (std::ranges::count(free_fields, field.name) == 0) {
        check(concat("/spec/", field.name), Change::possible);
      }
    }
  }

  const Value& before_;
  const Value& after_;
  Findings findings_;
};

}  // namespace

Findings changes_to_fixed_fields(const Value& before, const Value& after) { return FixedFields(before, after).check(); }

}  // namespace chartplan::outcome
