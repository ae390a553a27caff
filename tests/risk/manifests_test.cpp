// Each family of risks, where everything is known.
//
// What each risk covers, and where it ends:
// - volume_deleted: also a rename; a StatefulSet that goes or scales down under the retention policy Delete; a claim
//   that is a hook which Helm deletes to run it again. Not what is kept or gone already, and crd_deleted not in crds/.
// - secret_regenerated: also a value that is drawn anew for a renamed Secret. Not a first value, a clock, a checksum or
//   a part of a hook's name.
// - exposed: a Service that becomes a NodePort or LoadBalancer, gains an external IP, a port or a source network, or
//   loses the annotation that kept it internal; a new host, path or listener of an Ingress, a Gateway, its routes or an
//   OpenShift Route; a NetworkPolicy that goes without its pods, or admits more. Not what the old side covered.
// - rbac_widened: through all the release's roles and bindings together, and for a role that is unbound or aggregated.
// - privileges_widened: `privileged`, user 0, a capability, a host namespace, a host path or write access to one, an
//   unconfined profile, a lost restraint, or a Namespace's lower security level. Not a new container that only lacks
//   restraints.
// - renamed: the new object has the same name in another namespace, the same content, or the same template. Not a Job
//   or a hook. It is compared with the one that it replaces.
// - image_major_version: up or down. Not a tag such as a date or `latest`, nor another image.
// - restart: of a Deployment, StatefulSet, DaemonSet or Argo Rollout. Not if it is paused, updates OnDelete, has a
//   partition that holds every pod or has no replicas, or if a default is only spelled out.
#include "tests/risk/risks_of.h"

