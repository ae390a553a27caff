#include <gtest/gtest.h>

#include "tests/explore/exploring.h"

namespace chartplan::testing {
namespace {

TEST(Explore, ABlockScalarThatEndsADocumentHasTheLineBreakThatHelmInstalls) {
  for (const HelmVersion& helm : helm_versions()) {
    render::Inputs inputs =
        inputs_for({{"templates/a.yaml", "apiVersion: v1\nkind: ConfigMap\ndata:\n  a: |\n    text"}}, Value::of_map());
    inputs.helm = &helm;
    render::Draws draws;
    EXPECT_EQ(explore::explore(inputs, draws).objects.at(0).value["data"]["a"].string(), "text\n") << helm.version;
  }
}

}  // namespace
}  // namespace chartplan::testing
