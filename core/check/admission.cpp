#include "core/check/admission.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"

namespace chartplan::check {
namespace {

constexpr std::string_view admission_group = "admissionregistration.k8s.io";

bool has_any_of(const Value& list, std::initializer_list<std::string_view> wanted) {
  return std::ranges::any_of(list.items(),
                             [&](const Value& item) { return std::ranges::count(wanted, item.string_or()) > 0; });
}

bool covers(const Value& rules, std::string_view group, std::string_view plural) {
  return std::ranges::any_of(rules.items(), [&](const Value& rule) {
    return has_any_of(rule["operations"], {"*", "UPDATE"}) && has_any_of(rule["apiGroups"], {"*", group}) &&
           has_any_of(rule["resources"], {"*", "*/*", plural, concat(plural, "/*")});
  });
}

std::vector<Value> read_configurations(release::ClusterReads& cluster) {
  std::vector<Value> all;
  for (const char* kind : {"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration", "MutatingAdmissionPolicy",
                           "ValidatingAdmissionPolicy"}) {
    for (const char* version : {"/v1", "/v1beta1", "/v1alpha1"}) {
      const release::Address address{concat(admission_group, version), kind};
      if (cluster.cluster().discovery().find(address.api_version, kind) == nullptr) continue;
      std::ranges::copy(cluster.read(address)["items"].items(), std::back_inserter(all));
      break;
    }
  }
  return all;
}

}  // namespace

bool governs_admission(const manifest::ObjectKey& key) {
  constexpr std::array<std::string_view, 4> kinds{"LimitRange", "Namespace", "PodSecurityPolicy", "ResourceQuota"};
  // The engines that serve the commonest webhooks keep their policies in these.
  constexpr std::array<std::string_view, 4> groups{admission_group, "gatekeeper.sh", "kubewarden.io", "kyverno.io"};
  return std::ranges::count(kinds, key.kind) > 0 ||
         std::ranges::any_of(groups, [&](std::string_view group) { return key.group.ends_with(group); });
}

const std::optional<std::vector<Value>>& Admission::configurations() {
  if (std::exchange(has_read_, true)) return configurations_;
  if (!cluster_.has_cluster()) return configurations_;
  try {
    configurations_ = read_configurations(cluster_);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::forbidden) throw;
  }
  return configurations_;
}

bool Admission::may_see_update_of(const manifest::Object& object) {
  const release::Resource* resource = cluster_.cluster().discovery().find(
      manifest::reveal_string(object.identity.api_version), manifest::reveal_string(object.identity.kind));
  if (resource == nullptr || !object.key || !configurations()) return true;
  const auto sees = [&](const Value& rules) { return covers(rules, object.key->group, resource->plural); };
  return std::ranges::any_of(*configurations(), [&](const Value& configuration) {
    return sees(configuration["spec"]["matchConstraints"]["resourceRules"]) ||
           std::ranges::any_of(configuration["webhooks"].items(),
                               [&](const Value& webhook) { return sees(webhook["rules"]); });
  });
}

bool Admission::may_take_parameters(std::string_view message, const manifest::ObjectKey& key) {
  return configurations() && std::ranges::any_of(*configurations(), [&](const Value& policy) {
           return policy["spec"]["paramKind"]["kind"].string_or() == key.kind &&
                  contains(message, policy["metadata"]["name"].string_or());
         });
}

}  // namespace chartplan::check
