#!/usr/bin/env bash
# Records new functions in capi/chartplan.abi. Refuses any other change.
source scripts/lib/prelude.sh
source scripts/lib/abi.sh

describe_abi
abi_has_only_grown || fail "this change would break programs that were built against an earlier version"
cp "$abi_current" "$abi_baseline"
