"""Templates for the tests against a cluster."""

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
