#!/usr/bin/env bash
# The layout of C and C++.
source scripts/lib/prelude.sh

need_packages git clang-format-22
sources '*.c' '*.cpp' '*.h' | xargs -0 clang-format-22 --dry-run --Werror
