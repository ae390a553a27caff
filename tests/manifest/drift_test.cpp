// None of these is drift:
// - a zero value or an empty collection that the server omits or replaces by a default (clusterIP: "", nodePort: 0);
// - a quantity that is respelled or rounded, base64 without its line breaks, "80" for 80, or 1h0m0s for a duration;
// - a field that the server dropped: one that a pod, a container, a probe or a security context does not have, or any
//   that is missing from a `spec` which has not changed since Helm created it. Elsewhere, a misspelt field that a patch
//   lost is false drift;
// - the order of a merged list, and the earlier of two items with one key;
// - `status`, the rules of an aggregated ClusterRole, and Helm's ownership label and annotations;
// - a difference in a field that managedFields still gives to Helm alone, such as an image that a webhook rewrote;
// - a Job that has ttlSecondsAfterFinished and is gone.
//
// Keys that are added to a part that is owned whole, such as a selector or a Role's rule, are drift in a built-in kind.
// In a custom resource they may be defaults, and show only as a conflict. A key that is added to an item of a list that
// is replaced whole is removed by either kind of apply. A patch removes an added item of a merged list only if the
// chart drops the whole list, and one of a custom resource's list only if the chart changes that list. An alternative
// that was swapped in, such as valueFrom for value, stays and fails the apply, but a patch removes a volume's.
#include "core/manifest/drift.h"

#include <gtest/gtest.h>

#include "tests/manifest/marked_yaml.h"

