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

# The real programs that the tests compare with and run against.
need_judges() {
  need_packages openssl curl
  need_conda_tool helm4 helm kubernetes-helm=4.2.0
  need_conda_tool helm3 helm kubernetes-helm=3.19.0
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
