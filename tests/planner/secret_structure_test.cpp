// A secret can be any part of an object, a whole map or list too. In a build with assertions, this also shows that
// nothing on the way reads one by accident.
//
// Whether a secret is YAML structure and not a scalar can show, since the collection around it is then masked whole.
#include <algorithm>

#include "core/plan/names.h"
#include "core/value/pointer.h"
#include "core/yaml/yaml.h"
#include "tests/fixture/release_fixture.h"

namespace chartplan::testing {
namespace {

// The word `hunter` stands in content, never in a name.
constexpr std::string_view sample_objects = R"(
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: apps, labels: {a: hunter1}, annotations: {helm.sh/resource-policy: keep}}
  spec:
    replicas: 2
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}, annotations: {a: hunter1}}
      spec:
        containers:
          - {name: c, image: hunter1, args: [hunter1], ports: [{containerPort: 80}], resources: {limits: {cpu: 1}}}
- {apiVersion: v1, kind: Secret, metadata: {name: web}, immutable: false, data: {a: YQ==}, stringData: {b: hunter1}}
- {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80, targetPort: hunter1}]}}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: things.example.com, labels: {a: hunter1}}
  spec: {group: example.com, scope: Cluster, names: {kind: Thing, plural: things}, versions: [{name: v1, served: true}]}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: web, annotations: {helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-weight: "1", a: hunter1}}
- {apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {a: hunter1}}]}
)";

void add_pointers(const Value& value, const std::string& pointer, std::vector<std::string>& all) {
  all.push_back(pointer);
  const auto add_child = [&](std::string_view key, const Value& child) {
    std::string longer = pointer;
    append_to_pointer(longer, key);
    add_pointers(child, longer, all);
  };
  for (std::size_t at = 0; at < value.items().size(); ++at) add_child(std::to_string(at), value.items()[at]);
  if (!value.is_map()) return;
  for (const auto& [key, child] : value.map()) add_child(key.string(), child);
}

// Installs the object, changes it and uninstalls it, with the part at `pointer` from a value. Gives the actions.
std::string actions_in_life_of(const Value& object, const std::string& pointer, bool is_marked, bool has_cluster) {
  const std::string part = yaml::write_json(*find_pointer(object, pointer));
  const std::string rest = yaml::write_json(rewrite(object, {pointer}, [](auto&, auto&) { return Value("PART"); }));
  ReleaseFixture release;
  if (!has_cluster) release.options.against = planner::Offline{};
  std::string actions;
  for (const std::string_view step : {"1", "1", "2", "uninstall"}) {
    release.options.uninstall = step == "uninstall";
    release.files["templates/a.yaml"] = replace_all(rest, R"("PART")", " {{ .Values.part }} ");
    release.set("part", Value(replace_all(part, "hunter1", concat("hunter", step))).sensitive_if(is_marked));
    const plan::Plan plan = release.planned();
    for (const plan::Change& change : plan.changes) append(actions, plan::spelling_of(change.action), ' ');
    append(actions, plan.hooks.size(), '\n');
    if (is_marked) {
      EXPECT_LACKS(all_output(plan), contains(rest, "hunter") ? "hunter2" : "hunter");
    }
    if (!release.options.uninstall) release.apply(plan);
  }
  return actions;
}

TEST(SecretStructure, AnyPartOfAnObjectCanBeASecret) {
  const Value objects = yaml::read(sample_objects);
  for (const Value& object : objects.list()) {
    std::vector<std::string> pointers;
    add_pointers(object, "", pointers);
    for (const std::string& pointer : pointers) {
      for (const bool has_cluster : {true, false}) {
        SCOPED_TRACE(concat(object["kind"].string(), ' ', pointer, has_cluster ? "" : ", offline"));
        EXPECT_NO_THROW(EXPECT_EQ(actions_in_life_of(object, pointer, true, has_cluster),
                                  actions_in_life_of(object, pointer, false, has_cluster)));
      }
    }
  }
}

}  // namespace
}  // namespace chartplan::testing
