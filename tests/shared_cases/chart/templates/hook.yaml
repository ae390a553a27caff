apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}-setup
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-weight: "-5"
stringData:
  key: {{ randAlphaNum 16 | quote }}
