apiVersion: v1
kind: ConfigMap
metadata:
  name: hook-{{ randAlpha 6 | lower }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
