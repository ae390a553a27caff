#include "core/manifest/built_in_types.h"

#include <algorithm>
#include <array>
#include <span>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan::manifest {
namespace {

using Merge = Schema::Merge;
using Patch = Schema::Patch;
using Shape = Schema::Shape;

// A structure's fields are words of the form name:type=default, in which a field with no type is a string.
//
//   [T]  a list that is replaced whole      *T   its zero is kept      ...  it has other fields too
//   {T}  a dictionary                       !T   its zero is implied
//
// A list or a dictionary with more to say of it has a row of its own, with the type of what it holds as `fields`.
struct TypeRow {
  std::string_view name;
  std::string_view fields;
  Schema traits = {};
};

constexpr Schema atomic{.is_atomic = true};

constexpr Schema one_of(std::string_view alternatives, Patch patch = Patch::merge) {
  return {.alternatives = alternatives, .patch = patch};
}

constexpr Schema merged_by(std::string_view key, std::string_view second_key = {}) {
  return {.shape = Shape::list, .merge = Merge::by_key, .keys = {key, second_key}};
}
constexpr Schema by_name = merged_by("name");
constexpr Schema by_name_in_order{.shape = Shape::list, .merge = Merge::in_order};
constexpr Schema handler = one_of("exec grpc httpGet sleep tcpSocket");

constexpr auto type_rows = std::to_array<TypeRow>({
    {"any", ""},
    {"json", "", {.type = Schema::Type::custom}},
    {"string", "", {.shape = Shape::string}},
    {"text", "", {.type = Schema::Type::text, .shape = Shape::string}},
    {"bytes", "", {.type = Schema::Type::bytes, .shape = Shape::string}},
    {"quantity", "", {.type = Schema::Type::quantity}},
    {"int", "", {.shape = Shape::integer}},
    {"bool", "", {.shape = Shape::boolean}},
    {"intstr", "", {.shape = Shape::integer_or_string}},

    // Any object
    {"Object", "metadata:Metadata ..."},
    {"CustomResource", "metadata:Metadata ...", {.type = Schema::Type::custom}},
    {"Metadata",
     "labels:{text} annotations:{text} finalizers:Finalizers ownerReferences:Owners name generateName namespace uid "
     "selfLink resourceVersion generation:int creationTimestamp deletionTimestamp deletionGracePeriodSeconds:*int "
     "managedFields:[any]"},
    {"Finalizers", "string", merged_by({})},
    {"Owners", "Owner", merged_by("uid")},
    {"Owner", "apiVersion:! kind:! name:! uid:! controller:*bool blockOwnerDeletion:*bool", atomic},
    {"Selector", "matchLabels:{text} matchExpressions:[Requirement]", atomic},
    {"Requirement", "key:! operator:! values:[string]"},
    {"PlainSelector", "text", {.type = Schema::Type::dictionary, .is_atomic = true}},
    {"Reference", "name", atomic},
    {"TypedReference", "apiGroup:* kind:! name:!", atomic},
    {"ObjectReference", "apiVersion kind namespace name uid resourceVersion fieldPath", atomic},

    // Containers
    {"Containers", "Container", by_name},
    {"InitContainers", "Container", by_name_in_order},
    {"Container",
     "env:Environment ports:ContainerPorts resources:Resources volumeMounts:Mounts volumeDevices:Devices name:! image "
     "command:[string] args:[string] workingDir envFrom:[EnvSource] resizePolicy:[any] restartPolicy:* "
     "restartPolicyRules:[any] livenessProbe:*Probe readinessProbe:*Probe startupProbe:*Probe lifecycle:*Lifecycle "
     "terminationMessagePath=/dev/termination-log terminationMessagePolicy=File imagePullPolicy "
     "securityContext:*ContainerSecurity stdin:bool stdinOnce:bool tty:bool"},
    {"Environment", "Variable", {.shape = Shape::list, .merge = Merge::environment}},
    {"Variable", "name:! value valueFrom:*ValueSource", one_of("value valueFrom")},
    {"ValueSource",
     "configMapKeyRef:*KeyReference secretKeyRef:*KeyReference fieldRef:*FieldReference "
     "resourceFieldRef:*ResourceReference fileKeyRef:*FileKeyReference",
     one_of("configMapKeyRef fieldRef fileKeyRef resourceFieldRef secretKeyRef")},
    {"KeyReference", "name key:! optional:*bool", atomic},
    {"FieldReference", "apiVersion=v1 fieldPath:!", atomic},
    {"ResourceReference", "containerName resource:! divisor:quantity=0", atomic},
    {"FileKeyReference", "volumeName:! path:! key:! optional:*bool=false", atomic},
    {"EnvSource", "prefix configMapRef:*OptionalReference secretRef:*OptionalReference"},
    {"OptionalReference", "name optional:*bool"},
    {"ContainerPorts", "ContainerPort", merged_by("containerPort", "protocol")},
    {"ContainerPort", "name containerPort:!int hostPort:int hostIP protocol=TCP"},
    {"Resources", "limits:{quantity} requests:{quantity} claims:ClaimUses"},
    {"ClaimUses", "ClaimUse", {.shape = Shape::list, .patch = Patch::replace, .merge = Merge::by_key}},
    {"ClaimUse", "name:! request"},
    {"Mounts", "Mount", merged_by("mountPath")},
    {"Mount", "name:! mountPath:! readOnly:bool recursiveReadOnly:* subPath subPathExpr mountPropagation:*"},
    {"Devices", "Device", merged_by("devicePath")},
    {"Device", "name:! devicePath:!"},
    {"Probe",
     "exec:*Exec httpGet:*HttpGet tcpSocket:*TcpSocket grpc:*Grpc initialDelaySeconds:int timeoutSeconds:int=1 "
     "periodSeconds:int=10 successThreshold:int=1 failureThreshold:int=3 terminationGracePeriodSeconds:*int",
     handler},
    {"Lifecycle", "postStart:*Handler preStop:*Handler stopSignal:*"},
    {"Handler", "exec:*Exec httpGet:*HttpGet tcpSocket:*TcpSocket sleep:*Sleep", handler},
    {"Exec", "command:[string]"},
    {"HttpGet", "path=/ port:!intstr host scheme=HTTP httpHeaders:[NamedValue]"},
    {"NamedValue", "name:! value:!"},
    {"TcpSocket", "port:!intstr host"},
    {"Grpc", "port:!int service:!"},
    {"Sleep", "seconds:!int"},
    {"ContainerSecurity",
     "allowPrivilegeEscalation:*bool appArmorProfile:*Profile capabilities:*Capabilities privileged:*bool procMount:* "
     "readOnlyRootFilesystem:*bool runAsGroup:*int runAsNonRoot:*bool runAsUser:*int seLinuxOptions:*SeLinux "
     "seccompProfile:*Profile windowsOptions:*any"},
    {"Capabilities", "add:[string] drop:[string]"},
    {"Profile", "type:! localhostProfile:*"},
    {"SeLinux", "user role type level"},

    // Volumes
    {"Volumes", "Volume", by_name},
    {"Volume",
     "name:! emptyDir:*EmptyDir hostPath:*HostPath secret:*SecretVolume configMap:*ConfigMapVolume nfs:*Nfs "
     "persistentVolumeClaim:*ClaimVolume downwardAPI:*DownwardVolume projected:*Projected csi:*CsiVolume "
     "ephemeral:*Ephemeral image:*any iscsi:*any fc:*any awsElasticBlockStore:*any azureDisk:*any azureFile:*any "
     "cephfs:*any cinder:*any flexVolume:*any flocker:*any gcePersistentDisk:*any gitRepo:*any glusterfs:*any "
     "photonPersistentDisk:*any portworxVolume:*any quobyte:*any rbd:*any scaleIO:*any storageos:*any "
     "vsphereVolume:*any",
     one_of("configMap csi downwardAPI emptyDir ephemeral fc hostPath image iscsi nfs persistentVolumeClaim projected "
            "secret",
            Patch::retain_keys)},
    {"EmptyDir", "medium sizeLimit:*quantity"},
    {"HostPath", "path:! type:!"},
    {"SecretVolume", "secretName items:[KeyPath] defaultMode:*int=420 optional:*bool"},
    {"ConfigMapVolume", "name items:[KeyPath] defaultMode:*int=420 optional:*bool"},
    {"KeyPath", "key:! path:! mode:*int"},
    {"Nfs", "server:! path:! readOnly:bool"},
    {"ClaimVolume", "claimName:! readOnly:bool"},
    {"DownwardVolume", "items:[DownwardFile] defaultMode:*int=420"},
    {"DownwardFile", "path:! fieldRef:*FieldReference resourceFieldRef:*ResourceReference mode:*int"},
    {"Projected", "sources:[Projection] defaultMode:*int=420"},
    {"Projection",
     "secret:*KeyProjection configMap:*KeyProjection downwardAPI:*DownwardProjection "
     "serviceAccountToken:*TokenProjection clusterTrustBundle:*any podCertificate:*any"},
    {"KeyProjection", "name items:[KeyPath] optional:*bool"},
    {"DownwardProjection", "items:[DownwardFile]"},
    {"TokenProjection", "audience expirationSeconds:*int=3600 path:!"},
    {"CsiVolume", "driver:! readOnly:*bool fsType:* volumeAttributes:{text} nodePublishSecretRef:*Reference"},
    {"Ephemeral", "volumeClaimTemplate:*EphemeralClaim"},
    {"EphemeralClaim", "metadata:Metadata spec:ClaimSpec"},
    {"PersistentVolumeClaim", "apiVersion kind metadata:Metadata spec:ClaimSpec status:any"},
    {"ClaimSpec",
     "accessModes:[string] selector:*Selector resources:ClaimResources volumeName storageClassName:* "
     "volumeMode:*=Filesystem dataSource:*TypedReference dataSourceRef:*any volumeAttributesClassName:*"},
    {"ClaimResources", "limits:{quantity} requests:{quantity}"},

    // Pods
    {"Pod", "apiVersion kind metadata:Metadata spec:PodSpec status:any"},
    {"PodTemplate", "apiVersion kind metadata:Metadata template:Template"},
    {"Template", "metadata:Metadata spec:PodSpec"},
    {"PodSpec",
     "containers:Containers initContainers:InitContainers ephemeralContainers:DebugContainers volumes:Volumes "
     "imagePullSecrets:References hostAliases:HostAliases topologySpreadConstraints:Spreads resourceClaims:PodClaims "
     "schedulingGates:Gates nodeSelector:PlainSelector overhead:{quantity} resources:*Resources "
     "securityContext:PodSecurity activeDeadlineSeconds:*int affinity:*Affinity automountServiceAccountToken:*bool "
     "dnsConfig:*DnsConfig dnsPolicy=ClusterFirst enableServiceLinks:*bool hostIPC:bool hostNetwork:bool hostPID:bool "
     "hostUsers:*bool hostname hostnameOverride:* nodeName os:*Named preemptionPolicy:* priority:*int "
     "priorityClassName readinessGates:[any] restartPolicy=Always runtimeClassName:* schedulerName=default-scheduler "
     "schedulingGroup:*any serviceAccount serviceAccountName setHostnameAsFQDN:*bool shareProcessNamespace:*bool "
     "subdomain terminationGracePeriodSeconds:*int=30 tolerations:[Toleration] workloadRef:*any"},
    {"DebugContainers", "any", by_name},
    {"References", "Reference", by_name},
    {"HostAliases", "HostAlias", merged_by("ip")},
    {"HostAlias", "ip:! hostnames:[string]"},
    {"Spreads", "Spread", merged_by("topologyKey", "whenUnsatisfiable")},
    {"Spread",
     "maxSkew:!int topologyKey:! whenUnsatisfiable:! labelSelector:*Selector minDomains:*int nodeAffinityPolicy:* "
     "nodeTaintsPolicy:* matchLabelKeys:[string]"},
    {"PodClaims", "PodClaim", by_name},
    {"PodClaim", "name:! ...", {.patch = Patch::retain_keys}},
    {"Gates", "Named", by_name},
    {"Named", "name:!"},
    {"PodSecurity",
     "appArmorProfile:*Profile fsGroup:*int fsGroupChangePolicy:* runAsGroup:*int runAsNonRoot:*bool runAsUser:*int "
     "seLinuxChangePolicy:* seLinuxOptions:*SeLinux seccompProfile:*Profile supplementalGroups:[int] "
     "supplementalGroupsPolicy:* sysctls:[NamedValue] windowsOptions:*any"},
    {"DnsConfig", "nameservers:[string] searches:[string] options:[DnsOption]"},
    {"DnsOption", "name value:*"},
    {"Toleration", "key operator value effect tolerationSeconds:*int"},
    {"Affinity", "nodeAffinity:*NodeAffinity podAffinity:*PodAffinity podAntiAffinity:*PodAffinity"},
    {"NodeAffinity",
     "requiredDuringSchedulingIgnoredDuringExecution:*NodeSelector "
     "preferredDuringSchedulingIgnoredDuringExecution:[NodePreference]"},
    {"NodeSelector", "nodeSelectorTerms:[NodeTerm]", atomic},
    {"NodePreference", "weight:!int preference:NodeTerm"},
    {"NodeTerm", "matchExpressions:[Requirement] matchFields:[Requirement]", atomic},
    {"PodAffinity",
     "requiredDuringSchedulingIgnoredDuringExecution:[PodTerm] "
     "preferredDuringSchedulingIgnoredDuringExecution:[PodPreference]"},
    {"PodPreference", "weight:!int podAffinityTerm:PodTerm"},
    {"PodTerm",
     "labelSelector:*Selector namespaces:[string] topologyKey:! namespaceSelector:*Selector matchLabelKeys:[string] "
     "mismatchLabelKeys:[string]"},

    // Workloads
    {"Deployment", "apiVersion kind metadata:Metadata spec:DeploymentSpec status:any"},
    {"DeploymentSpec",
     "template:Template selector:*Selector replicas:*int=1 strategy:DeploymentStrategy minReadySeconds:int "
     "revisionHistoryLimit:*int=10 paused:bool progressDeadlineSeconds:*int=600"},
    {"DeploymentStrategy", "type=RollingUpdate rollingUpdate:*DeploymentRolling", {.patch = Patch::retain_keys}},
    {"DeploymentRolling", "maxUnavailable:*intstr=25% maxSurge:*intstr=25%"},
    {"DaemonSet", "apiVersion kind metadata:Metadata spec:DaemonSetSpec status:any"},
    {"DaemonSetSpec",
     "template:Template selector:*Selector updateStrategy:DaemonSetStrategy minReadySeconds:int "
     "revisionHistoryLimit:*int=10"},
    {"DaemonSetStrategy", "type=RollingUpdate rollingUpdate:*DaemonSetRolling"},
    {"DaemonSetRolling", "maxUnavailable:*intstr=1 maxSurge:*intstr=0"},
    {"StatefulSet", "apiVersion kind metadata:Metadata spec:StatefulSetSpec status:any"},
    {"StatefulSetSpec",
     "template:Template selector:*Selector volumeClaimTemplates:[PersistentVolumeClaim] replicas:*int=1 serviceName:! "
     "podManagementPolicy=OrderedReady updateStrategy:StatefulSetStrategy revisionHistoryLimit:*int=10 "
     "minReadySeconds:int persistentVolumeClaimRetentionPolicy:Retention ordinals:*Ordinals"},
    {"StatefulSetStrategy", "type rollingUpdate:*StatefulSetRolling"},
    {"StatefulSetRolling", "partition:*int=0 maxUnavailable:*intstr"},
    {"Retention", "whenDeleted=Retain whenScaled=Retain"},
    {"Ordinals", "start:!int"},
    {"ReplicaSet", "apiVersion kind metadata:Metadata spec:ReplicaSetSpec status:any"},
    {"ReplicaSetSpec", "template:Template selector:*Selector replicas:*int=1 minReadySeconds:int"},
    {"ReplicationController", "metadata:Metadata spec:ReplicationSpec ..."},
    {"ReplicationSpec", "template:*Template selector:PlainSelector replicas:*int=1 minReadySeconds:int"},
    {"Job", "apiVersion kind metadata:Metadata spec:JobSpec status:any"},
    {"JobSpec",
     "template:Template selector:*Selector parallelism:*int completions:*int activeDeadlineSeconds:*int "
     "podFailurePolicy:*any successPolicy:*any backoffLimit:*int backoffLimitPerIndex:*int maxFailedIndexes:*int "
     "manualSelector:*bool ttlSecondsAfterFinished:*int completionMode:* suspend:*bool podReplacementPolicy:* "
     "managedBy:*"},
    {"CronJob", "apiVersion kind metadata:Metadata spec:CronJobSpec status:any"},
    {"CronJobSpec",
     "jobTemplate:JobTemplate schedule:! timeZone:* startingDeadlineSeconds:*int concurrencyPolicy=Allow "
     "suspend:*bool=false successfulJobsHistoryLimit:*int=3 failedJobsHistoryLimit:*int=1"},
    {"JobTemplate", "metadata:Metadata spec:JobSpec"},
    {"PodDisruptionBudget", "apiVersion kind metadata:Metadata spec:BudgetSpec status:any"},
    {"BudgetSpec", "selector:*BudgetSelector minAvailable:*intstr maxUnavailable:*intstr unhealthyPodEvictionPolicy:*",
     one_of("maxUnavailable minAvailable")},
    {"BudgetSelector",
     "matchLabels:{text} matchExpressions:[Requirement]",
     {.is_atomic = true, .patch = Patch::replace}},

    // Autoscaling, in all its versions
    {"HorizontalPodAutoscaler", "metadata:Metadata spec:AutoscalerSpec ..."},
    {"AutoscalerSpec", "metrics:[Metric] behavior:*Behavior minReplicas:*int=1 maxReplicas:!int ..."},
    {"Metric",
     "resource:*MetricSource containerResource:*MetricSource pods:*MetricSource object:*MetricSource "
     "external:*MetricSource ..."},
    {"MetricSource", "target:*MetricTarget targetValue:*quantity targetAverageValue:*quantity ..."},
    {"MetricTarget", "value:*quantity averageValue:*quantity ..."},
    {"Behavior", "scaleUp:*ScalingRules scaleDown:*ScalingRules"},
    {"ScalingRules", "tolerance:*quantity ..."},

    // Networking
    {"Service", "apiVersion kind metadata:Metadata spec:ServiceSpec status:any"},
    {"ServiceSpec",
     "ports:ServicePorts selector:PlainSelector clusterIP clusterIPs:[string] type=ClusterIP externalIPs:[string] "
     "sessionAffinity=None loadBalancerIP loadBalancerSourceRanges:[string] externalName externalTrafficPolicy "
     "healthCheckNodePort:int publishNotReadyAddresses:bool sessionAffinityConfig:*SessionAffinity ipFamilies:[string] "
     "ipFamilyPolicy:* allocateLoadBalancerNodePorts:*bool loadBalancerClass:* internalTrafficPolicy:* "
     "trafficDistribution:*"},
    {"ServicePorts", "ServicePort", merged_by("port", "protocol")},
    {"ServicePort", "name protocol=TCP appProtocol:* port:!int targetPort:intstr nodePort:int"},
    {"SessionAffinity", "clientIP:ClientAffinity"},
    {"ClientAffinity", "timeoutSeconds:*int=10800"},
    {"Ingress", "apiVersion kind metadata:Metadata spec:IngressSpec status:any"},
    {"IngressSpec", "ingressClassName:* defaultBackend:*Backend tls:[IngressTls] rules:[IngressRule]"},
    {"IngressTls", "hosts:[string] secretName"},
    {"IngressRule", "host http:*IngressPaths"},
    {"IngressPaths", "paths:[IngressPath]"},
    {"IngressPath", "path pathType:* backend:Backend"},
    {"Backend", "service:*ServiceBackend resource:*TypedReference", one_of("resource service")},
    {"ServiceBackend", "name:! port:BackendPort"},
    {"BackendPort", "name number:int", {.alternatives = "name number", .is_atomic = true}},
    {"NetworkPolicy", "apiVersion kind metadata:Metadata spec:NetworkPolicySpec"},
    {"NetworkPolicySpec", "podSelector:Selector ingress:[InboundRule] egress:[OutboundRule] policyTypes:[string]"},
    {"InboundRule", "ports:[PolicyPort] from:[Peer]"},
    {"OutboundRule", "ports:[PolicyPort] to:[Peer]"},
    {"PolicyPort", "protocol:*=TCP port:*intstr endPort:*int"},
    {"Peer", "podSelector:*Selector namespaceSelector:*Selector ipBlock:*IpBlock"},
    {"IpBlock", "cidr:! except:[string]"},

    // Configuration and access
    {"ConfigMap", "apiVersion kind metadata:Metadata data:{text} binaryData:{bytes} immutable:*bool"},
    {"Secret", "apiVersion kind metadata:Metadata data:{bytes} stringData:{text} type=Opaque immutable:*bool"},
    {"ServiceAccount",
     "apiVersion kind metadata:Metadata secrets:AccountSecrets imagePullSecrets:[Reference] "
     "automountServiceAccountToken:*bool"},
    {"AccountSecrets", "ObjectReference", by_name},
    {"Role", "apiVersion kind metadata:Metadata rules:[Rule]"},
    {"ClusterRole", "apiVersion kind metadata:Metadata rules:[Rule] aggregationRule:*Aggregation"},
    {"Rule", "verbs:[string] apiGroups:[string] resources:[string] resourceNames:[string] nonResourceURLs:[string]"},
    {"Aggregation", "clusterRoleSelectors:[Selector]"},
    {"RoleBinding", "apiVersion kind metadata:Metadata subjects:[Subject] roleRef:RoleReference"},
    {"Subject", "kind:! apiGroup name:! namespace", atomic},
    {"RoleReference", "apiGroup=rbac.authorization.k8s.io kind:! name:!", atomic},

    // Storage and limits
    {"PersistentVolume", "metadata:Metadata spec:VolumeSpec ..."},
    {"VolumeSpec", "capacity:{quantity} volumeMode:*=Filesystem hostPath:*HostPath nfs:*Nfs ..."},
    {"StorageClass",
     "apiVersion kind metadata:Metadata parameters:{text} provisioner:! reclaimPolicy:*=Delete mountOptions:[string] "
     "allowVolumeExpansion:*bool volumeBindingMode:*=Immediate allowedTopologies:[any]"},
    {"VolumeAttributesClass", "metadata:Metadata parameters:{text} ..."},
    {"CSIStorageCapacity", "metadata:Metadata capacity:*quantity maximumVolumeSize:*quantity ..."},
    {"PriorityClass",
     "apiVersion kind metadata:Metadata value:!int globalDefault:bool description "
     "preemptionPolicy:*=PreemptLowerPriority"},
    {"RuntimeClass", "metadata:Metadata overhead:*Overhead ..."},
    {"Overhead", "podFixed:{quantity}"},
    {"ResourceQuota", "metadata:Metadata spec:QuotaSpec ..."},
    {"QuotaSpec", "hard:{quantity} ..."},
    {"LimitRange", "metadata:Metadata spec:LimitSpec ..."},
    {"LimitSpec", "limits:[Limit]"},
    {"Limit",
     "type:! min:{quantity} max:{quantity} default:{quantity} defaultRequest:{quantity} "
     "maxLimitRequestRatio:{quantity}"},

    // Extending the server. Mutating webhooks are called one after another, and validating ones all at once.
    {"MutatingWebhookConfiguration", "apiVersion kind metadata:Metadata webhooks:MutatingWebhooks"},
    {"ValidatingWebhookConfiguration", "apiVersion kind metadata:Metadata webhooks:ValidatingWebhooks"},
    {"MutatingWebhooks", "MutatingWebhook", by_name_in_order},
    {"ValidatingWebhooks", "ValidatingWebhook", by_name},
    {"MutatingWebhook",
     "name:! clientConfig:WebhookClient matchConditions:Expressions rules:[WebhookRule] failurePolicy:*=Fail "
     "matchPolicy:*=Equivalent namespaceSelector:Selector objectSelector:Selector sideEffects:* timeoutSeconds:*int=10 "
     "admissionReviewVersions:[string] reinvocationPolicy:*=Never"},
    {"ValidatingWebhook",
     "name:! clientConfig:WebhookClient matchConditions:Expressions rules:[WebhookRule] failurePolicy:*=Fail "
     "matchPolicy:*=Equivalent namespaceSelector:Selector objectSelector:Selector sideEffects:* timeoutSeconds:*int=10 "
     "admissionReviewVersions:[string]"},
    {"WebhookClient", "url:* service:*WebhookService caBundle:bytes"},
    {"WebhookService", "namespace:! name:! path:* port:*int=443"},
    {"WebhookRule", "operations:[string] apiGroups:[string] apiVersions:[string] resources:[string] scope:*=*"},
    {"Expressions", "Expression", by_name},
    {"Expression", "name:! expression:!"},
    {"AdmissionPolicy", "metadata:Metadata spec:AdmissionPolicySpec ..."},
    {"AdmissionPolicySpec", "matchConditions:Expressions variables:PolicyVariables ..."},
    {"PolicyVariables", "PolicyVariable", by_name_in_order},
    {"PolicyVariable", "name:! expression:!", atomic},
    {"APIService", "metadata:Metadata spec:ApiServiceSpec ..."},
    {"ApiServiceSpec", "caBundle:bytes ..."},
    {"CertificateSigningRequest", "metadata:Metadata spec:SigningSpec ..."},
    {"SigningSpec", "request:bytes ..."},
    // The schemas inside a definition can hold any JSON, nulls included.
    {"CustomResourceDefinition", "metadata:Metadata spec:DefinitionSpec ..."},
    {"DefinitionSpec", "versions:[DefinedVersion] validation:*json conversion:*Conversion ..."},
    {"DefinedVersion", "schema:*json ..."},
    {"Conversion", "webhook:*ConversionWebhook ..."},
    {"ConversionWebhook", "clientConfig:*WebhookClient ..."},
});

constexpr std::size_t count_in_rows(std::string_view characters) {
  std::size_t count = 0;
  for (const TypeRow& row : type_rows) {
    for (const char character : characters)
      count += static_cast<std::size_t>(std::ranges::count(row.fields, character));
  }
  return count;
}

// Reads the rows into schemas that point at each other, while the program is compiled.
class TypeTable {
 public:
  constexpr TypeTable() {
    std::array<const TypeRow*, type_rows.size()> sorted{};
    std::ranges::transform(type_rows, sorted.begin(), [](const TypeRow& row) { return &row; });
    std::ranges::sort(sorted, {}, &TypeRow::name);
    for (std::size_t i = 0; i < sorted.size(); ++i) {
      types_[i] = sorted[i]->traits;
      types_[i].name = sorted[i]->name;
    }
    for (std::size_t i = 0; i < sorted.size(); ++i) define(types_[i], sorted[i]->fields);
  }

