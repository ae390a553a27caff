#!/usr/bin/env bash
# ShellCheck.
source scripts/lib/prelude.sh

need_packages git shellcheck
sources dev .ci/run '*.sh' | xargs -0 shellcheck --external-sources
