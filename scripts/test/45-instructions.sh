#!/usr/bin/env bash
# The command takes no more instructions for the project's charts than benchmarks/instructions.json allows.
source scripts/lib/prelude.sh

need_packages valgrind
need_python
build release chartplan_cli
python benchmarks/instructions.py "$CHARTPLAN_BIN" "$@"
