global:
  image:
    tag: v9.9.9
server:
  replicas: 3
