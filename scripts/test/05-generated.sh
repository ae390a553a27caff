#!/usr/bin/env bash
# What is made from docs/request.schema.json is up to date.
source scripts/lib/prelude.sh

need_python
python -B scripts/request_schema --check
