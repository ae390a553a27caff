#include "core/report/notable_fields.h"

#include <algorithm>
#include <array>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/list_items.h"

namespace chartplan::report {
namespace {

// An empty part matches anything.
struct NotableField {
  std::string_view key;
  std::string_view value = {};
  std::string_view parent = {};
  std::string_view in_kind = {};  // a part of the object's kind
};

constexpr auto notable = std::to_array<NotableField>({
    {.key = "image"},
    // Power over the node.
    {"privileged", "true"},
    {"allowPrivilegeEscalation", "true"},
    {"hostNetwork", "true"},
    {"hostPID", "true"},
    {"hostIPC", "true"},
    {"hostProcess", "true"},
    {"runAsUser", "0"},
    {"runAsNonRoot", "false"},
    {"procMount", "Unmasked"},
    {"type", "Unconfined", "seccompProfile"},
    {"type", "Unconfined", "appArmorProfile"},
    {.key = "hostPath"},
    {.key = "hostPort"},
    {.key = "sysctls"},
    {.key = "add", .parent = "capabilities"},
    // Ways in from outside.
    {"type", "LoadBalancer", "spec"},
    {"type", "NodePort", "spec"},
    {.key = "externalIPs"},
    {.key = "externalName"},
    {.key = "loadBalancerSourceRanges"},
    {.key = "rules", .parent = "spec", .in_kind = "Ingress"},
    {.key = "spec", .in_kind = "Route"},
    {.key = "spec", .in_kind = "Gateway"},
    // Rights in the cluster.
    {.key = "rules", .in_kind = "Role"},
    {.key = "aggregationRule"},
    {.key = "roleRef"},
    {.key = "subjects"},
    {.key = "rules", .parent = "webhooks"},
    {.key = "url", .parent = "clientConfig"},
    {.key = "conversion", .in_kind = "CustomResourceDefinition"},
    {.key = "spec", .in_kind = "APIService"},
    {.key = "spec", .in_kind = "Polic"},
    {"insecureSkipTLSVerify", "true"},
});

class NotableSearch {
 public:
  explicit NotableSearch(const Value& object) : kind_(display(manifest::field_of(object, "kind"))) {}

  std::vector<plan::FieldChange> run(const Value& object) && {
    visit(object, "", "");
    return std::move(found_);
  }

 private:
  bool is_notable(const Value& value, std::string_view key, std::string_view parent) const {
    if (path_.empty() || path_.back().index || value.is_nil()) return false;
    if (manifest::is_public_list(value) && value.list().empty()) return false;
    if (key.starts_with("pod-security.kubernetes.io/") || key.starts_with("rbac.authorization.k8s.io/")) return true;
    // A NetworkPolicy can only close what a first install would leave open.
    if (key == "spec" && kind_ == "NetworkPolicy") return false;
    return std::ranges::any_of(notable, [&](const NotableField& field) {
      return field.key == key && (field.parent.empty() || field.parent == parent) && contains(kind_, field.in_kind) &&
             (field.value.empty() || value.is_sensitive() || field.value == display(value));
    });
  }

  void visit(const Value& value, std::string_view key, std::string_view parent) {
    const Nesting nesting;
    const bool has_parts = manifest::is_public_map(value) || manifest::is_public_list(value);
    if (is_notable(value, key, parent) || (!has_parts && has_holes(value))) {
      found_.push_back({.edit = manifest::Edit::add, .path = path_, .after = redact(value)});
    } else if (manifest::is_public_list(value)) {
      constexpr std::array<std::string_view, 1> names = {"name"};
      for (std::size_t index = 0; index < value.items().size(); ++index) {
        visit_at(manifest::step_to_item(index, value.items()[index], names), value.items()[index], key, parent);
      }
    } else if (has_parts && key != "openAPIV3Schema") {
      for (const auto& [name, entry] : value.map()) {
        visit_at({.key = std::string(name.string())}, entry, name.string(), key);
      }
    }
  }

  void visit_at(manifest::Step step, const Value& value, std::string_view key, std::string_view parent) {
    path_.push_back(std::move(step));
    visit(value, key, parent);
    path_.pop_back();
  }

  std::string kind_;
  manifest::Path path_;
  std::vector<plan::FieldChange> found_;
};

}  // namespace

std::vector<plan::FieldChange> notable_fields(const Value& object) { return NotableSearch(object).run(object); }

bool is_bookkeeping_label(std::string_view key) {
  return key.starts_with("app.kubernetes.io/") || key == "helm.sh/chart" || key == "chart" || key == "heritage" ||
         key == "release";
}

}  // namespace chartplan::report
