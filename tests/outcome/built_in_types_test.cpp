// The tables of built-in types and APIs against what a real server publishes.
#include <gtest/gtest.h>

#include <set>

#include "core/base/strings.h"
#include "core/manifest/kinds.h"
#include "core/manifest/served_apis.h"
#include "core/outcome/objects.h"
#include "core/yaml/yaml.h"
#include "tests/cluster/api_server.h"
#include "tests/outcome/random_object.h"
#include "tests/support/helm.h"

namespace chartplan::outcome {
namespace {

using manifest::Schema;

class OpenApi {
 public:
  explicit OpenApi(std::string_view api_version) {
    testing::ApiServer& server = testing::ApiServer::shared();
    const std::string path = concat("/openapi/v3/", contains(api_version, "/") ? "apis/" : "api/", api_version);
    types_ = yaml::read_json(server.send(server.request(path)).body)["components"]["schemas"];
  }

  // How many kinds there were.
  int check_kinds() {
    int count = 0;
    for (const auto& [name, type] : entries_of(types_)) {
      for (const Value& kind : type["x-kubernetes-group-version-kind"].items()) {
        const manifest::BuiltInKind* built_in = manifest::find_built_in(kind["group"].string(), kind["kind"].string());
        if (built_in == nullptr) continue;
        const Value object =
            Value::of_map({{"apiVersion", built_in->group.empty() ? "v1" : concat(built_in->group, "/v1")},
                           {"kind", built_in->kind}});
        check(type, manifest::schema_of(object), std::string(built_in->kind));
        ++count;
      }
    }
    return count;
  }

 private:
  const Value& resolved(const Value& use) const {
    const Value& reference = use["allOf"].is_list() ? use["allOf"].items()[0]["$ref"] : use["$ref"];
    return reference.is_nil() ? use : types_[split(reference.string(), "/").back()];
  }

  static std::string_view name_of(Schema::Shape shape) {
    constexpr std::array names = {"", "string", "integer", "boolean", "", "array", "object"};
    return names.at(static_cast<std::size_t>(shape));
  }

  void check(const Value& use, const Schema& schema, const std::string& field) {
    const Value& type = resolved(use);
    EXPECT_NE(schema.type, Schema::Type::undeclared) << field;
    if (schema.shape == Schema::Shape::any) return;
    EXPECT_EQ(name_of(schema.shape), type["type"].string_or()) << field;
    const std::string_view strategy = use["x-kubernetes-patch-strategy"].string_or();
    if (schema.shape == Schema::Shape::list) return check_list(use, schema, field);
    if (schema.shape != Schema::Shape::map) return;
    EXPECT_EQ(schema.is_atomic,
              use["x-kubernetes-map-type"].string_or(type["x-kubernetes-map-type"].string_or()) == "atomic")
        << field;
    if (!field.ends_with("[]")) {
      EXPECT_EQ(schema.patch == Schema::Patch::retain_keys, strategy == "retainKeys") << field;
    }
    if (schema.type == Schema::Type::dictionary)
      return check(type["additionalProperties"], schema.item(), field + ".*");
    if (!seen_.insert({&type, &schema}).second) return;
    for (const auto& [name, property] : entries_of(type["properties"])) {
      check(property, schema.field(name.string()), concat(field, '.', name.string()));
    }
  }

  void check_list(const Value& use, const Schema& schema, const std::string& field) {
    const std::string_view strategy = use["x-kubernetes-patch-strategy"].string_or();
    EXPECT_EQ(schema.is_merged(), use["x-kubernetes-list-type"].string_or("atomic") != "atomic") << field;
    EXPECT_EQ(schema.is_merged() && schema.patch == Schema::Patch::merge, contains(strategy, "merge")) << field;
    EXPECT_EQ(schema.item().patch == Schema::Patch::retain_keys, contains(strategy, "retainKeys")) << field;
    if (schema.is_merged()) {
      std::vector<std::string_view> keys;
      for (const Value& key : use["x-kubernetes-list-map-keys"].items()) keys.push_back(key.string());
      EXPECT_EQ(join(schema.key_names(), " "), join(keys, " ")) << field;
    }
    check(use["items"], schema.item(), field + "[]");
  }

  Value types_;
  std::set<std::pair<const Value*, const Schema*>> seen_;
};

TEST(BuiltInTypes, HaveTheServersFieldsAndMergeAsItDoes) {
  REQUIRE_TOOL("kubernetes/bin/kube-apiserver");
  for (const char* api_version :
       {"v1", "apps/v1", "batch/v1", "autoscaling/v1", "autoscaling/v2", "policy/v1", "networking.k8s.io/v1",
        "rbac.authorization.k8s.io/v1", "storage.k8s.io/v1", "scheduling.k8s.io/v1", "node.k8s.io/v1",
        "admissionregistration.k8s.io/v1", "apiextensions.k8s.io/v1"}) {
    EXPECT_GT(OpenApi(api_version).check_kinds(), 0) << api_version;
  }
}

TEST(ServedApis, NothingThatTheServerServesIsSaidNotToBe) {
  REQUIRE_TOOL("kubernetes/bin/kube-apiserver");
  const release::Discovery& served = testing::cluster_with_widgets().discovery();
  for (const auto& [api_version, kinds] : served.resources) {
    for (const auto& [kind, resource] : kinds)
      EXPECT_FALSE(manifest::why_unserved(api_version, kind, served.minor_number())) << api_version << ' ' << kind;
  }
}

TEST(ServedApis, AnApiIsServedFromItsFirstMinorUntilItIsRemoved) {
  EXPECT_FALSE(manifest::why_unserved("batch/v1beta1", "CronJob", 24));
  EXPECT_EQ(manifest::why_unserved("batch/v1beta1", "CronJob", 25).value().replacement, "batch/v1");
  EXPECT_EQ(manifest::why_unserved("batch/v1", "CronJob", 20).value().first_minor, 21);
  EXPECT_FALSE(manifest::why_unserved("batch/v1", "Job", 20));
  EXPECT_EQ(manifest::why_unserved("policy/v1beta1", "PodSecurityPolicy", 30).value().replacement, "");
}

}  // namespace
}  // namespace chartplan::outcome
