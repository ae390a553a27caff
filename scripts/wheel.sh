#!/usr/bin/env bash
# Builds a self-contained Python wheel into build/dist.
source scripts/lib/prelude.sh
source scripts/lib/python.sh

build_wheel
ls build/dist/*.whl
