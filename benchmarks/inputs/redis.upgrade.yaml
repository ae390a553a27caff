image:
  tag: 99.0.0
replica:
  replicaCount: 5
