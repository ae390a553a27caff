#!/bin/sh
# Runs the chartplan that this folder was installed with, or else the one on PATH, or else the one built beside it.
here=$(dirname "$(readlink -f "$0")")
if ! chartplan=$(PATH=$here:$PATH:$here/../build/release/bin command -v chartplan); then
  echo "Error: this plugin needs the chartplan command on PATH" >&2
  exit 1
fi
exec "$chartplan" helm-diff "$@"
