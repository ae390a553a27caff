## Settings that every service shares.
global:
  registry: registry.example
  pullSecrets: []
  labels:
    team: commerce
    tier: "{{ .Release.Namespace }}-backend"
  annotations: {}

## What a service has unless it says otherwise. Strings in it may be templates.
defaults:
  enabled: true
  replicas: 2
  image:
    tag: ""  # the chart's appVersion
    pullPolicy: IfNotPresent
  ports:
    http: 8080
    metrics: 9090
  env:
    LOG_LEVEL: info
    RELEASE: "{{ .Release.Name }}"
    DATABASE_URL: 'postgres://{{ include "market.name" (dict "root" . "part" "database") }}:5432/market'
  resources:
    requests: {cpu: 100m, memory: 128Mi}
    limits:
      memory: 0.5Gi
  securityContext:
    runAsNonRoot: true
    runAsUser: 10001
    allowPrivilegeEscalation: false
    readOnlyRootFilesystem: true
    capabilities:
      drop: ["ALL"]
  probe:
    path: /healthz
    periodSeconds: 10
  tolerations:
    - key: dedicated
      operator: Equal
      value: commerce
      effect: NoSchedule
  rules:
    - apiGroups: [""]
      resources: [configmaps, endpoints]
      verbs: [get, list, watch]

services:
  basket: {}
  catalogue:
    replicas: 3
    # Rebuilt every night.
    env:
      INDEX_SCHEDULE: "0 3 * * *"
  checkout:
    ports:
      grpc: 50051
  gateway:
    host: shop.example
  legacy:
    enabled: false
  search:
    resources:
      requests:
        cpu: "1"

database:
  password: ""
  storage: 8Gi
  settings: |
    max_connections = 200
    shared_buffers = 256MB
