#!/usr/bin/env bash
# Every language plans as the command does, and applies, against a real API server.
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
cc -std=c99 -Wall -Wextra -Wpedantic -Werror examples/c/apply.c "${flags[@]}" -o "$CHARTPLAN_RUNNERS/c-example"
go -C examples/go build -o "$CHARTPLAN_RUNNERS/go-example" ./apply
go -C bindings/go test -c -race -tags cluster -o "$CHARTPLAN_RUNNERS/go-tests"
go -C tests/shared_cases/runners/go build -o "$CHARTPLAN_RUNNERS/go"
install tests/shared_cases/runners/plan.py "$CHARTPLAN_RUNNERS/python"
pytest --quiet tests/shared_cases
