#!/usr/bin/env bash
# ruff and mypy.
source scripts/lib/prelude.sh

need_python
ruff format --check --quiet
ruff check --quiet
mypy
