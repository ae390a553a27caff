#include "core/manifest/canonical.h"

#include <gtest/gtest.h>

#include "core/manifest/identity.h"
#include "core/manifest/path.h"
#include "core/manifest/quantity.h"
#include "core/value/pointer.h"
#include "core/value/redacted.h"
#include "tests/manifest/marked_yaml.h"
#include "tests/support/errors.h"

namespace chartplan::testing {
namespace {

using manifest::identity_of;

std::string shown_at(const Value& object, std::string_view pointer) {
  const Value* found = find_pointer(object, pointer);
  return found != nullptr ? display(*found) : "absent";
}

TEST(Quantity, IsSpelledAsTheServerSpellsIt) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases = {
      {"1000m", "1"},      {"0.5", "500m"},        {".1", "100m"},
      {"1000", "1k"},      {"1500", "1500"},       {"1024Mi", "1Gi"},
      {"1.5Gi", "1536Mi"}, {"0.5Ki", "512"},       {"1.1Gi", "1181116006400m"},
      {"2048", "2048"},    {"0Gi", "0"},           {"-0", "0"},
      {"+5M", "5M"},       {"-1500m", "-1500m"},   {"12e6", "12e6"},
      {"1E+4", "10e3"},    {"1e0", "1"},           {"1E", "1E"},
      {"1000E", "1000E"},  {"0.0001", "100u"},     {"0.1n", "1n"},
      {"999.9n", "1u"},    {"1e-99", "1e-9"},      {"007", "7"},
      {"", "invalid"},     {"Gi", "invalid"},      {"1GB", "invalid"},
      {"1e", "invalid"},   {"1e99999", "invalid"}, {"1.2.3", "invalid"},
      {"1 Gi", "invalid"}};
  for (const auto& [text, expected] : cases) {
    const auto quantity = manifest::Quantity::parse(text);
    EXPECT_EQ(quantity ? quantity->text() : "invalid", expected) << text;
  }
}

TEST(Canonical, SettlesWhatKubernetesDoesNotTellApart) {
  struct Case {
    std::string_view type;
    std::string body;
    std::string_view pointer;
    std::string_view shown;
  };
  constexpr std::string_view limits = "/spec/template/spec/containers/0/resources/limits";
  const std::vector<Case> cases = {
      {deployment, in_container("resources: {limits: {cpu: 1000m, memory: 1e9}}"), limits, "map[cpu:1 memory:1G]"},
      {deployment, in_container("resources: {limits: {cpu: lots}}"), limits, "map[cpu:lots]"},
      {deployment, in_container("resources: {limits: {cpu: '<<1000>>m'}}"), limits, "map[cpu:(sensitive)m]"},
      {"v1 PersistentVolumeClaim", "spec: {resources: {requests: {storage: 1024Mi}}}",
       "/spec/resources/requests/storage", "1Gi"},
      {config_map_type, "data: {cpu: 1000m}", "/data/cpu", "1000m"},
      {widget_type, "spec: {resources: {limits: {cpu: 1000m}}}", "/spec/resources/limits/cpu", "1000m"},
      {config_map_type, "data: {a: null, b: c}", "/data", "map[b:c]"},
      {widget_type, "spec: {a: null}", "/spec", "map[a:<nil>]"},
      {widget_type, "metadata: {labels: null}", "/metadata/labels", "absent"},
      {config_map_type, "metadata: {namespace: ''}", "/metadata/namespace", "apps"},
      {config_map_type, "metadata: {namespace: other}", "/metadata/namespace", "other"},
      {config_map_type, "metadata: {namespace: '<<>>'}", "/metadata/namespace", "(sensitive)"},
      {widget_type, "", "/metadata/namespace", "apps"},
      {"rbac.authorization.k8s.io/v1 ClusterRole", "metadata: {namespace: apps}", "/metadata/namespace", "absent"},
      {"'%%version%%' ClusterRole", "", "/metadata/namespace", "absent"},
      {"example.com/v1 ClusterRole", "", "/metadata/namespace", "apps"},
      {secret, "stringData: {a: b}", "/stringData", "absent"},
      {secret, "stringData: {a: b}, data: {c: ZA==}", "/data", "map[a:(sensitive) c:(sensitive)]"},
      {secret, "stringData: {a: 'x%%key%%'}", "/data/a", "(known after apply)"},
      {secret, "stringData: '%%all%%', data: {c: ZA==}", "/data", "(known after apply)"},
      {"v1 '%%kind%%'", "stringData: {a: b}", "/stringData/a", "(sensitive)"},
      {"example.com/v1 Secret", "data: {a: b}", "/data/a", "b"},
      {deployment, in_container("env: [{name: b}, {name: a}]"), "/spec/template/spec/containers/0/env/0/name", "b"},
  };
  for (const Case& c : cases) EXPECT_EQ(shown_at(object_of(c.type, c.body), c.pointer), c.shown) << c.body;
}

TEST(Canonical, StringDataOverridesDataAndAnUnknownEntryStaysSensitive) {
  const Value object = object_of(secret, "data: {a: b2xk}, stringData: {a: new, b: '%%key%%'}");
  EXPECT_EQ(object["data"]["a"].revealed().string(), "bmV3");
  EXPECT_TRUE(has_secrets(object["data"]["b"]));
  EXPECT_EQ(sources_of(object["data"]["b"]).at(0).name, "key");
}

TEST(Canonical, AnUnknownKindMayHaveNoNamespace) {
  const Value object =
      manifest::canonical(marked_yaml("{apiVersion: v1, kind: '%%kind%%', metadata: {name: x}}"), "apps", {});
  EXPECT_TRUE(object["metadata"]["namespace"].is_unknown());
}

TEST(Canonical, LeavesItsInputAlone) {
  constexpr std::string_view text = "{apiVersion: v1, kind: Secret, metadata: {name: x, a: null}, stringData: {a: b}}";
  const Value input = marked_yaml(text);
  manifest::canonical(input, "apps", {});
  EXPECT_TRUE(identical(input, marked_yaml(text)));
}

TEST(Canonical, ALiveSecretLosesTheAnnotationThatRepeatsItsData) {
  const Value live = manifest::canonical_live(marked_yaml(R"({apiVersion: v1, kind: Secret, data: {a: aHVudGVyMg==},
      metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: hunter2, b: c}}})"));
  EXPECT_EQ(display(live), "map[apiVersion:v1 data:map[a:(sensitive)] kind:Secret metadata:map[annotations:map[b:c]]]");
}

