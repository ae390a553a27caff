#include "tests/cluster/admission.h"

#include <stdexcept>

#include "core/base/strings.h"
#include "core/yaml/yaml.h"
#include "tests/cluster/api_server.h"

namespace chartplan::testing {
namespace {

constexpr std::string_view config_map_writes =
    "[{apiGroups: [''], apiVersions: [v1], resources: [configmaps], operations: [CREATE, UPDATE]}]";

}  // namespace

Admission::~Admission() {
  for (const std::string& path : paths_) ApiServer::shared().remove(path);
}

void Admission::add_webhook_at(std::string_view loopback_address) {
  add_webhook("Validating", concat("{url: 'https://", loopback_address, "'}"));
}

void Admission::add_policy(std::string_view expression, std::string_view message) {
  add("ValidatingAdmissionPolicy", "validatingadmissionpolicies",
      concat("spec: {matchConstraints: {resourceRules: ", config_map_writes, ", ", selector(),
             "}, validations: [{expression: ", yaml::write_json(expression), ", message: ", message, "}]}"));
  add("ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings",
      concat("spec: {policyName: ", namespace_, ", validationActions: [Deny]}"));
}

std::string Admission::client_for(std::string_view path) {
  if (!eventually([&] { return webhook_.out().ends_with('\n'); })) throw std::runtime_error(webhook_.err());
  const Value served = yaml::read_json(webhook_.out());
  return concat("{url: '", served["url"].string(), path, "', caBundle: ", served["caBundle"].string(), '}');
}

void Admission::add_webhook(std::string_view type, std::string_view client) {
  add(concat(type, "WebhookConfiguration"), concat(ascii_lower(type), "webhookconfigurations"),
      concat("webhooks: [{name: hook.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: ",
             client, ", rules: ", config_map_writes, ", ", selector(), "}]"));
}

void Admission::add(std::string_view kind, std::string_view plural, std::string_view body) {
  paths_.push_back(concat("/apis/admissionregistration.k8s.io/v1/", plural, '/', namespace_));
  ApiServer::shared().apply(paths_.back(), concat("{apiVersion: admissionregistration.k8s.io/v1, kind: ", kind,
                                                  ", metadata: {name: ", namespace_, "}, ", body, '}'));
}

std::string Admission::selector() const {
  return concat("namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ", namespace_, "}}");
}

}  // namespace chartplan::testing
