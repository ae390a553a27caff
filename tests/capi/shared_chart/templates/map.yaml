{{- $_ := set (first .Values.ports) "host" .Values.host }}
{{- $found := lookup "v1" "ConfigMap" .Release.Namespace "found" }}
{{- $_ := merge $found.data .Values.labels }}
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Chart.Name }}}
data:
  {{- toYaml $found.data | nindent 2 }}
  {{- (.Files.Glob "*.txt").AsConfig | nindent 2 }}
  ports: {{ toJson .Values.ports | quote }}
  version: {{ semverCompare ">=1.20" .Capabilities.KubeVersion.Version | quote }}
  token: {{ randAlphaNum 8 }}
  text: {{ tpl "{{ regexReplaceAll `[aeiou]` .Release.Name `_` }}" . }}
  {{- if eq .Values.host "localhost" }}
  local: "true"
  {{- end }}
