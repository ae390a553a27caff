#!/usr/bin/env bash
# The Terraform provider, under real Terraform and OpenTofu and against a real API server.
# CHARTPLAN_SEEDS=1-50 tries more generated configurations, and CHARTPLAN_CORPUS adds three public charts.
source scripts/lib/prelude.sh
source scripts/lib/terraform.sh

need_provider_go || exit 0
need_python
need_registry
build_provider
pytest tests/terraform --numprocesses "$(nproc)" --ignore tests/terraform/test_real_charts.py
# One at a time, since these charts have cluster-scoped objects.
[[ -z ${CHARTPLAN_CORPUS:-} ]] || pytest tests/terraform/test_real_charts.py
