#!/usr/bin/env bash
# The shared library exports chartplan.h and nothing else, as capi/chartplan.abi records it.
source scripts/lib/prelude.sh
source scripts/lib/abi.sh

describe_abi
declared=$(grep -oP '^CHARTPLAN_API .*?\Kchartplan_\w+(?=\()' capi/chartplan.h | sort)
exported=$(nm --dynamic --defined-only build/release/lib/libchartplan.so |
  awk '$3 !~ /^CHARTPLAN_/ { sub(/@@CHARTPLAN_.*/, "", $3); print $3 }' | sort)
diff <(echo "$declared") <(echo "$exported") || fail "chartplan.h (<) and the library (>) differ: see capi/chartplan.map"
abi_is_the_same || fail "the ABI has changed; if it has only grown, record that with ./dev record-abi"
