#!/usr/bin/env bash
# Plans the example chart with one unknown input and one secret.
source scripts/lib/prelude.sh

build release chartplan_cli

arguments=(plan shop examples/charts/shop --namespace apps --offline
  --unknown database.host --set-sensitive database.password=correct-horse)
printf '\n$ chartplan %s\n\n' "${arguments[*]}" >&2
"$CHARTPLAN_BIN" "${arguments[@]}"
