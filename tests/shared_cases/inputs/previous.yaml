apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels: {tier: old}
data:
  greeting: goodbye
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: retired
