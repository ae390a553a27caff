# shellcheck shell=bash
# Working with the Terraform provider.

source scripts/lib/go.sh

provider_module=examples/terraform-provider
# Go plugins would keep the linker from dropping unused code, and debug information slows it too.
provider_flags=(-tags kustomize_disable_go_plugin_support -ldflags=-w)

# Helm's SDK needs a newer Go than the binding does.
need_provider_go() { need_go "$(sed -n 's/^go \([0-9]*\.[0-9]*\).*/\1/p' "$provider_module/go.mod")"; }

# build_provider: builds $CHARTPLAN_PROVIDER, and installs what runs it. Call need_provider_go first.
build_provider() {
  export CHARTPLAN_PROVIDER=${CHARTPLAN_PROVIDER:-$PWD/build/terraform/terraform-provider-chartplan}
  need_judges
  need_conda_tool terraform terraform terraform=1.15.5 terraform-provider-helm=3.1.2
  need_conda_tool opentofu tofu opentofu=1.11.5
  use_installed_library
  go -C "$provider_module" build "${provider_flags[@]}" -o "$CHARTPLAN_PROVIDER"
}
