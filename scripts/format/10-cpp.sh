#!/usr/bin/env bash
# Rewrites C and C++ with clang-format.
source scripts/lib/prelude.sh

need_packages git clang-format-22
sources '*.c' '*.cpp' '*.h' | xargs -0 clang-format-22 -i
