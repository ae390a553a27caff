#!/usr/bin/env bash
# Holds a folder of charts against a Helm, byte for byte: FOLDER [--helm PROGRAM]; --help has the rest.
source scripts/lib/prelude.sh

need_python
[[ -x $CHARTPLAN_BIN && $CHARTPLAN_BIN != "$PWD"/build/release/* ]] || build release chartplan_cli
root=$PWD
cd "${CHARTPLAN_CALLED_FROM:-.}"
python "$root/scripts/exact.py" "$@"