namespace chartplan::testing {
namespace {

TEST(Risks, PodsRestartOnlyIfTheirControllerReplacesThem) {
  const auto edit = [](std::string_view kind, std::string_view spec, std::string risks) -> RiskCase {
    return {workload(kind, "image: a", spec), workload(kind, "image: b", spec), std::move(risks)};
  };
  expect_risks({
      edit("Deployment", "", "restart: Deployment apps/web restarts its pods."),
      edit("DaemonSet", "", "restart: DaemonSet apps/web restarts its pods."),
      edit("Deployment", "strategy: {type: Recreate}", "restart: Deployment apps/web restarts its pods, all at once."),
      edit("StatefulSet", "replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}",
           "restart: StatefulSet apps/web restarts some of its pods."),
      edit("StatefulSet", "replicas: 3, updateStrategy: {rollingUpdate: {partition: 3}}", ""),
      edit("StatefulSet", "updateStrategy: {type: OnDelete}", ""),
      edit("DaemonSet", "updateStrategy: {type: OnDelete}", ""),
      edit("Deployment", "paused: true", ""),
      edit("Deployment", "replicas: 0", ""),
      edit("ReplicaSet", "", ""),
      {"", workload("Deployment", "image: a"), ""},
      {workload("Deployment", "image: a", "replicas: 0"), workload("Deployment", "image: b", "replicas: 2"), ""},
      {workload("Deployment", "image: a", "replicas: 3"), workload("Deployment", "image: a", "replicas: 2"), ""},
      {workload("Deployment", "image: a", "paused: true"), workload("Deployment", "image: a"),
       "restart: Deployment apps/web may restart its pods, as its updates are no longer held back."},
  });
}

TEST(Risks, SpellingOutADefaultRestartsNothing) {
  const std::string before = workload("Deployment", "image: 'a:1'");
  expect_risks({
      {before, workload("Deployment", "image: 'a:1', imagePullPolicy: IfNotPresent", "", "hostNetwork: false"), ""},
      {before, workload("Deployment", "image: 'a:1', imagePullPolicy: Always"),
       "restart: Deployment apps/web restarts its pods."},
  });
}

TEST(Risks, AScaleToZeroIsNoRestart) {
  expect_risks({
      {workload("Deployment", "image: a", "replicas: 3"), workload("Deployment", "image: b", "replicas: 0"),
       "scaled_to_zero: Deployment apps/web is scaled to zero from 3."},
      {workload("StatefulSet", "image: a"), workload("StatefulSet", "image: a", "replicas: 0"),
       "scaled_to_zero: StatefulSet apps/web is scaled to zero."},
      {"", workload("Deployment", "image: a", "replicas: 0"), ""},
  });
}

TEST(Risks, OnlyAVersionHasAMajor) {
  const auto image = [](std::string_view from, std::string_view to, std::string_view how) -> RiskCase {
    return {workload("Deployment", concat("image: '", from, '\''), "paused: true"),
            workload("Deployment", concat("image: '", to, '\''), "paused: true"),
            how.empty() ? "" : concat("image_major_version: Deployment apps/web takes ", how, '.')};
  };
  expect_risks({
      image("db:15.2", "mirror:5000/library/db:16-alpine@sha256:00", "db from 15.2 to 16-alpine"),
      image("db:v3.0.0", "db:v2.9.0", "db from v3.0.0 to v2.9.0"),
      image("db:v1.2", "db:1.30", ""),
      image("db:1", "db:latest", ""),
      image("db:2024.1", "db:2025.1", ""),
      image("db:1a2b3c4", "db:7d8e9f0", ""),
      image("host:1/db", "host:2/db", ""),
      image("db:1", "other:2", ""),
  });
}

TEST(Risks, DeletionsThatTakeDataAlong) {
  const auto claims = [](std::string_view policy, int replicas) {
    return workload("StatefulSet", "image: a",
                    concat("replicas: ", replicas, ", volumeClaimTemplates: [{metadata: {name: data}}], ",
                           "persistentVolumeClaimRetentionPolicy: {", policy, '}'));
  };
  const std::string kept =
      object("v1/PersistentVolumeClaim", "data", "", "annotations: {helm.sh/resource-policy: keep}");
  expect_risks({
      {object("v1/PersistentVolume", "disk"), "", "volume_deleted: PersistentVolume disk is deleted."},
      {object("apiextensions.k8s.io/v1/CustomResourceDefinition", "as.example.com"), "",
       "crd_deleted: CustomResourceDefinition as.example.com is deleted, with every object of its kind."},
      {object("example.com/v1/Namespace", "a"), "", ""},
      {kept, "", ""},
      {kept + object("v1/Namespace", "apps"), "",
       "volume_deleted: PersistentVolumeClaim apps/data is deleted with its namespace.\n"
       "namespace_deleted: Namespace apps is deleted, with all that it holds."},
      {claims("", 2), "", ""},
      {claims("whenDeleted: Delete", 2), "",
       "volume_deleted: StatefulSet apps/web deletes the volume claims of all its pods as it goes: data."},
      {claims("whenDeleted: Delete", 2), claims("whenDeleted: Delete", 1), ""},
      {claims("whenScaled: Delete", 2), claims("whenScaled: Delete", 3), ""},
      {claims("", 2), claims("whenScaled: Delete", 1),
       "volume_deleted: StatefulSet apps/web deletes the volume claims of the pods that scaling down removes: data."},
  });
}

TEST(Risks, AServiceIsExposedByWhatItAdmits) {
  const auto service = [](std::string_view spec, std::string_view annotations = "") {
    return object("v1/Service", "web", concat("spec: {ports: [{port: 80}], ", spec, '}'),
                  concat("annotations: {", annotations, '}'));
  };
  const auto from = [&](std::string_view ranges) {
    return service(concat("type: LoadBalancer, loadBalancerSourceRanges: [", ranges, ']'));
  };
  const std::string reachable = "exposed: Service apps/web becomes reachable from outside: ";
  const std::string wider = "exposed: Service apps/web is opened wider: ";
  expect_risks({
      {service(""), service("type: LoadBalancer"), reachable + "type LoadBalancer."},
      {"", service("type: NodePort"), reachable + "type NodePort."},
      {service("type: NodePort"), service("type: LoadBalancer"), reachable + "type LoadBalancer."},
      {service("type: LoadBalancer"), service("type: NodePort"), ""},
      {service("type: LoadBalancer"), service(""), ""},
      {service(""), service("externalIPs: [192.0.2.1]"), reachable + "external IP 192.0.2.1."},
      {service("type: NodePort"), replace_all(service("type: NodePort"), "80", "81"), wider + "port 81."},
      {service(""), replace_all(service(""), "80", "81"), ""},
      {from("10.1.0.0/16"), from("10.0.0.0/8"), wider + "from 10.0.0.0/8."},
      {from("10.0.0.0/8, '2001:db8::/32'"), from("'2001:db8:1::/48', 10.200.0.0/13"), ""},
      {from("10.0.0.0/8"), from(""), wider + "from anywhere."},
      {from("0.0.0.0/0"), from(""), ""},
      {service("type: LoadBalancer", "networking.gke.io/load-balancer-type: Internal"), service("type: LoadBalancer"),
       wider + "its load balancer is no longer internal."},
  });
}

TEST(Risks, RoutesAreComparedByHostAndPath) {
  const auto ingress = [](std::string_view host, std::string_view path, std::string_view annotations = "") {
    return object(
        "networking.k8s.io/v1/Ingress", "web",
        concat("spec: {rules: [{host: '", host, "', http: {paths: [{path: ", path, ", pathType: Prefix}]}}]}"),
        concat("annotations: {", annotations, '}'));
  };
  const auto route = [](std::string_view parent) {
    return object("gateway.networking.k8s.io/v1/HTTPRoute", "web",
                  concat("spec: {hostnames: [a.test], parentRefs: [{", parent, "}]}"));
  };
  const std::string reachable = " apps/web becomes reachable from outside: ";
  expect_risks({
      {"", ingress("a.test", "/"), "exposed: Ingress" + reachable + "a.test."},
      {ingress("a.test", "/"), ingress("a.test", "/api"), ""},
      {ingress("*.test", "/"), ingress("a.test", "/"), ""},
      {ingress("a.test", "/api"), ingress("a.test", "/apiary"), "exposed: Ingress" + reachable + "a.test/apiary."},
      {ingress("a.test", "/"), ingress("ba.test", "/"), "exposed: Ingress" + reachable + "ba.test."},
      {ingress("a.test", "/", "nginx.ingress.kubernetes.io/allowlist-source-range: '10.0.0.0/8, 192.0.2.1'"),
       ingress("a.test", "/"), "exposed: Ingress apps/web is opened wider: from anywhere."},
      {"", route("name: edge"), "exposed: HTTPRoute" + reachable + "a.test through edge."},
      {"", route("name: web, kind: Service"), ""},
      {"", object("gateway.networking.k8s.io/v1/Gateway", "web", "spec: {listeners: [{port: 443}]}"),
       "exposed: Gateway" + reachable + "port 443."},
      {"", workload("DaemonSet", "ports: [{containerPort: 80, hostPort: 8080}, {containerPort: 81}]"),
       "exposed: DaemonSet" + reachable + "host port 8080."},
  });
}

TEST(Risks, ANetworkPolicyMattersWhileItsPodsStay) {
  const auto policy = [](std::string_view spec) {
    return object("networking.k8s.io/v1/NetworkPolicy", "web",
                  concat("spec: {podSelector: {matchLabels: {app: web}}, ", spec, '}'));
  };
  const std::string pods = workload("Deployment", "image: a");
  const std::string other = object("v1/ConfigMap", "other");
  expect_risks({
      {pods + policy(""), pods, "exposed: NetworkPolicy apps/web is deleted, and no longer guards its pods."},
      {other + pods + policy(""), other, ""},
      {pods + policy("ingress: [{}]"), pods, ""},
      {pods + policy("policyTypes: [Egress]"), pods, ""},
      {"", policy("ingress: [{}]"), ""},
      {policy(""), policy("ingress: [{from: [{podSelector: {}}]}]"), ""},
      {policy("ingress: [{from: [{podSelector: {}}], ports: [{port: 80}]}]"),
       policy("ingress: [{ports: [{port: 80}]}]"),
       "exposed: NetworkPolicy apps/web admits more traffic: port 80 from anywhere."},
  });
}

TEST(Risks, RightsAreComparedByWhatASubjectMayDo) {
  const auto role = [](std::string_view kind, std::string_view name, std::string_view rules,
                       std::string_view metadata = "") {
    return object(concat("rbac.authorization.k8s.io/v1/", kind), name, concat("rules: [", rules, ']'), metadata);
  };
  const auto bind = [](std::string_view kind, std::string_view role_kind, std::string_view name,
                       std::string_view account = "web") {
    return object(concat("rbac.authorization.k8s.io/v1/", kind), "b",
                  concat("roleRef: {kind: ", role_kind, ", name: ", name,
                         "}, subjects: [{kind: ServiceAccount, namespace: apps, name: ", account, "}]"));
  };
  const auto rule = [](std::string_view resources, std::string_view verbs, std::string_view more = "") {
    return concat("{apiGroups: [''], resources: [", resources, "], verbs: [", verbs, "], ", more, "},");
  };
  const auto bound = [&](const std::string& rules) {
    return role("Role", "r", rules) + bind("RoleBinding", "Role", "r");
  };
  const std::string reads = rule("pods", "get");
  const std::string everywhere = role("ClusterRole", "r", reads) + bind("ClusterRoleBinding", "ClusterRole", "r");
  const std::string more = " gives apps/web new rights: ";
  expect_risks({
      {bound(rule("pods, services", "get, list")), bound(rule("services", "list, get") + rule("pods", "list") + reads),
       ""},
      {bound(rule("pods", "'*'")), bound(rule("pods", "get, delete")), ""},
      {bound(rule("'*'", "get")), bound(rule("secrets", "get", "resourceNames: [a]")), ""},
      {bound(reads), bound(rule("pods, secrets", "get, list")),
       "rbac_widened: Role apps/r" + more + "secrets (get, list), pods (list)."},
      {bound(rule("pods", "get", "resourceNames: [a]")), bound(reads),
       "rbac_widened: Role apps/r" + more + "pods (get)."},
      {bound(reads), bound(rule("pods/log", "get")), "rbac_widened: Role apps/r" + more + "pods/log (get)."},
      {everywhere, bound(reads), ""},
      {bound(reads), everywhere, "rbac_widened: ClusterRole r" + more + "pods (get)."},
      {bound(reads), role("Role", "r", reads) + bind("RoleBinding", "Role", "r", "other"),
       "rbac_widened: RoleBinding apps/b gives apps/other new rights: pods (get)."},
      {bind("RoleBinding", "ClusterRole", "admin"), bind("RoleBinding", "ClusterRole", "view"), ""},
      {bind("RoleBinding", "ClusterRole", "view"), bind("RoleBinding", "ClusterRole", "edit"),
       "rbac_widened: RoleBinding apps/b" + more + "the ClusterRole edit."},
      {bind("ClusterRoleBinding", "ClusterRole", "cluster-admin"), everywhere, ""},
      {"", role("Role", "r", reads), ""},
      {role("Role", "r", ""), role("Role", "r", reads),
       "rbac_widened: Role apps/r gives whoever has it new rights: pods (get)."},
      {"", role("ClusterRole", "r", reads, "labels: {rbac.authorization.k8s.io/aggregate-to-view: 'true'}"),
       "rbac_widened: ClusterRole r gives the role view new rights: pods (get)."},
  });
}

TEST(Risks, PrivilegesAreGainedOrRestraintsLost) {
  const auto pods = [](std::string_view context, std::string_view pod = "", std::string_view mounts = "") {
    return workload("Deployment", concat("securityContext: {", context, "}, volumeMounts: [", mounts, ']'),
                    "paused: true", pod);
  };
  const auto gains = [](std::string_view what) {
    return concat("privileges_widened: Deployment apps/web gives pods more privileges: ", what, '.');
  };
  const auto host = [](std::string_view path) { return concat("volumes: [{name: v, hostPath: {path: ", path, "}}]"); };
  const auto name_space = [](std::string_view level) {
    return object("v1/Namespace", "a", "", concat("labels: {pod-security.kubernetes.io/enforce: ", level, '}'));
  };
  expect_risks({
      {"", pods(""), ""},
      {"", pods("privileged: true", "hostPID: true"), gains("privileged, hostPID")},
      {pods("privileged: true"), pods(""), ""},
      {pods("runAsNonRoot: true"), pods("privileged: true"), gains("privileged")},
      {pods("", "initContainers: [{name: i, securityContext: {privileged: true}}]"),
       pods("privileged: true", "initContainers: [{name: i, securityContext: {privileged: true}}]"),
       gains("privileged")},
      {pods("capabilities: {add: [A, B]}"), pods("capabilities: {add: [B, CAP_A, C]}"), gains("capability C")},
      {pods("capabilities: {drop: [ALL]}"), pods("capabilities: {drop: [A]}"), gains("the default capabilities")},
      {pods("capabilities: {drop: [A]}"), pods("capabilities: {drop: [ALL]}"), ""},
      {pods("runAsNonRoot: true"), pods("", "securityContext: {runAsUser: 1000}"), ""},
      {pods("runAsNonRoot: true"), pods(""), gains("freedom to run as root")},
      {pods("allowPrivilegeEscalation: false"), pods(""), gains("privilege escalation")},
      {pods("", host("/var")), pods("", host("/var/log/")), ""},
      {pods("", host("/var/log")), pods("", host("/")), gains("host path /")},
      {pods("", host("/var"), "{name: v, mountPath: /v, readOnly: true}"),
       pods("", host("/var"), "{name: v, mountPath: /v}"), gains("writing to host path /var")},
      {name_space("baseline"), name_space("restricted"), ""},
      {name_space("restricted"), name_space("baseline"),
       "privileges_widened: Namespace a gives pods more privileges: the level baseline."},
  });
}

TEST(Risks, ARenamedObjectIsComparedWithItsPredecessor) {
  const auto service = [](std::string_view name) { return object("v1/Service", name, "spec: {type: NodePort}"); };
  expect_risks({
      {service("a"), service("b"), "renamed: Service apps/a is deleted, and created as b."},
      {object("v1/ConfigMap", "a"), object("v1/ConfigMap", "a", "", "namespace: other"),
       "renamed: ConfigMap apps/a is deleted, and created as other/a."},
      {object("v1/ConfigMap", "a", "data: {x: a}"), object("v1/ConfigMap", "b", "data: {z: b}"), ""},
      {object("batch/v1/Job", "a", "spec: {parallelism: 1}"), object("batch/v1/Job", "b", "spec: {parallelism: 1}"),
       ""},
  });
}

}  // namespace
}  // namespace chartplan::testing
