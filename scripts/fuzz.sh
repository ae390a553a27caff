#!/usr/bin/env bash
# [SECONDS [TARGET...]] Runs the fuzzers, all at once, for ten minutes or that long.
source scripts/lib/prelude.sh
source scripts/lib/sanitizers.sh

seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(fuzz_targets)

build_sanitized asan fuzzers
work=build/fuzz
write_seeds $work/seeds

declare -A jobs
for target in "${targets[@]}"; do
  mkdir -p "$work/corpus/$target"
  "build/asan/bin/fuzz_$target" "$work/corpus/$target" "$work/seeds/$target" -max_total_time="$seconds" -timeout=60 \
    -print_funcs=0 -print_final_stats=1 -artifact_prefix="$work/$target-" &>"$work/$target.log" &
  jobs[$target]=$!
done
trap 'kill "${jobs[@]}"' INT TERM # a script's background jobs ignore Ctrl-C

status=0
for target in "${targets[@]}"; do
  verdict=ok
  wait "${jobs[$target]}" || verdict=FAILED status=1
  runs=$(sed -n 's/^stat::number_of_executed_units: *//p' "$work/$target.log")
  printf '%-7s%s (%s runs, %s)\n' $verdict "$target" "$runs" "$work/$target.log"
done
exit $status
