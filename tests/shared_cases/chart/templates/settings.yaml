apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
  labels: {{- toYaml .Values.labels | nindent 4 }}
data:
  greeting: {{ .Values.greeting | quote }}
  replicas: "{{ .Values.replicas }} ({{ kindOf .Values.replicas }})"
  ports: {{ toJson .Values.ports | quote }}
  extra: {{ toJson .Values.extra | quote }}
  url: "https://{{ .Values.token }}@example.com"
  kubernetes: {{ .Capabilities.KubeVersion.Version }}
  widgets: {{ .Capabilities.APIVersions.Has "example.com/v1" | quote }}
