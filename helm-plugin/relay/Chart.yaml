apiVersion: v2
name: relay
version: 1.0.0
description: Renders to the text that post-render.sh gives it.
