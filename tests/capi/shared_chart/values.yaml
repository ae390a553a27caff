global: {zone: north}
labels: {tier: a name that is too long for one cell}
ports: [{name: http}]
