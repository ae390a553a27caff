{{- range $part, $own := .Values.services }}
{{- $service := mergeOverwrite (deepCopy $.Values.defaults) $own }}
{{- $it := dict "root" $ "part" $part "service" $service }}
{{- if $service.enabled }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "market.metadata" $it }}
spec:
  replicas: {{ $service.replicas }}
  selector:
    matchLabels: {{- include "market.selector" $it | nindent 6 }}
  template:
    metadata:
      labels: {{- include "market.labels" $it | nindent 8 }}
      annotations:
        checksum/settings: {{ include (print $.Template.BasePath "/settings.yaml") $ | sha256sum }}
    spec:
      serviceAccountName: {{ template "market.name" $it }}
      {{- include "market.pod" $it | indent 6 }}
---
apiVersion: v1
kind: Service
{{ include "market.metadata" $it }}
spec:
  selector: {{- include "market.selector" $it | nindent 4 }}
  ports:
    {{- range $name := keys $service.ports | sortAlpha }}
    - name: {{ $name }}
      port: {{ index $service.ports $name }}
      targetPort: {{ $name }}
    {{- end }}
---
apiVersion: v1
kind: ServiceAccount
{{ include "market.metadata" $it }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
{{ include "market.metadata" $it }}
rules: {{- toYaml $service.rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
{{ include "market.metadata" $it }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ include "market.name" $it }}}
subjects:
  - kind: ServiceAccount
    name: {{ include "market.name" $it }}
{{- if or (not $service.host) (semverCompare "<1.19-0" $.Capabilities.KubeVersion.Version) }}
{{- else if $.Capabilities.APIVersions.Has "networking.k8s.io/v1" }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
{{ include "market.metadata" $it }}
spec:
  rules:
    - host: {{ $service.host | quote }}
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: {{ include "market.name" $it }}, port: {name: http}}}}
{{- end }}
{{- end }}
{{- end }}
