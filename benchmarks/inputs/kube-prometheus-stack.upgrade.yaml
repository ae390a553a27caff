prometheus:
  prometheusSpec:
    replicas: 3
prometheusOperator:
  image:
    tag: v0.99.0
