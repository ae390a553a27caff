apiVersion: v1
kind: Secret
metadata:
  name: db
data:
  password: {{ randAlphaNum 24 | b64enc }}
  token: {{ .Values.token | b64enc }}
  key: {{ .Values.key | b64enc }}
