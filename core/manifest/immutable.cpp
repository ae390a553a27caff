#include "core/manifest/immutable.h"

#include <algorithm>
#include <array>

#include "core/manifest/content.h"
#include "core/manifest/kinds.h"

namespace chartplan::manifest {
namespace {

struct FixedField {
  std::string_view kind;
  std::string_view pointer;
  // What the server takes when the field is absent: to spell that out, or to stop doing so, changes nothing.
  std::optional<std::string_view> implied;
  bool may_be_dropped = false;  // the server then keeps the value that it has
};

constexpr auto fixed_fields = std::to_array<FixedField>({
    {"CSIDriver", "/spec/attachRequired", "true"},
    {"CSIDriver", "/spec/volumeLifecycleModes"},
    {"ClusterRoleBinding", "/roleRef"},
    {"CustomResourceDefinition", "/spec/names/kind"},
    {"CustomResourceDefinition", "/spec/scope"},
    {"DaemonSet", "/spec/selector"},
    {"Deployment", "/spec/selector"},
    {"EndpointSlice", "/addressType"},
    {"IngressClass", "/spec/controller"},
    {"Job", "/spec/backoffLimitPerIndex"},
    {"Job", "/spec/completionMode", "NonIndexed"},
    {"Job", "/spec/completions", "1"},
    {"Job", "/spec/managedBy"},
    {"Job", "/spec/podFailurePolicy"},
    {"Job", "/spec/selector"},
    {"Job", "/spec/successPolicy"},
    {"Job", "/spec/template"},
    {"PersistentVolume", "/spec/csi"},
    {"PersistentVolume", "/spec/hostPath"},
    {"PersistentVolume", "/spec/local"},
    {"PersistentVolume", "/spec/nfs"},
    {"PersistentVolume", "/spec/volumeMode", "Filesystem"},
    {"PersistentVolumeClaim", "/spec/accessModes"},
    {"PersistentVolumeClaim", "/spec/dataSource"},
    {"PersistentVolumeClaim", "/spec/dataSourceRef"},
    {"PersistentVolumeClaim", "/spec/selector"},
    {"PersistentVolumeClaim", "/spec/storageClassName"},
    {"PersistentVolumeClaim", "/spec/volumeMode", "Filesystem"},
    {"PersistentVolumeClaim", "/spec/volumeName"},
    {"PriorityClass", "/preemptionPolicy", "PreemptLowerPriority"},
    {"PriorityClass", "/value"},
    {"ReplicaSet", "/spec/selector"},
    {"ResourceQuota", "/spec/scopes"},
    {"RoleBinding", "/roleRef"},
    {"RuntimeClass", "/handler"},
    {"Secret", "/type", "Opaque"},
    {"Service", "/spec/clusterIP", "", true},
    {"StatefulSet", "/spec/podManagementPolicy", "OrderedReady"},
    {"StatefulSet", "/spec/selector"},
    {"StatefulSet", "/spec/serviceName", ""},
    {"StatefulSet", "/spec/volumeClaimTemplates"},
    {"StorageClass", "/parameters"},
    {"StorageClass", "/provisioner"},
    {"StorageClass", "/reclaimPolicy", "Delete"},
    {"StorageClass", "/volumeBindingMode", "Immediate"},
});

bool is_at_or_under(std::string_view pointer, std::string_view root) {
  return pointer.starts_with(root) && (pointer.size() == root.size() || pointer[root.size()] == '/');
}

bool breaks(const FieldChange& change, const FixedField& field) {
  const auto is_implied = [&](const Value& value) {
    return value.is_plain() && (value.is_nil() || (field.implied && reveal_scalar(value) == *field.implied));
  };
  return !is_implied(change.after) || (!field.may_be_dropped && !is_implied(change.before));
}

bool changes_running_pod(std::string_view pointer) {
  constexpr std::array free_fields = {"/spec/activeDeadlineSeconds", "/spec/schedulingGates",
                                      "/spec/terminationGracePeriodSeconds", "/spec/tolerations"};
  return is_at_or_under(pointer, "/spec") && !pointer.ends_with("/image") &&
         std::ranges::none_of(free_fields, [&](const char* root) { return is_at_or_under(pointer, root); });
}

bool changes_sealed_data(const Value& before, std::string_view pointer) {
  const Value& sealed = before["immutable"];
  return sealed.is_bool() && sealed.boolean() &&
         (is_at_or_under(pointer, "/data") || is_at_or_under(pointer, "/binaryData") || pointer == "/immutable");
}

bool is_refused(std::string_view kind, const Value& before, const FieldChange& change) {
  const std::string pointer = pointer_of(change.path);
  if (kind == "Pod") return changes_running_pod(pointer);
  if ((kind == "ConfigMap" || kind == "Secret") && changes_sealed_data(before, pointer)) return true;
  return std::ranges::any_of(fixed_fields, [&](const FixedField& field) {
    return field.kind == kind && is_at_or_under(pointer, field.pointer) && breaks(change, field);
  });
}

}  // namespace

std::vector<std::string_view> fixed_fields_of(std::string_view kind) {
  std::vector<std::string_view> pointers;
  for (const FixedField& field : fixed_fields) {
    if (field.kind == kind) pointers.push_back(field.pointer);
  }
  return pointers;
}

void flag_immutable(const Value& before, std::span<FieldChange> changes) {
  const BuiltInKind* built_in = built_in_kind_of(before);
  if (built_in == nullptr) return;
  for (FieldChange& change : changes) change.immutable = is_refused(built_in->kind, before, change);
}

}  // namespace chartplan::manifest
