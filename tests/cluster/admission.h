// Admission on the shared API server, for the ConfigMaps of one namespace. Each takes effect some time after it is set
// up, and lasts as long as its object.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/value/value.h"
#include "tests/support/process.h"

namespace chartplan::testing {

class Admission {
 public:
  explicit Admission(std::string namespace_name) : namespace_(std::move(namespace_name)) {}
  Admission(const Admission&) = delete;
  Admission& operator=(const Admission&) = delete;
  ~Admission();

  // tests/support/webhook.py says what these two do.
  void add_validating_webhook() { add_webhook("Validating", client_for("/validate")); }
  void add_mutating_webhook() { add_webhook("Mutating", client_for("/mutate")); }
  void add_webhook_at(std::string_view loopback_address);

  // A ValidatingAdmissionPolicy, with its binding, that denies what fails the CEL expression.
  void add_policy(std::string_view expression, std::string_view message);

 private:
  std::string client_for(std::string_view path);
  void add_webhook(std::string_view type, std::string_view client);
  void add(std::string_view kind, std::string_view plural, std::string_view body);
  std::string selector() const;

  std::string namespace_;
  Process webhook_{{.arguments = {"python3", "tests/support/webhook.py"}}};
  std::vector<std::string> paths_;
};

}  // namespace chartplan::testing
