#!/usr/bin/env bash
# Every language gives the same plan bytes as the command.
source scripts/lib/prelude.sh
source scripts/lib/go.sh

need_go || exit 0
need_python
use_installed_library
CHARTPLAN_RUNNERS=$(mktemp -d)
export CHARTPLAN_RUNNERS CHARTPLAN_BIN=$CHARTPLAN_PREFIX/bin/chartplan
trap 'rm -rf "$CHARTPLAN_RUNNERS"' EXIT

read -ra flags < <(pkg-config --cflags --libs chartplan)
cc -std=c99 -Wall -Wextra -Werror tests/shared_cases/runners/plan.c "${flags[@]}" -o "$CHARTPLAN_RUNNERS/c"
go -C tests/shared_cases/runners/go build -o "$CHARTPLAN_RUNNERS/go"
pytest --quiet tests/shared_cases
