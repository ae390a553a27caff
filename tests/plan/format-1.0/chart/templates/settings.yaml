apiVersion: v1
kind: Secret
metadata:
  name: web
stringData:
  password: {{ randAlphaNum 16 | quote }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  revision: {{ .Release.Revision | quote }}
  shared: {{ empty (lookup "v1" "ConfigMap" .Release.Namespace "shared") | quote }}
  settings: |
    level={{ .Values.level }}
    token={{ .Values.token }}
    size={{ .Values.size }}
