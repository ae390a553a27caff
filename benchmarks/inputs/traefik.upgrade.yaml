image:
  pullPolicy: Always
deployment:
  replicas: 3
