#!/usr/bin/env bash
# Records new functions in capi/chartplan.abi. Refuses any other change.
source scripts/lib/prelude.sh
source scripts/lib/abi.sh

describe_abi
compare_abi --no-added-syms || fail "this change would break programs that were built against an earlier version"
cp "$abi_current" "$abi_baseline"
