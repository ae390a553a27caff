#!/usr/bin/env bash
# [SECONDS [TARGET...]] Gives each fuzzer a core for ten minutes, or that long.
source scripts/lib/prelude.sh
source scripts/lib/sanitizers.sh

export seconds=${1:-600} work=build/fuzz
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(fuzz_targets)

run_fuzzer() {
  local target=$1 log=$work/$1.log verdict=ok
  mkdir -p "$work/corpus/$target"
  "$work/bin/fuzz_$target" "$work/corpus/$target" "$work/seeds/$target" -max_total_time="$seconds" -timeout=60 \
    -print_funcs=0 -print_final_stats=1 -artifact_prefix="$work/$target-" &>"$log" || verdict=FAILED
  printf '%-7s%s (%s runs, %s)\n' $verdict "$target" "$(sed -n 's/^stat::number_of_executed_units: *//p' "$log")" "$log"
  [[ $verdict == ok ]]
}
export -f run_fuzzer

build_sanitized fuzz fuzzers
write_seeds $work/seeds
printf '%s\n' "${targets[@]}" | xargs --max-procs="$(nproc)" -I{} bash -c 'run_fuzzer {}'
