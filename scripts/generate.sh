#!/usr/bin/env bash
# Rewrites the C++, Python, Go and manual that are made from docs/request.schema.json.
source scripts/lib/prelude.sh

need_python
python -B scripts/request_schema
