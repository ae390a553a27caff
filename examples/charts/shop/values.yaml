replicas: 2
image: registry.example/shop

database:
  host: ""     # required
  password: "" # required
