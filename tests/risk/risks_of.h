// The risks between two sets of manifests.
#pragma once

#include <string>

#include "core/compare/manifests.h"
#include "tests/fixture/release_fixture.h"

namespace chartplan::testing {

// A line for each: the code, and then the message.
inline std::string lines_of(const Notices& risks) {
  std::vector<std::string> lines;
  for (const Notice& risk : risks) lines.push_back(concat(name_of(risk.code), ": ", risk.message));
  return join(lines, "\n");
}

inline std::string risks_between(const std::string& before, const std::string& after) {
  const manifest::IgnoreRules none(std::vector<manifest::IgnoreRule>{});
  return lines_of(compare::compare_manifests({"before", before}, {"after", after}, "apps", none).risks);
}

// One document. `rest` is the members after `metadata`, in YAML's flow style.
inline std::string object(std::string_view type, std::string_view name, std::string_view rest = "",
                          std::string_view metadata = "") {
  const std::size_t slash = type.rfind('/');
  return concat("---\n{apiVersion: ", type.substr(0, slash), ", kind: ", type.substr(slash + 1),
                ", metadata: {name: ", name, ", ", metadata, "}, ", rest, " }\n");
}

// A workload named web, with one container.
inline std::string workload(std::string_view kind, std::string_view container, std::string_view spec = "",
                            std::string_view pod = "") {
  return object(concat("apps/v1/", kind), "web",
                concat("spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: "
                       "{containers: [{name: app, ",
                       container, " }], ", pod, " } }, ", spec, " }"));
}

struct RiskCase {
  std::string before;
  std::string after;
  std::string risks;
};

inline void expect_risks(std::initializer_list<RiskCase> cases) {
  for (const auto& [before, after, risks] : cases) EXPECT_EQ(risks_between(before, after), risks) << before << after;
}

}  // namespace chartplan::testing