TEST(Canonical, SortsOnlyListsWhoseOrderMeansNothing) {
  const auto sorted = [](std::string_view pod) {
    return shown_at(manifest::sort_merged_lists(object_of(deployment, in_pod(pod))), "/spec/template/spec");
  };
  EXPECT_EQ(sorted("volumes: [{name: b}, {name: a}]"), "map[volumes:[map[name:a] map[name:b]]]");
  EXPECT_EQ(sorted("initContainers: [{name: b}, {name: a}]"), "map[initContainers:[map[name:b] map[name:a]]]");
  EXPECT_EQ(sorted("volumes: [{name: b}, {name: '<<a>>'}]"), "map[volumes:[map[name:b] map[name:(sensitive)]]]");
}

TEST(ObjectsIn, ExpandsListsAndSkipsEmptyDocuments) {
  const auto count = [](std::string_view text) { return manifest::objects_in(marked_yaml(text)).size(); };
  EXPECT_EQ(count("# only a comment"), 0);
  EXPECT_EQ(count("{apiVersion: v1, kind: List, items: null}"), 0);
  EXPECT_EQ(
      count("{kind: List, items: [{apiVersion: v1, kind: A}, {kind: BList, items: [{apiVersion: v1, kind: B}]}]}"), 2);
  EXPECT_EQ(count("{apiVersion: example.com/v1, kind: AllowList, spec: {}}"), 1);
}

