#!/usr/bin/env bash
# Measures speed and memory beside Helm, on a folder of charts or on examples/charts.
source scripts/lib/prelude.sh
source scripts/lib/terraform.sh

folder=${1:-examples/charts}
charts=()
for manifest in "$folder"/*/Chart.yaml; do
  [[ -f $manifest ]] || fail "no folder directly inside $folder is a chart"
  charts+=("$(dirname "$manifest")")
done

need_packages time valgrind
need_judges
need_helmfile
need_python
need_provider_go || fail "the benchmarks need Go"
use_installed_library
build release phases
go -C benchmarks/sdk build -o "$PWD/build/release/bin/sdk"

python benchmarks/processes.py "$CHARTPLAN_BIN" "$CHARTPLAN_TOOLS/helm4/bin/helm" "${charts[@]}"
tests/support/local-cluster python benchmarks/cluster.py "$CHARTPLAN_BIN" "$CHARTPLAN_TOOLS/helm4/bin/helm" "${charts[@]}"
python benchmarks/sets.py "$CHARTPLAN_BIN" "$CHARTPLAN_TOOLS/helmfile/bin/helmfile" "$CHARTPLAN_TOOLS/helm4/bin/helm" \
  "${charts[@]}"
KUBECONFIG=/dev/null build/release/bin/sdk "${charts[@]}"
build/release/bin/phases benchmarks/inputs "${charts[@]}"
python benchmarks/growth.py "$CHARTPLAN_BIN"
python benchmarks/instructions.py "$CHARTPLAN_BIN"
