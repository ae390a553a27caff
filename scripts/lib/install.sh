# shellcheck shell=bash
# Installing what is missing. Each function is quick and silent when there is nothing to do.

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# need_packages NAME...: Debian packages.
need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    note "this is not Debian, so install the equivalents of these yourself: $*"
    return
  fi
  local name missing=()
  for name; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$name" 2>/dev/null) == installed* ]] || missing+=("$name")
  done
  ((${#missing[@]})) || return 0
  note "installing with apt: ${missing[*]}"
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# need_conda_tool FOLDER PROGRAM SPEC...: conda-forge packages, in $CHARTPLAN_TOOLS/FOLDER, that bring bin/PROGRAM.
# Without a conda client it records a skip, and the caller finds the program missing.
need_conda_tool() {
  local prefix=$CHARTPLAN_TOOLS/$1 program=$2 client
  shift 2
  [[ ! -x $prefix/bin/$program ]] || return 0
  if ! client=$(command -v micromamba || command -v mamba || command -v conda); then
    skip "the tests that need $*: there is no micromamba, mamba or conda to install it with"
    return
  fi
  note "installing from conda-forge into $prefix: $*"
  "$client" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
}

# need_helm NAME VERSION: that Helm, in $CHARTPLAN_TOOLS/helmNAME. conda-forge has none past 3.19.0 and 4.2.0, so those
# are built from their Go modules, with the settings that Helm's Makefile gives them.
need_helm() (
  local prefix=$CHARTPLAN_TOOLS/helm$1 version=$2 module=helm.sh/helm/v${2%%.*} newest=4.2.0 client flags
  [[ ! -x $prefix/bin/helm ]] || return 0
  [[ $version != 3.* ]] || newest=3.19.0
  if printf '%s\n' "$version" "$newest" | sort --version-sort --check=quiet; then
    need_conda_tool "helm$1" helm "kubernetes-helm=$version"
    return
  fi
  # shellcheck source=/dev/null # it would take what this subshell exports for lost
  source scripts/lib/go.sh
  need_go 1.26 || return 0
  note "building Helm $version into $prefix"
  client=$(sed -n 's,^\sk8s.io/client-go v0\.\([0-9]*\).*,\1,p' "$(go list -m -f '{{.GoMod}}' "$module@v$version")")
  flags="-s -X $module/internal/version.version=v$version -X $module/pkg/chartutil.k8sVersionMinor=$client"
  GOBIN=$prefix/bin go install -ldflags "$flags" "$module/cmd/helm@v$version"
)

# Each Helm of the library's table, under its shortest name: helm4, helm4.3.2 and so on.
need_helms() {
  local helms name version
  need_packages jq
  build release chartplan_cli
  helms=$("$CHARTPLAN_BIN" version -o json | jq -r '.helm_versions[] | "\(.aliases[0] // .version) \(.version)"')
  while read -r name version; do need_helm "$name" "$version" </dev/null; done <<<"$helms"
}

# The real programs that the tests compare with and run against.
need_judges() {
  need_helms
  need_api_server
}

need_api_server() {
  need_packages openssl curl
  need_conda_tool kubernetes kube-apiserver kubernetes-server=1.34 etcd
}

# The real helmfile, and what encrypts and decrypts its `secrets`.
need_helmfile() {
  need_conda_tool helmfile helmfile helmfile=1.5.2
  need_conda_tool sops sops go-sops=3.13 age
}

# Debian's docker-registry, unpacked and not installed, since the package would start a service.
need_registry() {
  local prefix=$CHARTPLAN_TOOLS/registry
  [[ ! -x $prefix/usr/bin/docker-registry ]] || return 0
  if ! command -v apt-get >/dev/null; then
    skip "the tests that need docker-registry: there is no apt to get it with"
    return
  fi
  note "unpacking docker-registry into $prefix"
  mkdir -p "$prefix"
  as_root apt-get update -qq >&2
  (cd "$prefix" && apt-get download -qq docker-registry >&2 && dpkg-deb --extract ./*.deb . && rm ./*.deb)
}

# need_python [REQUIREMENTS]: activates the tools' virtual environment, with that file's packages in it.
# shellcheck disable=SC2120
need_python() {
  local requirements=${1:-scripts/requirements.txt} prefix=$CHARTPLAN_TOOLS/python stamp
  stamp=$prefix/installed-$(sha256sum <"$requirements" | cut -c-16)
  if [[ ! -f $stamp ]]; then
    need_packages python3 python3-venv
    note "installing $requirements into $prefix"
    [[ -x $prefix/bin/pip ]] || python3 -m venv "$prefix"
    "$prefix/bin/pip" install --quiet --disable-pip-version-check --requirement "$requirements" >&2
    touch "$stamp"
  fi
  export VIRTUAL_ENV=$prefix PATH=$prefix/bin:$PATH
}
