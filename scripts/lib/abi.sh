# shellcheck shell=bash
# The shared library's ABI, as libabigail sees it: its symbols, their versions, and the types of chartplan.h.

abi_baseline=capi/chartplan.abi
abi_current=build/release/chartplan.abi

describe_abi() {
  need_packages abigail-tools
  build release chartplan_shared
  abidw --headers-dir build/release/include --drop-private-types --exported-interfaces-only --drop-undefined-syms \
    --no-architecture --no-comp-dir-path --no-corpus-path --no-elf-needed --no-show-locs --short-locs \
    --type-id-style hash --out-file "$abi_current" build/release/lib/libchartplan.so
}

abi_is_the_same() { abidiff "$abi_baseline" "$abi_current"; }
abi_has_only_grown() { abidiff --no-added-syms "$abi_baseline" "$abi_current"; }
