#!/usr/bin/env bash
# The tests that need neither Helm nor a cluster, to try a change. `test` runs them all.
source scripts/lib/prelude.sh

need_python
python -B scripts/request_schema --check
build release

# A test that does not find its tool is skipped, except in CI.
export CHARTPLAN_TOOLS=/nonexistent CI=
ctest --test-dir build/release --parallel "$(nproc)" --output-on-failure --no-tests=error
pytest tests/e2e/test_{compare,errors,explain,manual,offline_plan,template}.py --numprocesses "$(nproc)" -rN