namespace chartplan::testing {
namespace {

struct DriftCase {
  std::string_view type;
  std::string applied;
  std::string live;
  std::string_view summary;
  std::optional<std::string> desired;  // as applied, unless it is given
};

DriftCase container_drift(std::string_view applied, std::string_view live, std::string_view summary) {
  return {deployment, in_container(applied), in_container(live), summary};
}

// The managedFields of a live object, from the field sets of Helm and of someone else.
std::string owned(std::string_view by_helm, std::string_view by_other = "") {
  return concat("metadata: {managedFields: [{manager: helm, fieldsV1: {", by_helm, "}}, {manager: other, fieldsV1: {",
                by_other, "}}]}, ");
}

std::string container_fields(std::string_view fields) {
  return concat(R"('f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"c"}': {)", fields, "}}}}}");
}

void expect_drift(const std::vector<DriftCase>& cases, const manifest::Applier& applier = {}) {
  for (const DriftCase& c : cases) {
    std::vector<std::string> found;
    for (const auto& drift : find_drift(object_of(c.type, c.applied), object_of(c.type, c.desired.value_or(c.applied)),
                                        manifest::canonical_live(reveal(object_of(c.type, c.live))), applier)) {
      found.push_back(summary_of(drift.field) + (drift.clashes ? " (clashes)" : (drift.reverted ? "" : " (stays)")));
    }
    EXPECT_EQ(join(found, "; "), c.summary) << c.applied << "\n" << c.live;
  }
}

TEST(Drift, IsNotWhatTheServerMakesOfAnObject) {
  expect_drift({
      container_drift("image: a", "image: a, imagePullPolicy: Always, resources: {}", ""),
      container_drift("resources: {limits: {cpu: 1000m, memory: 0.0001}}",
                      "resources: {limits: {cpu: '1', memory: 1m}}", ""),
      container_drift("tty: false, args: [], env: [{name: A, value: ''}], securityContext: {}", "env: [{name: A}]", ""),
      container_drift("imagePullPolicy: '', livenessProbe: {timeoutSeconds: 0, initialDelaySeconds: 0}",
                      "imagePullPolicy: Always, livenessProbe: {timeoutSeconds: 1}", ""),
      container_drift("ports: [{containerPort: 80}]", "ports: [{containerPort: 80, protocol: TCP}]", ""),
      container_drift("env: [{name: A, value: a}, {name: A, value: b}]", "env: [{name: A, value: b}]", ""),
      container_drift("env: [{name: A}, {name: B}]", "env: [{name: B}, {name: A}]", ""),
      {service, "spec: {clusterIP: '', ports: [{port: 80, nodePort: 0, targetPort: '80'}]}",
       "spec: {clusterIP: 10.0.0.1, ports: [{port: 80, nodePort: 30001, targetPort: 80, protocol: TCP}]}", ""},
      {secret, "stringData: {a: b, c: ''}", "data: {a: Yg==, c: ''}, type: Opaque", ""},
      {config_map_type, "metadata: {labels: {app.kubernetes.io/managed-by: Tiller}, generation: 1}",
       "metadata: {labels: {app.kubernetes.io/managed-by: Helm}, annotations: {meta.helm.sh/release-name: r}}", ""},
      {widget_type, "spec: {renew: 1h30m, a: null}, status: {ready: false}",
       "spec: {renew: 1h30m0s, a: b}, status: {ready: true}", ""},
      {"rbac.authorization.k8s.io/v1 ClusterRole", "aggregationRule: {}, rules: []",
       "aggregationRule: {}, rules: [{verbs: [get]}]", ""},
      {"rbac.authorization.k8s.io/v1 RoleBinding", "subjects: [{kind: User, name: u, apiGroup: ''}]",
       "subjects: [{kind: User, name: u, apiGroup: rbac.authorization.k8s.io}]", ""},
  });
}

TEST(Drift, IsNotAFieldThatTheChartDoesNotSet) {
  constexpr std::string_view webhooks = "admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration";
  expect_drift({
      {webhooks, "webhooks: [{name: w, clientConfig: {}}]", "webhooks: [{name: w, clientConfig: {caBundle: Y2E=}}]",
       ""},
      {webhooks, "webhooks: [{name: w, clientConfig: {caBundle: ''}}]",
       "webhooks: [{name: w, clientConfig: {caBundle: Y2E=}}]", ""},
      {deployment, "spec: {paused: false}", "spec: {replicas: 7}", ""},
      {config_map_type, "data: {a: b}", "data: {a: b, c: d}, metadata: {finalizers: [f]}", ""},
  });
}

TEST(Drift, IsNotAFieldThatTheServerNeverStored) {
  const auto at_generation = [](int generation) {
    return concat("spec: {a: b}, metadata: {generation: ", generation,
                  ", managedFields: [{manager: helm, fieldsV1: {'f:spec': {'f:a': {}}}}]}");
  };
  expect_drift({
      container_drift("securityContext: {fsGroup: 1}, livenessProbe: {enabled: true}, port: 80", "securityContext: {}",
                      ""),
      {deployment, in_pod("securityContext: {capabilities: {drop: [ALL]}, fsGroup: 1}"), in_pod("securityContext: {}"),
       "-securityContext.fsGroup 1"},
      {widget_type, "spec: {a: b, pruned: c}", at_generation(1), ""},
      {widget_type, "spec: {a: b, removed: c}", at_generation(2), "-spec.removed c"},
  });
}

TEST(Drift, IsAChangeByHandToAFieldThatTheChartSets) {
  expect_drift({
      {deployment, "spec: {replicas: 0}", "spec: {replicas: 3}", "~spec.replicas 0 -> 3"},
      {config_map_type, "data: {a: 1000m, b: '', c: 1h}", "data: {a: '1', c: 60m}",
       "~data.a 1000m -> 1; -data.b ; ~data.c 1h -> 60m"},
      {config_map_type, "data: {a: b, c: d}", "", "-data map[a:b c:d]"},
      {widget_type, "spec: {size: 1, tags: [a, b]}", "spec: {size: 2, tags: [b]}",
       "~spec.size 1 -> 2; -spec.tags[0] a"},
      container_drift("env: [{name: A, value: ''}, {name: B}]", "env: [{name: A, value: a}]",
                      "~env[name=A].value  -> a; -env[name=B] map[name:B]"),
      container_drift("securityContext: {allowPrivilegeEscalation: false}", "securityContext: {}",
                      "-securityContext.allowPrivilegeEscalation false"),
      container_drift("args: [a, b]", "args: [a, x, b]", "+args[1] x"),
  });
}

TEST(Drift, SaysWhetherTheApplyUndoesIt) {
  const std::string scaled = owned("", "'f:spec': {'f:replicas': {}}") + "spec: {replicas: 5}";
  const std::string with_extra = in_container("env: [{name: A}, {name: X, value: x}]");
  const std::vector<DriftCase> either_way = {
      {deployment, "spec: {replicas: 2}", scaled, "~spec.replicas 2 -> 5 (stays)", "spec: {replicas: 5}"},
      {deployment, "spec: {replicas: 2}", scaled, "~spec.replicas 2 -> 5", "spec: {replicas: '%%n%%'}"},
      {deployment, in_container("env: [{name: A}]"), with_extra, "+env[name=X] map[name:X value:(sensitive)] (stays)"},
      container_drift("", "env: [{name: X}]", "+env[name=X] map[name:X] (stays)"),
      {widget_type, "spec: {size: 1}", "spec: {size: 2}", "~spec.size 1 -> 2", "spec: {size: 3}"},
  };
  expect_drift(either_way);
  expect_drift(either_way, {.server_side = false});
  expect_drift({
      {deployment, "spec: {replicas: 2}", scaled, "~spec.replicas 2 -> 5 (stays)", "spec: {}"},
      {deployment, in_container("env: [{name: A}]"), with_extra, "+env[name=X] map[name:X value:(sensitive)] (stays)",
       in_container("")},
  });
  expect_drift(
      {
          {deployment, "spec: {replicas: 2}", scaled, "~spec.replicas 2 -> 5", "spec: {}"},
          {deployment, in_container("env: [{name: A}]"), with_extra, "+env[name=X] map[name:X value:(sensitive)]",
           in_container("")},
          {widget_type, "spec: {size: 1, tags: [a]}", "spec: {size: 2, tags: [a, b]}",
           "~spec.size 1 -> 2 (stays); +spec.tags[1] b (stays)"},
      },
      {.server_side = false});
}

TEST(Drift, LearnsFromManagedFieldsHowACustomListMerges) {
  const std::string live = owned(R"('f:spec': {'k:{"id":1}': {'.': {}}})", R"('f:spec': {'k:{"id":2}': {'.': {}}})") +
                           "spec: [{id: 2}, {id: 1}]";
  expect_drift({
      {widget_type, "spec: [{id: 1}]", live, "+spec[id=2] map[id:2] (stays)"},
      {widget_type, "spec: [{id: 1}]", owned("", "'f:spec': {}") + "spec: [{id: 2}, {id: 1}]", "+spec[0] map[id:2]"},
  });
}

TEST(Drift, IsNotWhatAdmissionDidToAFieldThatHelmStillOwns) {
  const std::string helm_owns = owned(container_fields(R"('f:image': {}, 'f:env': {'k:{"name":"A"}': {}})"));
  const std::string applied = in_container("image: web, env: [{name: A}]");
  const std::string mutated = in_container("image: mirror/web, env: [{name: A}, {name: INJECTED}]");
  expect_drift({
      {deployment, applied, helm_owns + mutated, ""},
      {deployment, applied, owned("", container_fields("'f:image': {}")) + in_container("image: b, env: [{name: A}]"),
       "~image web -> b"},
  });
  expect_drift({{deployment, applied, helm_owns + mutated, "~image web -> mirror/web"}}, {.wrote_applied_last = false});
}

TEST(Drift, IsAKeyAddedToWhatIsOwnedAsAWhole) {
  constexpr std::string_view role = "rbac.authorization.k8s.io/v1 Role";
  constexpr std::string_view policy = "networking.k8s.io/v1 NetworkPolicy";
  const std::string narrowed = owned("", "'f:spec': {'f:selector': {}}") + "spec: {selector: {a: b, type: c}}";
  const std::vector<DriftCase> either_way = {
      {role, "rules: [{verbs: [get]}]", owned("", "'f:rules': {}") + "rules: [{verbs: [get], resourceNames: [a]}]",
       "+rules[0].resourceNames [a]"},
      {role, "rules: [{verbs: ['<<get>>']}]", owned("", "'f:rules': {}") + "rules: [{verbs: [get], resources: [a]}]",
       "+rules[0].resources [(sensitive)]"},
      {policy, "spec: {ingress: [{ports: [{port: 1}]}]}",
       owned("", "'f:spec': {'f:ingress': {}}") + "spec: {ingress: [{from: [], ports: [{port: 1, protocol: TCP}]}]}",
       ""},
      {widget_type, "spec: [{id: 1}]", owned("", "'f:spec': {}") + "spec: [{id: 1, defaulted: a}]", ""},
  };
  expect_drift(either_way);
  expect_drift(either_way, {.server_side = false});
  expect_drift({{service, "spec: {selector: {a: b}}", narrowed, "+spec.selector.type c"}});
  expect_drift({{service, "spec: {selector: {a: b}}", narrowed, "+spec.selector.type c (stays)"}},
               {.server_side = false});
}

TEST(Drift, IsOneAlternativeInPlaceOfAnother) {
  const std::string applied = in_pod("volumes: [{name: v, emptyDir: {}}]");
  const std::string live = in_pod("volumes: [{name: v, hostPath: {path: /}}]");
  expect_drift({
      {deployment, applied, live,
       "-volumes[name=v].emptyDir map[]; +volumes[name=v].hostPath map[path:(sensitive)] (clashes)"},
      {deployment, applied, live,
       "-volumes[name=v].emptyDir map[] (stays); +volumes[name=v].hostPath map[path:(sensitive)] (stays)", live},
      container_drift("env: [{name: A, value: a}]", "env: [{name: A, valueFrom: {}}]",
                      "-env[name=A].value a; +env[name=A].valueFrom map[] (clashes)"),
      container_drift("env: [{name: A, value: ''}]", "env: [{name: A, valueFrom: {}}]", ""),
  });
  expect_drift(
      {{deployment, applied, live, "-volumes[name=v].emptyDir map[]; +volumes[name=v].hostPath map[path:(sensitive)]"}},
      {.server_side = false});
}

TEST(Drift, MasksALiveValueWhereverASecretMayBe) {
  expect_drift({
      {secret, "stringData: {a: pw}", "stringData: {a: pw2}", "~data.a (sensitive) -> (sensitive)"},
      {config_map_type, "data: {a: 'u=<<pw>>'}", "data: {a: u=pw}", ""},
      {config_map_type, "data: {a: 'u=<<pw>>'}", "data: {a: v=pw}", "~data.a u=(sensitive) -> (sensitive)"},
      {config_map_type, "data: {a: b}", "data: {a: pw}", "~data.a b -> (sensitive) (stays)", "data: {a: '<<pw>>'}"},
      container_drift("args: [a, '<<pw>>']", "args: [pw, a]",
                      "~args[0] a -> (sensitive); ~args[1] (sensitive) -> (sensitive)"),
      container_drift("env: [{name: '<<pw>>'}]", "env: [{name: pw2}]",
                      "-env[0] map[name:(sensitive)]; +env[0] map[name:(sensitive)] (stays)"),
  });
}

}  // namespace
}  // namespace chartplan::testing
