#!/bin/sh
# Helm installs a local plugin as a link to its folder, which helmfile overlooks when it asks for the plugin's version.
# So that link becomes a folder of links.
set -e
[ -L "$HELM_PLUGIN_DIR" ] || exit 0
source=$(readlink -f "$HELM_PLUGIN_DIR")
rm "$HELM_PLUGIN_DIR"
mkdir "$HELM_PLUGIN_DIR"
ln -s "$source"/* "$HELM_PLUGIN_DIR"
