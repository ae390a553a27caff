#include "tests/fixture/release_fixture.h"

namespace chartplan::planner {
namespace {

using testing::codes_of;
using testing::config_map;

std::string warnings_of_an_upgrade(std::string_view action) {
  testing::ReleaseFixture release;
  release.cluster.serve("served.example/v1", "Widget");
  release.files["templates/a.yaml"] = config_map("own", concat("{a: \"", action, "\", b: \"{{ randAlpha 9 }}\"}"));
  release.apply();
  release.options.cluster_may_change = true;
  return codes_of(release.planned().warnings);
}

TEST(ClusterMayChange, WarnsOfWhatAnotherToolCanMakeTheChartRender) {
  for (const char* action : {
           R"({{ .Capabilities.APIVersions.Has `monitoring.example/v1` }})",
           R"({{ if .Capabilities.APIVersions.Has `gateway.networking.k8s.io/v1/HTTPRoute` }}x{{ end }})",
           R"({{ empty (lookup `v1` `Secret` `apps` `other`) }})",
           R"({{ len (lookup `v1` `ConfigMap` `apps` ``).items }})",
           R"({{ .Capabilities.KubeVersion.Minor }})",
           R"({{ semverCompare `>=1.35-0` .Capabilities.KubeVersion.Version }})",
       }) {
    EXPECT_EQ(warnings_of_an_upgrade(action), "depends_on_cluster") << action;
  }
}

TEST(ClusterMayChange, SaysNothingOfWhatItCannot) {
  for (const char* action : {
           R"({{ .Capabilities.APIVersions.Has `served.example/v1` }})",
           R"({{ .Capabilities.APIVersions.Has `policy/v1beta1` }})",
           R"({{ .Capabilities.APIVersions.Has `security.openshift.io/v1` }})",
           R"({{ if and (.Capabilities.APIVersions.Has `monitoring.example/v1`) .Values.off }}x{{ end }})",
           R"({{ $unused := lookup `v1` `Secret` `apps` `other` }})",
           R"({{ kindIs `map` (lookup `v1` `ConfigMap` `apps` `own`) }})",
           R"({{ semverCompare `>=1.21-0` .Capabilities.KubeVersion.Version }})",
       }) {
    EXPECT_EQ(warnings_of_an_upgrade(action), "") << action;
  }
}

}  // namespace
}  // namespace chartplan::planner
