#include "core/render/documents.h"

#include <algorithm>
#include <array>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/search.h"
#include "core/base/strings.h"
#include "core/chart/fields.h"
#include "core/value/marks.h"

namespace chartplan::render {
namespace {

// Helm reads the head of a document whatever in it is secret. No error quotes what this gives.
const Value& reveal_field(const Value& object, std::string_view name) {
  return chart::field_of(object.revealed().value(), name);
}

constexpr auto install_order = std::to_array<std::string_view>({
    "PriorityClass",
    "Namespace",
    "NetworkPolicy",
    "ResourceQuota",
    "LimitRange",
    "PodSecurityPolicy",
    "PodDisruptionBudget",
    "ServiceAccount",
    "Secret",
    "SecretList",
    "ConfigMap",
    "StorageClass",
    "PersistentVolume",
    "PersistentVolumeClaim",
    "CustomResourceDefinition",
    "ClusterRole",
    "ClusterRoleList",
    "ClusterRoleBinding",
    "ClusterRoleBindingList",
    "Role",
    "RoleList",
    "RoleBinding",
    "RoleBindingList",
    "Service",
    "DaemonSet",
    "Pod",
    "ReplicationController",
    "ReplicaSet",
    "Deployment",
    "HorizontalPodAutoscaler",
    "StatefulSet",
    "Job",
    "CronJob",
    "IngressClass",
    "Ingress",
    "APIService",
    "MutatingWebhookConfiguration",
    "ValidatingWebhookConfiguration",
});

constexpr auto hook_events = std::to_array<std::string_view>({
    "pre-install",
    "post-install",
    "pre-delete",
    "post-delete",
    "pre-upgrade",
    "post-upgrade",
    "pre-rollback",
    "post-rollback",
});

// Around a separator, only these count as space.
constexpr std::string_view separator_space = " \t\n\f\r";

// Where the space around a separator goes with it, line breaks do too, so a second separator right below stays in the
// next document.
bool take_separator(std::string_view& text, const HelmVersion& helm) {
  if (!take_prefix(text, "---")) return false;
  if (!helm.keeps_space_before_separators) take_bytes(text, text.find_first_not_of(separator_space));
  return true;
}

// Takes a document and the separator after it.
std::string_view take_document(std::string_view& text, const HelmVersion& helm) {
  const std::size_t line_break = find_rare(text, "\n---");
  const std::string_view document =
      take_bytes(text, line_break == std::string_view::npos ? line_break : line_break + 1);
  if (!take_separator(text, helm) || helm.keeps_space_before_separators) return document;
  return document.substr(0, document.find_last_not_of(separator_space) + 1);
}

void expect_in_head(const Value& value, bool wants_map, std::string_view field) {
  const Kind kind = eventual_kind(value);
  if (value.is_nil() || value.is_unknown() ||
      (wants_map ? kind == Kind::map : kind != Kind::map && kind != Kind::list)) {
    return;
  }
  throw Error(ErrorCode::manifest,
              concat(field, " must be ", wants_map ? "a map" : "a string", ", not ", chart::describe_kind(value)));
}

}  // namespace

std::vector<std::string_view> split_documents(std::string_view text, const HelmVersion& helm) {
  constexpr std::size_t steps_per_document = 200;  // for all that a plan goes on to do with it
  text = helm.trims_documents ? trim_space(text) : trim_leading_space(text);
  take_separator(text, helm);
  std::vector<std::string_view> documents;
  while (!text.empty()) {
    spend_steps(steps_per_document);
    const std::string_view document = take_document(text, helm);
    const std::string_view trimmed = helm.trims_documents ? trim_space(document) : trim_leading_space(document);
    if (!(helm.trims_documents ? document : trimmed).empty()) documents.push_back(trimmed);
  }
  return documents;
}

void check_head(const Value& object) {
  expect_in_head(object, true, "a document");
  expect_in_head(reveal_field(object, "apiVersion"), false, "`apiVersion`");
  expect_in_head(reveal_field(object, "kind"), false, "`kind`");
  const Value& metadata = reveal_field(object, "metadata");
  expect_in_head(metadata, true, "`metadata`");
  expect_in_head(reveal_field(metadata, "name"), false, "`metadata.name`");
  const Value& annotations = reveal_field(metadata, "annotations");
  expect_in_head(annotations, true, "`metadata.annotations`");
  if (!annotations.is_map()) return;
  const bool hides_keys = object.is_sensitive() || metadata.is_sensitive() || annotations.is_sensitive() ||
                          annotations.revealed().map().has_secret_keys();
  for (const auto& [key, value] : annotations.revealed().map()) {
    if (value.is_map() || value.is_list()) {
      expect_in_head(value, false, hides_keys ? "an annotation" : concat("the annotation `", key.string(), '`'));
    }
  }
}

Role role_of(const Value& object) {
  const Value& annotations = reveal_field(reveal_field(object, "metadata"), "annotations");
  const Value* const hook = annotations.is_map() ? annotations.revealed().map().find("helm.sh/hook") : nullptr;
  if (hook == nullptr) return Role::manifest;
  const auto events = chart::scalar_text(reveal(*hook));
  if (!events) return Role::hook;
  Role role = Role::hook;
  for (const std::string_view written : split(*events, ",")) {
    const std::string event = ascii_lower(trim_space(written));
    if (event == "test" || event == "test-success") {
      role = Role::test_hook;
    } else if (std::ranges::count(hook_events, event) == 0) {
      return Role::dropped;
    }
  }
  return role;
}

std::string kind_of(const Value& object) {
  return chart::scalar_text(reveal(reveal_field(object, "kind"))).value_or("");
}

bool installs_before(std::string_view kind, std::string_view other_kind, const HelmVersion& helm) {
  const auto known = std::span(install_order).first(install_order.size() - (helm.orders_webhook_kinds ? 0 : 2));
  const auto rank = [&](std::string_view name) { return std::pair(std::ranges::find(known, name), name); };
  return rank(kind) < rank(other_kind);
}

}  // namespace chartplan::render
