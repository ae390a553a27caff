apiVersion: v2
name: market
description: A chart that does what large public charts do, for counting instructions
version: 1.0.0
appVersion: "2.4.1"
kubeVersion: ">=1.25.0-0"
