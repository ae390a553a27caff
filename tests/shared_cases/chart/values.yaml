greeting: hello
replicas: 1
metrics: false
token: ""
ports: [80]
labels:
  tier: web
extra: {}
