#!/usr/bin/env bash
# Rewrites Go with gofmt.
source scripts/lib/prelude.sh
source scripts/lib/go.sh

need_packages git
need_go || exit 0
sources '*.go' | xargs -0 gofmt -s -w
