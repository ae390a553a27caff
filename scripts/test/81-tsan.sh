#!/usr/bin/env bash
# The tests of the C ABI, which share handles among threads, under ThreadSanitizer.
source scripts/lib/prelude.sh
source scripts/lib/sanitizers.sh

build_sanitized tsan capi_test
build/tsan/bin/capi_test
