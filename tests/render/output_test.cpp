// What a render gives besides Helm's bytes: marks, places, warnings and holes.
#include <gtest/gtest.h>

#include "core/render/listing.h"
#include "core/render/stage.h"
#include "tests/chart/charts.h"
#include "tests/support/errors.h"

namespace chartplan::render {
namespace {

using testing::error_of;

Inputs inputs_for(const testing::ChartFiles& files, std::string_view secret = "") {
  return {.chart = testing::chart_of(files),
          .values = Value::of_map({{"secret", mark_sensitive(secret)}}),
          .release = {"r"}};
}

Output output_of(const Inputs& inputs) {
  Draws draws;
  return render(inputs, draws);
}

TEST(Output, KeepsEachSecretMarkedInItsDocument) {
  const Inputs inputs =
      inputs_for({{"templates/a.yaml", "a: {{ .Values.secret }}\n---\nb: 1\n---\nc: x{{ .Values.secret }}y\n"},
                  {"templates/NOTES.txt", "use {{ .Values.secret }}"}},
                 "hunter2");
  const Output output = output_of(inputs);
  ASSERT_EQ(output.manifests.size(), 3U);
  EXPECT_EQ(display(output.manifests[0].text), "a: (sensitive)");
  EXPECT_TRUE(output.manifests[1].text.is_plain());
  EXPECT_EQ(display(output.manifests[2].object), "map[c:x(sensitive)y]");
  EXPECT_EQ(display(output.notes), "use (sensitive)");
  EXPECT_TRUE(listing(output, {}, *inputs.helm).ends_with("c: xhunter2y\n"));
}

TEST(Output, MasksWholeDocumentsIfASecretHoldsASeparator) {
  const Output output = output_of(inputs_for({{"templates/a.yaml", "a: {{ .Values.secret }}"}}, "1\n---\nhunter2: 2"));
  ASSERT_EQ(output.manifests.size(), 2U);
  for (const Document& manifest : output.manifests) {
    EXPECT_EQ(display(manifest.text), sensitive_label);
    EXPECT_EQ(display(manifest.object), sensitive_label);
  }
}

TEST(Output, AnErrorNamesTheTemplateAndTheRenderedLine) {
  const std::tuple<std::string, ErrorCode, int> cases[] = {
      {"a: 1\n---\n\nb: 2\nc: d: e\n", ErrorCode::yaml, 5},
      {"a: 1\n---\nmetadata: text\n", ErrorCode::manifest, 3},
  };
  for (const auto& fault : cases) {
    const Error error = error_of([&] { output_of(inputs_for({{"templates/a.yaml", std::get<0>(fault)}})); });
    EXPECT_EQ(error.code(), std::get<1>(fault));
    EXPECT_EQ(error.location().file, "demo/templates/a.yaml");
    EXPECT_EQ(error.location().line, std::get<2>(fault));
  }
}

TEST(Output, NoErrorRepeatsASecret) {
  for (const auto* secret : {"*hunter2", "!!int hunter2", "{hunter2: []}", "{{hunter2}}"}) {
    const Inputs inputs = inputs_for({{"templates/a.yaml", "metadata:\n  annotations: {{ .Values.secret }}"}}, secret);
    const Error error = error_of([&] { output_of(inputs); });
    EXPECT_FALSE(contains(error.what(), "hunter2")) << error.what();
  }
}

TEST(Output, WarnsOfWhatHelmDropsSilently) {
  Inputs inputs = inputs_for({{"values.yaml", "a: 1\n---\nb: 2\n"},
                              {"templates/a.yaml", "metadata: {annotations: {helm.sh/hook: pre-instal}}"}});
  inputs.helm = &helm_version(3);
  const Output output = output_of(inputs);
  ASSERT_EQ(output.warnings.size(), 2U);
  EXPECT_TRUE(contains(output.warnings[0].message, "only the first document"));
  EXPECT_TRUE(contains(output.warnings[1].message, "demo/templates/a.yaml"));
}

TEST(Output, ARenderLeavesTheChartAndTheValuesAsTheyWere) {
  Inputs inputs =
      inputs_for({{"values.yaml", "{own: {k: 1}, list: [{k: 1}]}"},
                  {"templates/a.yaml", R"(# {{ range list .Values.own .Values.given (first .Values.list) }})"
                                       R"({{ set . "k" (add1 .k) }}{{ end }})"}});
  inputs.values = Value::of_map({{"given", Value::of_map({{"k", Value::of_int(1)}})}});
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(display(output_of(inputs).manifests.at(0).text), "# map[k:2]map[k:2]map[k:2]");
  }
}

TEST(Stage, RefusesTheReleaseNamesThatHelmRefuses) {
  Inputs inputs = inputs_for({});
  for (const std::string& name :
       std::vector<std::string>{"", "A", "-a", "a-", "a..b", "a.-b", "a_b", std::string(54, 'a')}) {
    inputs.release.name = name;
    EXPECT_EQ(error_of([&] { prepare(inputs); }).code(), ErrorCode::invalid_request) << name;
  }
  inputs.release.name = "0.a-" + std::string(49, 'b');
  EXPECT_NO_THROW(prepare(inputs));
}

TEST(Stage, LeavesHolesForWhatAnUnknownClusterWillTell) {
  Inputs inputs =
      inputs_for({{"Chart.yaml", testing::chart_yaml("demo", "kubeVersion: '<1.20'")}, {"templates/a", ""}});
  inputs.capabilities.is_unknown = true;
  inputs.release.is_unknown = true;
  const Value dot = prepare(inputs).files.at(0).dot;
  EXPECT_EQ(sources_of(dot["Capabilities"]).size(), 2U);
  EXPECT_EQ(sources_of(dot["Release"]).at(0).kind, Source::Kind::cluster);

  inputs.capabilities.kube_version = "1.19.0";
  EXPECT_EQ(sources_of(prepare(inputs).files.at(0).dot["Capabilities"]).size(), 1U);
}

TEST(Stage, TakesADiscoveredClusterAtItsWord) {
  Inputs inputs =
      inputs_for({{"templates/a", "# {{ with .Capabilities }}{{ print .KubeVersion .APIVersions }}{{ end }}"}});
  inputs.capabilities = {
      .kube_version = "v1.30.2-eks", .api_versions = {"v1"}, .is_discovered = true, .kube_minor = "30+"};
  EXPECT_EQ(display(output_of(inputs).manifests.at(0).text), "# {v1.30.2-eks  1 30+} [v1]");
}

}  // namespace
}  // namespace chartplan::render
