"""Templates for the tests against a cluster."""

from collections.abc import Sequence
from typing import Any

VOLUME = """\
{{- if not .Values.stateless }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
{{- end }}
"""
WEB = """\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  {{- if not .Values.autoscaled }}
  replicas: 2
  {{- end }}
  selector:
    matchLabels: {app: {{ .Values.app | default "web" }}}
  template:
    metadata:
      labels: {app: {{ .Values.app | default "web" }}}
    spec:
      containers:
      - name: web
        image: web:{{ .Values.tag | default "1" }}
        env: [{name: MODE, value: fast}]
        ports: [{containerPort: 80}]
        resources:
          limits: {cpu: 1000m, memory: 1024Mi}
"""

SETTINGS = """\
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  colour: {{ .Values.colour | default "red" | quote }}
"""

PASSWORD = """\
apiVersion: v1
kind: Secret
metadata:
  name: db
stringData:
  password: {{ .Values.password | default (randAlphaNum 24) | quote }}
"""

# Reuses its password through `lookup`, and hashes the result into a pod.
LOOKED_UP_PASSWORD = """\
{{- $old := lookup "v1" "Secret" .Release.Namespace "admin" }}
{{- $password := dig "data" "password" (randAlphaNum 24 | b64enc) $old }}
apiVersion: v1
kind: Secret
metadata:
  name: admin
data:
  password: {{ $password }}
---
apiVersion: v1
kind: PodTemplate
metadata:
  name: admin
template:
  metadata:
    annotations:
      checksum: {{ print $password .Release.IsUpgrade | sha256sum | quote }}
  spec:
    containers: [{name: admin, image: admin}]
"""

WEBHOOK = """\
{{- $ca := genCA "ca" 365 }}
{{- $cert := genSignedCert "hook" nil (list "hook.svc") 365 $ca }}
apiVersion: v1
kind: Secret
metadata:
  name: tls
data:
  ca.crt: {{ b64enc $ca.Cert }}
  tls.crt: {{ b64enc $cert.Cert }}
  tls.key: {{ b64enc $cert.Key }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: {{ .Release.Namespace }}
webhooks:
- name: check.demo.test
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig:
    service: {namespace: {{ .Release.Namespace }}, name: hook}
    {{- if not .Values.injected }}
    caBundle: {{ b64enc $ca.Cert }}
    {{- end }}
"""

HOOK = """\
apiVersion: v1
kind: ConfigMap
metadata:
  name: hook
  annotations: {helm.sh/hook: "pre-install,pre-upgrade"}
"""

# Helm waits for it for ever, with the chart's objects already in the cluster.
ENDLESS_HOOK = """\
apiVersion: batch/v1
kind: Job
metadata:
  name: endless
  annotations: {helm.sh/hook: "post-install,post-upgrade"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: job, image: job}]
"""

WIDGET = """\
apiVersion: {{ .Release.Namespace }}.test/v1
kind: Widget
metadata:
  name: one
spec: {size: 1, parts: [a, b]}
"""


def widget_definition(namespace: str, description: str = "first") -> str:
    return f"""\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.{namespace}.test
spec:
  group: {namespace}.test
  scope: Namespaced
  names: {{kind: Widget, plural: widgets}}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {{type: object, description: {description}, x-kubernetes-preserve-unknown-fields: true}}
"""


def definition(group: str, kind: str = "Widget", versions: Sequence[str] = ("v1",), spec: Any = None) -> Any:
    """With no schema for its `spec`, it takes anything. The first version is the stored one."""
    plural = f"{kind.lower()}s"
    schema = {"properties": {"spec": spec}} if spec else {"x-kubernetes-preserve-unknown-fields": True}
    served = {"served": True, "schema": {"openAPIV3Schema": {"type": "object", **schema}}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}", "annotations": {"api-approved.kubernetes.io": "unapproved"}},
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [{"name": name, "storage": name == versions[0], **served} for name in versions],
        },
    }


def thing(kind: str, name: str, api_version: str = "v1", annotations: Any = None, **body: Any) -> Any:
    metadata = {"name": name, **({"annotations": annotations} if annotations else {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **body}


def pod_spec(image: str = "app:1", container: Any = None, **more: Any) -> Any:
    return {"containers": [{"name": "app", "image": image, **(container or {})}], **more}


def workload(kind: str = "Deployment", pod: Any = None, **spec: Any) -> Any:
    template = {"metadata": {"labels": {"app": "app"}}, "spec": pod or pod_spec()}
    return thing(
        kind, "app", "apps/v1", spec={"selector": {"matchLabels": {"app": "app"}}, "template": template, **spec}
    )


def database(size: str = "1Gi", **claim: Any) -> Any:
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}}
    return workload("StatefulSet", volumeClaimTemplates=[{"metadata": {"name": "disk"}, "spec": spec, **claim}])


def job(image: str = "app:1", annotations: Any = None, **spec: Any) -> Any:
    template = {"spec": pod_spec(image, restartPolicy="Never")}
    return thing("Job", "task", "batch/v1", annotations, spec={"template": template, **spec})


def service(*ports: Any, name: str = "app", **spec: Any) -> Any:
    return thing("Service", name, spec={"ports": list(ports), **spec})


def settings(name: str = "settings", annotations: Any = None, **data: str) -> Any:
    return thing("ConfigMap", name, annotations=annotations, data=data)


def hook(events: str, policy: str | None = None, weight: int = 0) -> dict[str, str]:
    """The annotations of one."""
    policies = {"helm.sh/hook-delete-policy": policy} if policy else {}
    return {"helm.sh/hook": events, "helm.sh/hook-weight": str(weight), **policies}
