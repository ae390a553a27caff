#!/usr/bin/env bash
# Every language gives the same plan bytes as the command, offline and against a real API server.
source scripts/lib/prelude.sh
source scripts/lib/go.sh
source scripts/lib/python.sh

need_go || exit 0
need_judges
use_installed_library
use_installed_wheel
CHARTPLAN_RUNNERS=$(mktemp -d)
export CHARTPLAN_RUNNERS CHARTPLAN_BIN=$CHARTPLAN_PREFIX/bin/chartplan
trap 'rm -rf "$CHARTPLAN_RUNNERS"' EXIT

read -ra flags < <(pkg-config --cflags --libs chartplan)
cc -std=c99 -D_POSIX_C_SOURCE=200809L -Wall -Wextra -Werror tests/shared_cases/runners/plan.c "${flags[@]}" \
  -o "$CHARTPLAN_RUNNERS/c"
go -C tests/shared_cases/runners/go build -o "$CHARTPLAN_RUNNERS/go"
install tests/shared_cases/runners/plan.py "$CHARTPLAN_RUNNERS/python"
pytest --quiet tests/shared_cases
