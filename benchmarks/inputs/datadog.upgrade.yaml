agents:
  image:
    tag: 7.99.0
clusterAgent:
  replicas: 3
