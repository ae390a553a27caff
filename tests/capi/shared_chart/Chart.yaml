apiVersion: v2
name: demo
version: 1.0.0
description: Reads and writes all that the threads of a host can share.
dependencies:
  - {name: part, version: 1.0.0}