  constexpr const Schema& named(std::string_view name) const {
    const auto* found = std::ranges::lower_bound(types_, name, {}, &Schema::name);
    if (found == types_.end() || found->name != name) refuse(name);
    return *found;
  }

 private:
  [[noreturn]] static void refuse(std::string_view name) {
    throw Error(ErrorCode::internal, concat("there is no built-in type ", name));
  }

  constexpr void define(Schema& type, std::string_view fields) {
    if (fields.empty()) return;
    if (type.shape != Shape::list) type.shape = Shape::map;
    if (type.shape == Shape::list || type.type == Schema::Type::dictionary) {
      type.element = &named(fields);
      return;
    }
    type.is_closed = !fields.ends_with("...");
    const std::size_t first = field_count_;
    while (!fields.empty() && fields != "...") {
      std::string_view word = fields;
      fields = cut_after(word, ' ');
      fields_[field_count_++] = read_field(word);
    }
    type.fields = std::span(fields_).subspan(first, field_count_ - first);
  }

  static constexpr std::string_view cut_after(std::string_view& text, char separator) {
    const std::size_t at = std::min(text.find(separator), text.size());
    const std::string_view rest = text.substr(std::min(at + 1, text.size()));
    text = text.substr(0, at);
    return rest;
  }

  constexpr Schema::Field read_field(std::string_view word) {
    using enum Schema::Field::Zero;
    const std::string_view fallback = cut_after(word, '=');
    std::string_view type = cut_after(word, ':');
    auto zero = omitted;
    if (type.starts_with('*') || type.starts_with('!')) {
      zero = type.front() == '*' ? kept : implied;
      type.remove_prefix(1);
    }
    return {word, &read_type(type.empty() ? "string" : type), zero, fallback};
  }

  constexpr const Schema& read_type(std::string_view type) {
    if (is_alpha(type.front())) return named(type);
    Schema& collection = collections_[collection_count_++];
    collection = {.name = type, .shape = Shape::list, .element = &named(type.substr(1, type.size() - 2))};
    if (type.front() == '{') {
      collection.type = Schema::Type::dictionary;
      collection.shape = Shape::map;
    }
    return collection;
  }

  std::array<Schema, type_rows.size()> types_{};  // by name
  std::array<Schema, count_in_rows("[{")> collections_{};
  std::size_t collection_count_ = 0;
  std::array<Schema::Field, type_rows.size() + count_in_rows(" ")> fields_{};
  std::size_t field_count_ = 0;
};

constexpr TypeTable type_table;

}  // namespace

const Schema& built_in_type(std::string_view name) { return type_table.named(name); }

}  // namespace chartplan::manifest
