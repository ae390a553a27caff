#!/usr/bin/env bash
# Times an empty plan of ten releases beside hashicorp/helm.
source scripts/lib/prelude.sh
source scripts/lib/terraform.sh

need_provider_go || exit 0
need_python
build_provider
PYTHONPATH=tests/e2e:tests/terraform tests/support/local-cluster python benchmarks/terraform.py "$@"
