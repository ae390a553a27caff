replicas: 3
labels:
  team: shop
