{{/* Each takes a dict of `root`, and of `part`, which names a service. */}}
{{- define "market.name" -}}
{{- $base := ternary .root.Release.Name (printf "%s-%s" .root.Release.Name .root.Chart.Name) (contains .root.Chart.Name .root.Release.Name) -}}
{{- printf "%s-%s" $base .part | lower | replace "_" "-" | trunc 63 | trimSuffix "-" -}}
{{- end -}}

{{- define "market.render" -}}
{{- $text := typeIs "string" .value | ternary .value (toYaml .value) -}}
{{- if contains "{{" $text }}{{ tpl $text .root }}{{ else }}{{ $text }}{{ end -}}
{{- end -}}

{{- define "market.selector" -}}
app.kubernetes.io/name: {{ .root.Chart.Name }}
app.kubernetes.io/instance: {{ .root.Release.Name }}
app.kubernetes.io/component: {{ .part }}
{{- end -}}

{{- define "market.labels" -}}
{{- $own := dict "app.kubernetes.io/managed-by" .root.Release.Service "app.kubernetes.io/version" .root.Chart.AppVersion -}}
{{- $given := include "market.render" (dict "value" .root.Values.global.labels "root" .root) | fromYaml -}}
{{ merge (include "market.selector" . | fromYaml) $own $given | toYaml }}
{{- end -}}

{{- define "market.metadata" -}}
metadata:
  name: {{ include "market.name" . }}
  namespace: {{ .root.Release.Namespace | quote }}
  labels: {{- include "market.labels" . | nindent 4 }}
  {{- with .root.Values.global.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end -}}

{{- define "market.pod" -}}
{{- $service := .service -}}
{{- if not (empty .root.Values.global.pullSecrets) }}
imagePullSecrets: {{ toJson .root.Values.global.pullSecrets }}
{{- end }}
tolerations: {{- toYaml $service.tolerations | nindent 2 }}
containers:
  - name: {{ .part }}
    image: {{ printf "%s/%s:%s" .root.Values.global.registry .part (default .root.Chart.AppVersion $service.image.tag) }}
    imagePullPolicy: {{ $service.image.pullPolicy | quote }}
    securityContext: {{- omit $service.securityContext "enabled" | toYaml | nindent 6 }}
    env:
      {{- range $name, $value := $service.env }}
      - name: {{ $name }}
        value: {{ include "market.render" (dict "value" $value "root" $.root) | quote }}
      {{- end }}
      - name: DATABASE_PASSWORD
        valueFrom:
          secretKeyRef: {name: {{ include "market.name" (dict "root" .root "part" "database") }}, key: password}
    ports:
      {{- range $name, $port := $service.ports }}
      - name: {{ $name }}
        containerPort: {{ int $port }}
      {{- end }}
    {{- if and $service.probe (hasKey $service.ports "http") }}
    readinessProbe:
      httpGet:
        path: {{ $service.probe.path }}
        port: http
      periodSeconds: {{ $service.probe.periodSeconds }}
    {{- end }}
    resources: {{- toYaml $service.resources | nindent 6 }}
{{- end -}}
