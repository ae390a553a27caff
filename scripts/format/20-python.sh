#!/usr/bin/env bash
# Rewrites Python with ruff.
source scripts/lib/prelude.sh

need_python
ruff check --quiet --fix-only
ruff format --quiet
