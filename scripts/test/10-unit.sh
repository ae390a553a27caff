#!/usr/bin/env bash
# The tests of each part and of the C ABI.
source scripts/lib/prelude.sh

need_judges
build release
ctest --test-dir build/release --parallel "$(nproc)" --output-on-failure --no-tests=error
