// Executes one template with Helm's functions and no chart around it. For tests that link core/functions.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "core/functions/table.h"
#include "core/template/call_rule.h"
#include "core/template/execution.h"
#include "core/template/parser.h"

namespace chartplan::testing {

// Draws afresh, reads the real clock, and finds nothing in the cluster.
class BareHost final : public tmpl::Host {
 public:
  explicit BareHost(const HelmVersion& helm) : helm_(helm) {}

  const HelmVersion& helm() const override { return helm_; }
  const tmpl::FunctionTable& functions() const override { return functions::function_table(helm_); }
  std::shared_ptr<const tmpl::File> parse_text(const Value& source) override {
    return tmpl::parse("", source, functions());
  }
  Value draw(const tmpl::Call& call) override { return call.function.body(call); }
  Value clock() override {
    return tmpl::encode_instant({std::chrono::system_clock::to_time_t(std::chrono::system_clock::now())});
  }
  Value lookup(std::span<const Value> /*arguments*/) override { return Value::of_map(); }

 private:
  const HelmVersion& helm_;
};

// The template writes to a copy of `dot`. The result is a string of any kind.
inline Value evaluate_marked(std::string_view text, const Value& dot,
                             const HelmVersion& helm = default_helm_version()) {
  BareHost host(helm);
  tmpl::Library library;
  library.add(tmpl::parse("test.yaml", text, host.functions()));
  tmpl::Journal journal;
  return tmpl::erase_no_value(tmpl::Execution(library, host, journal).run("test.yaml", deep_copy(dot)));
}

inline std::string evaluate(std::string_view text, const Value& dot, const HelmVersion& helm = default_helm_version()) {
  return display(evaluate_marked(text, dot, helm));
}

}  // namespace chartplan::testing
