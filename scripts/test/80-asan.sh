#!/usr/bin/env bash
# The C++ and C tests, and the fuzzers' kept inputs, under AddressSanitizer and UBSan.
source scripts/lib/prelude.sh
source scripts/lib/sanitizers.sh

need_judges
build_sanitized asan tests/all
ulimit -s 65536 # the tests of core call it on the main thread, without the deep stack that capi makes
ctest --test-dir build/asan --parallel "$(nproc)" --output-on-failure --no-tests=error

seeds=build/asan/seeds
write_seeds $seeds
for target in $(fuzz_targets); do
  "build/asan/bin/fuzz_$target" -runs=0 -verbosity=0 -artifact_prefix=build/asan/ "$seeds/$target"
done
