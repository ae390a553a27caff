// Templates that do what real charts do, for the planner's tests.
#pragma once

#include <string_view>

namespace chartplan::testing {

// Reads .Values.image and .Values.replicas, and restarts when templates/secret.yaml changes.
constexpr std::string_view deployment_template = R"(apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: {{ .Values.replicas | default 1 }}
  selector:
    matchLabels:
      app: {{ .Values.app | default "web" }}
  template:
    metadata:
      annotations:
        checksum: {{ include (print .Template.BasePath "/secret.yaml") . | sha256sum }}
    spec:
      containers:
      - name: web
        image: {{ .Values.image | default "web:1" }}
)";

constexpr std::string_view api_key_template = R"(apiVersion: v1
kind: Secret
metadata:
  name: web
data:
  key: {{ .Values.apiKey | default "none" | b64enc | quote }}
)";

// Generates a password once, and afterwards reads it back, in other words than it wrote it with.
constexpr std::string_view password_template = R"(
{{- $old := lookup "v1" "Secret" .Release.Namespace "web" -}}
apiVersion: v1
kind: Secret
metadata:
  name: web
data:
{{- if $old }}
  password: {{ $old.data.password }}
{{- else }}
  password: {{ randAlphaNum 24 | b64enc | quote }}
{{- end }}
)";

constexpr std::string_view certificate_template = R"(
{{- $ca := genCAWithKey "ca" 365 (genPrivateKey "ecdsa") }}
{{- $cert := genSignedCertWithKey "web" nil (list (.Values.host | default "web")) 365 $ca (genPrivateKey "ecdsa") -}}
apiVersion: v1
kind: Secret
metadata:
  name: web
data:
  ca.crt: {{ $ca.Cert | b64enc }}
  tls.crt: {{ $cert.Cert | b64enc }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: web
webhooks:
- name: web.example.com
  clientConfig:
    caBundle: {{ $ca.Cert | b64enc }}
)";

// Named by .Values.hookName, which is a template.
constexpr std::string_view hook_template = R"(apiVersion: batch/v1
kind: Job
metadata:
  name: {{ tpl (.Values.hookName | default "migrate") . }}
  annotations:
    helm.sh/hook: {{ .Values.hookEvents | default "pre-install,pre-upgrade" }}
spec:
  backoffLimit: {{ .Values.retries | default 1 }}
)";

constexpr std::string_view widget_definition = R"(apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - {name: v1, served: true, storage: true}
)";

constexpr std::string_view widget = "apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: web\n";

}  // namespace chartplan::testing
