# shellcheck shell=bash
# Working with Go.

# need_go [VERSION]: puts a Go that is at least that new on the PATH. Returns 1, after a skip, if there is none.
# shellcheck disable=SC2120
need_go() {
  local oldest=${1:-1.24} found
  export GOTOOLCHAIN=local CGO_ENABLED=1 CC=${CC:-gcc} CXX=${CXX:-g++}
  found=$(go env GOVERSION 2>/dev/null) || found=go0
  if ! printf '%s\n' "go$oldest" "$found" | sort --version-sort --check=quiet; then
    need_conda_tool "go$oldest" go "go-nocgo>=$oldest" || fail "cannot install Go $oldest"
    [[ -x $CHARTPLAN_TOOLS/go$oldest/bin/go ]] || return 1
    export PATH=$CHARTPLAN_TOOLS/go$oldest/bin:$PATH
  fi
}

# use_installed_library: installs the release build into build/installed, and lets cgo and its programs find it there.
# $CHARTPLAN_PREFIX names an installation to use instead.
use_installed_library() {
  if [[ -z ${CHARTPLAN_PREFIX:-} ]]; then
    export CHARTPLAN_PREFIX=$PWD/build/installed
    build release chartplan_cli chartplan_shared chartplan_static
    cmake --install build/release --prefix "$CHARTPLAN_PREFIX" >/dev/null
  fi
  export PKG_CONFIG_PATH=$CHARTPLAN_PREFIX/lib/pkgconfig LD_LIBRARY_PATH=$CHARTPLAN_PREFIX/lib
}
