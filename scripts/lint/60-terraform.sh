#!/usr/bin/env bash
# go vet on the Terraform provider. The step "go" checks its formatting.
source scripts/lib/prelude.sh
source scripts/lib/terraform.sh

need_provider_go || exit 0
use_installed_library
go -C "$provider_module" vet "${provider_flags[@]}" ./...
