# shellcheck shell=bash
# The builds with sanitizers, and the fuzzers that are part of one.

export ASAN_SYMBOLIZER_PATH=/usr/bin/llvm-symbolizer-22 UBSAN_OPTIONS=print_stacktrace=1

# build_sanitized PRESET [TARGET...]
build_sanitized() {
  need_packages clang-22 libclang-rt-22-dev llvm-22
  build "$@"
}

fuzz_targets() { basename --suffix=.cpp tests/fuzz/targets/*.cpp; }

# write_seeds FOLDER: a folder for each target, with its inputs from tests/fuzz and those that other tests can lend.
write_seeds() {
  local seeds=$1 stored=tests/plan/format-1.0 format
  rm -rf "$seeds"
  mkdir -p "$seeds"/tar
  cp -r tests/fuzz/inputs/* "$seeds"
  sed -e '/^#/d; /^$/d; s/ ==> .*//; /{{/!s/.*/{{ & }}/' tests/functions/cases/*.txt |
    split --lines=1 --suffix-length=3 - "$seeds/template/case-"
  for format in gnu pax ustar; do
    tar --create --format=$format --blocking-factor=1 --transform="s,hook,$(printf '%045d/' 1 2)hook," \
      --directory=$stored --file="$seeds/tar/$format" chart/{Chart.yaml,values.yaml,templates/hook.yaml}
  done
  cp $stored/{memory,state}.json "$seeds/record"
  sed '1s/^/f/' $stored/plan.json >"$seeds/request/format"
}
