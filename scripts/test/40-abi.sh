#!/usr/bin/env bash
# The libraries export chartplan.h and nothing else, and the shared one as capi/chartplan.abi records it.
source scripts/lib/prelude.sh
source scripts/lib/abi.sh

describe_abi
declared=$(grep -oP '^CHARTPLAN_API .*?\Kchartplan_\w+(?=\()' capi/chartplan.h | sort)
exported=$(nm --dynamic --defined-only build/release/lib/libchartplan.so |
  awk '$3 !~ /^CHARTPLAN_/ { sub(/@@CHARTPLAN_.*/, "", $3); print $3 }' | sort)
diff <(echo "$declared") <(echo "$exported") || fail "chartplan.h (<) and the library (>) differ: see capi/chartplan.map"
abi_is_the_same || fail "the ABI has changed; if it has only grown, record that with ./dev record-abi"

build release chartplan_static
archived=$(nm --extern-only --defined-only --format=just-symbols build/release/lib/libchartplan.a | sort)
diff <(echo "$declared") <(echo "$archived") || fail "chartplan.h (<) and the static library (>) differ"
