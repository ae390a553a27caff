image:
  tag: 99.0.0
primary:
  resourcesPreset: large
