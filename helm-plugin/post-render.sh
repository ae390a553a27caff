#!/bin/sh
# Has Helm pass standard input through the post-renderer that the arguments name. To Helm 3 that is a program, and to
# Helm 4 a plugin, which only Helm can find and run.
set -e
relay=$(readlink -f "$HELM_PLUGIN_DIR/relay")
manifests=$(HELM_DEBUG=false "$HELM_BIN" template relay "$relay" --set-file manifests=/dev/stdin "$@")
printf '%s\n' "$manifests" | sed '\|^# Source: relay/templates/manifests.yaml$|d'
