// A frozen chart has the real Chart.yaml with the dependencies that are enabled, the defaults with those of the
// subcharts, and for each subchart a charts/N/ with its templates and documents/. The first subchart also holds the
// root's text and the crds/, and a chart with none gets one for that. With runs_helm, a template fails in any revision
// but the planned one. The archive has no times in it, so the same resolution gives the same bytes.
//
// Helm's record therefore has stand-ins for the templates, and no schema or lock. After a post-renderer, documents are
// in install order, and one whose `# Source:` line it dropped has two. If import-values sets a subchart's own condition
// to false, no dependencies are listed and each document has two such lines, since Helm would otherwise leave the
// subchart out.
#include "core/release/frozen_chart.h"

#include <gtest/gtest.h>

#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/release/documents.h"
#include "core/yaml/yaml.h"
#include "tests/support/helm.h"

namespace chartplan::release {
namespace {

std::string frozen_object(std::string_view name, std::string_view rest) {
  return concat("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ", name, '\n', rest);
}

// More than ten of one kind, so that an order by unpadded numbers would show.
Contents awkward_contents() {
  Contents contents{.notes = "{{ not a template }}"};
  contents.manifests.push_back({concat("demo/charts/db/charts/_inner/templates/", std::string(120, 'a'), ".yaml"),
                                frozen_object("a", "data: {x: '{{ fail \"no\" }} é'}")});
  contents.manifests.push_back({"post-renderer", frozen_object("b", "data: {}")});
  for (int i = 12; i > 0; --i)
    contents.manifests.push_back({"demo/templates/z.yaml", frozen_object(concat('n', i), "data: {}")});
  contents.hooks.push_back({"demo/templates/h.yaml", frozen_object("h", "  annotations: {helm.sh/hook: pre-install}")});
  contents.crds.push_back({"demo/crds/c.yaml", "kind: CustomResourceDefinition\nmetadata: {name: c}"});
  return contents;
}

FrozenChart frozen_sample(Layout layout, std::optional<ExpectedRevision> expected = {}) {
  chart::Metadata metadata;
  read_metadata(yaml::read("{apiVersion: v2, name: demo, version: 1.2.3, dependencies: [{name: db}]}"), metadata);
  return freeze({metadata, yaml::read("{size: 1}"), awkward_contents(), "{\"memory\": true}", expected}, layout);
}

class FrozenInHelm : public ::testing::TestWithParam<testing::Helm> {};

testing::Outcome rendered(testing::Helm helm, const FrozenChart& chart) {
  const testing::Scratch scratch;
  return testing::run_helm(helm, {"template", "web", scratch.write("frozen.tgz", chart.archive()), "--include-crds",
                                  "--set", "size=2,global.x=1,db.enabled=false"});
}

TEST_P(FrozenInHelm, RendersToItsContentsWhateverTheValues) {
  REQUIRE_HELM(GetParam());
  for (const Layout layout : {Layout::like_the_chart, Layout::flat}) {
    const auto outcome = rendered(GetParam(), frozen_sample(layout));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    std::vector<Document> documents = split_documents(outcome.out);
    for (Document& document : documents) document.text = std::string(trim_space(document.text));

    Contents expected = awkward_contents();
    EXPECT_EQ(documents.at(0).text, expected.crds.at(0).text);
    documents.erase(documents.begin());
    expected.manifests.push_back(expected.hooks.at(0));
    EXPECT_EQ(join_documents(documents), join_documents(expected.manifests));
    EXPECT_EQ(contains(outcome.out, "\n# Source: demo/templates/z.yaml\napiVersion") &&
                  contains(outcome.out, "---\n# Source: demo/templates/z.yaml"),
              layout == Layout::like_the_chart);
  }
}

TEST_P(FrozenInHelm, FailsInAnyRevisionButTheExpectedOne) {
  REQUIRE_HELM(GetParam());
  EXPECT_EQ(rendered(GetParam(), frozen_sample(Layout::like_the_chart, ExpectedRevision{})).status, 0);
  for (const ExpectedRevision other : {ExpectedRevision{true, 1}, ExpectedRevision{false, 2}}) {
    EXPECT_TRUE(contains(rendered(GetParam(), frozen_sample(Layout::like_the_chart, other)).err, unexpected_revision));
  }
}

TEST_P(FrozenInHelm, ReadsAValuesFileBackUnchanged) {
  REQUIRE_HELM(GetParam());
  const std::string text = "a\x7F\xC2\x85\xC2\x9B\xE2\x80\xA8\xEF\xBF\xBF \xF0\x9F\x98\x80 \t\"/\\ <x>\n";
  const std::string values = values_file(Value::of_map({{"x", Value(text).with_sensitive()}, {"on", "yes"}}));
  const auto outcome = testing::helm_template(
      GetParam(),
      {{"given.json", values}, {"templates/a.yaml", "hex: x{{ printf \"%x\" .Values.x }}-{{ .Values.on }}"}},
      {"--values", "given.json"});
  EXPECT_TRUE(contains(outcome.out, concat("hex: x", to_hex(text), "-yes"))) << outcome.out << outcome.err;
}

INSTANTIATE_TEST_SUITE_P(Helm, FrozenInHelm, ::testing::ValuesIn(testing::newest_helms()));

TEST(FrozenChart, PacksToTheSameBytesAndKeepsNoDocumentWhereHelmStoresIt) {
  const FrozenChart chart = frozen_sample(Layout::like_the_chart);
  EXPECT_EQ(chart.archive(), frozen_sample(Layout::like_the_chart).archive());
  StoredChart stored{.files = chart.files};
  std::erase_if(stored.files, [](const StoredFile& file) { return file.name.starts_with("charts/"); });
  for (const StoredFile& file : stored.files) EXPECT_FALSE(contains(file.data, "ConfigMap")) << file.name;
  EXPECT_EQ(frozen_memory(stored), "{\"memory\": true}");
  EXPECT_EQ(frozen_memory({}), std::nullopt);
}

TEST(Documents, AreSplitWhereHelmSplitsThemAndKeepTheirFirstSource) {
  const std::pair<const char*, std::vector<Document>> cases[] = {
      {"", {}},
      {"a: 1\r\n---\r\nb: |+\n  x\n\n", {{"", "a: 1\r"}, {"", "b: |+\n  x\n"}}},
      {"--- {a: 1}\n---\n\n---\nb: ' --- '", {{"", "{a: 1}"}, {"", "b: ' --- '"}}},
      {"---\n# Source: frozen\n# Source: real\na: 1\n", {{"real", "a: 1"}}},
      {"---\n# Source: real\n---\na: 1\n", {{"real", "a: 1"}}},
  };
  for (const auto& [stream, documents] : cases) {
    EXPECT_EQ(split_documents(stream), documents) << stream;
    EXPECT_EQ(split_documents(join_documents(documents)), documents) << stream;
  }
}

}  // namespace
}  // namespace chartplan::release
