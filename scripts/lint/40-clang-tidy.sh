#!/usr/bin/env bash
# clang-tidy, on the release build's units; .clang-tidy has the checks.
source scripts/lib/prelude.sh

need_packages clang-tidy-22 python3
configure release
# The compile commands are GCC's, whose warnings the build has already made errors.
run-clang-tidy-22 -p build/release -j "$(nproc)" -quiet -hide-progress -config-file .clang-tidy -extra-arg=-w
