{{- range list .Values.first .Values.second }}
{{- $name := print "db-" . }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
data:
  password: {{ lookup "v1" "Secret" $.Release.Namespace $name | dig "data" "password" (randAlphaNum 16 | b64enc) }}
{{- end }}
---
apiVersion: example.com/v1
kind: Widget
metadata:
  name: web
spec:
  level: {{ .Values.level | default "info" }}
  seed: {{ randAlpha 8 }}
