#!/usr/bin/env bash
# go vet on the benchmark of Helm's SDK. It keeps to the provider's module versions, so that Go compiles the SDK once.
source scripts/lib/prelude.sh
source scripts/lib/terraform.sh

need_provider_go || exit 0
use_installed_library
go -C benchmarks/sdk vet ./...