TEST(ObjectsIn, NamesWhatADocumentLacks) {
  const auto refusal = [](std::string_view text) { return error_of([&] { manifest::objects_in(marked_yaml(text)); }); };
  const Error error = refusal("{kind: Secret, metadata: {name: '<<hunter2>>'}}");
  EXPECT_EQ(error.code(), ErrorCode::manifest);
  EXPECT_EQ(error.message(), "a document is not a Kubernetes object: it has no apiVersion");
  EXPECT_EQ(error.location().object, "Secret (sensitive)");
  EXPECT_EQ(refusal("[a]").code(), ErrorCode::manifest);
}

TEST(Scopes, ComeFromDefinitionsAndFromDiscovery) {
  manifest::Scopes scopes;
  EXPECT_EQ(scopes.is_namespaced("example.com", "Widget"), std::nullopt);
  scopes.add_definition(marked_yaml(
      "{kind: CustomResourceDefinition, spec: {group: example.com, scope: Cluster, names: {kind: Widget}}}"));
  EXPECT_EQ(scopes.is_namespaced("example.com", "Widget"), false);
  scopes.add("example.com", "Widget", true);
  EXPECT_EQ(scopes.is_namespaced("example.com", "Widget"), true);
  EXPECT_EQ(scopes.is_namespaced("", "Namespace"), false);
}

TEST(Identity, IgnoresTheVersionAndMatchesSecretsByContent) {
  const auto key = [](std::string_view type, std::string_view body) {
    return key_of(identity_of(object_of(type, body)));
  };
  EXPECT_EQ(key("autoscaling/v1 HorizontalPodAutoscaler", ""), key("autoscaling/v2 HorizontalPodAutoscaler", ""));
  EXPECT_EQ(key(secret, "metadata: {name: 'a<<b>>'}"), key(secret, "metadata: {name: ab}"));
  EXPECT_NE(key(secret, ""), key(config_map_type, ""));
  EXPECT_EQ(key(secret, "metadata: {name: 'a%%b%%'}"), std::nullopt);
  EXPECT_EQ(key(secret, "metadata: '%%all%%'"), std::nullopt);
}

TEST(Identity, AnUnknownNameMayBeAnyThatFitsItsKnownEnds) {
  const auto named = [](std::string_view name) {
    return identity_of(object_of(secret, concat("metadata: {name: '", name, "'}")));
  };
  EXPECT_TRUE(may_be_same(named("demo-%%n%%-tls"), named("demo-web-tls")));
  EXPECT_TRUE(may_be_same(named("demo-%%n%%"), named("%%m%%-tls")));
  EXPECT_FALSE(may_be_same(named("demo-%%n%%-tls"), named("demo-web")));
  EXPECT_FALSE(may_be_same(named("%%n%%"), identity_of(object_of(config_map_type, ""))));
  EXPECT_EQ(describe(named("demo-<<s>>-%%n%%")), "Secret apps/demo-(sensitive)-(known after apply)");
}

TEST(Pointers, EscapeKeysAndFindOutermostMarks) {
  const Value object = marked_yaml("{a/b: {'~': [x, 'u:<<p>>']}, c: '%%n%%', d: '<<p>>'}");
  std::vector<std::string> found;
  for (const auto& field : marked_fields(object)) found.push_back(field.pointer);
  EXPECT_EQ(join(found, " "), "/a~1b/~0/1 /c /d");
  EXPECT_EQ(shown_at(object, "/a~1b/~0/0"), "x");
  EXPECT_EQ(shown_at(object, "/a~1b/~0/2"), "absent");
  EXPECT_EQ(yaml::write_json(redact(object).plain()),
            R"json({"a/b":{"~":["x","u:(sensitive)"]},"c":null,"d":null})json");
  for (const std::string_view bad : {"spec.replicas", "/a~", "/a~2"}) {
    EXPECT_EQ(error_of([&] { split_pointer(bad); }).code(), ErrorCode::invalid_request) << bad;
  }
}

}  // namespace
}  // namespace chartplan::testing
