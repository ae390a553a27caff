#!/usr/bin/env bash
# Opens a shell with chartplan and a throwaway cluster, for the guides. Arguments add `python` and `terraform`.
source scripts/lib/prelude.sh
source scripts/lib/python.sh
source scripts/lib/terraform.sh

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

need_packages git python3
need_api_server
need_helm 4 4.2.0
need_helmfile
use_installed_library
PATH=$CHARTPLAN_PREFIX/bin:$CHARTPLAN_TOOLS/helm4/bin:$CHARTPLAN_TOOLS/helmfile/bin:$PATH
for extra; do
  case $extra in
    python) use_installed_wheel ;;
    terraform)
      need_provider_go
      build_provider
      tests/support/provider-mirror "$scratch"
      export TF_CLI_CONFIG_FILE=$scratch/cli.tfrc PATH=$CHARTPLAN_TOOLS/terraform/bin:$PATH
      ;;
    *) fail "the sandbox can add python and terraform, but not '$extra'" ;;
  esac
done

# Nothing that is done in the sandbox may reach the user's own cluster, plugins or repositories.
unset "${!HELM_@}" "${!KUBE_@}"
export CHECKOUT=$PWD HELM_{CACHE,CONFIG,DATA}_HOME="$scratch/helm"
mkdir "$scratch/work"
cd "$scratch/work"
note "starting a cluster; exit deletes it, and $PWD"
"$CHECKOUT/tests/support/local-cluster" env PS1='sandbox:\W\$ ' bash --norc
