# shellcheck shell=bash
# Building with the presets of CMakePresets.json. Progress goes to standard error.

export CHARTPLAN_BIN=${CHARTPLAN_BIN:-$PWD/build/release/bin/chartplan}

# With relative paths, ccache finds the same objects from another build folder or another copy of the source.
export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1

# configure PRESET
configure() {
  need_packages g++ cmake ninja-build ccache mold pkg-config tzdata libgtest-dev libgmock-dev \
    libcrypt-dev libcurl4-openssl-dev libre2-dev librnp-dev libssl-dev libtomlplusplus-dev libutf8proc-dev \
    libyaml-cpp-dev libyaml-dev nlohmann-json3-dev zlib1g-dev
  cmake --preset "$1" --log-level=WARNING >/dev/null
}

# build PRESET [TARGET...]: with no target, everything.
build() {
  configure "$1"
  cmake --build "build/$1" --parallel "$(nproc)" --target "${2:-all}" "${@:3}" >&2
}
