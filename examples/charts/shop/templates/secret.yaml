apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}
stringData:
  DATABASE_PASSWORD: {{ required "database.password is required" .Values.database.password | quote }}
  SESSION_KEY: {{ randAlphaNum 32 | quote }}
