defaults:
  image:
    tag: 2.5.0
services:
  basket:
    replicas: 4
