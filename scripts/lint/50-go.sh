#!/usr/bin/env bash
# gofmt and go vet.
source scripts/lib/prelude.sh
source scripts/lib/go.sh

need_packages git
need_go || exit 0
use_installed_library
unformatted=$(sources '*.go' | xargs -0 gofmt -s -l)
[[ -z $unformatted ]] || fail "run ./dev format go, for: $unformatted"
for module in bindings/go bindings/go/tfvalue examples/go tests/shared_cases/runners/go; do
  go -C "$module" vet -tags cluster ./...
done
