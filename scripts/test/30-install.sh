#!/usr/bin/env bash
# examples/c against an installed copy: shared and static, by CMake and by pkg-config.
source scripts/lib/prelude.sh

need_judges
build release chartplan_cli chartplan_shared chartplan_static
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Moved after the installation, to show that nothing in it names its prefix.
cmake --install build/release --prefix "$scratch/staged" >/dev/null
mv "$scratch/staged" "$scratch/prefix"
for schema in plan request; do
  cmp "docs/$schema.schema.json" "$scratch/prefix/share/chartplan/$schema.schema.json"
done
cp -r examples "$scratch"
cd "$scratch"

cmake -S examples/c -B by-cmake -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix" >/dev/null
cmake --build by-cmake >/dev/null
export PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig
for module in chartplan chartplan-static; do
  read -ra flags < <(pkg-config --cflags --libs "$module")
  cc -std=c99 -Wall -Wextra -Wpedantic -Werror examples/c/plan.c "${flags[@]}" -o "by-$module"
done

prefix/bin/chartplan plan shop examples/charts/shop --namespace apps --offline \
  --unknown database.host --set-sensitive database.password=correct-horse >expected
for program in by-cmake/plan by-chartplan; do
  LD_LIBRARY_PATH=prefix/lib "./$program" | diff expected - || fail "$program and the command print different plans"
done
helm() { HOME=$PWD/home KUBECONFIG=/dev/null HELM_DATA_HOME=$PWD/helm "$CHARTPLAN_TOOLS/helm4/bin/helm" "$@"; }
helm plugin install prefix/share/chartplan/helm-plugin >/dev/null
helm diff upgrade shop examples/charts/shop --dry-run --set database.host=db,database.password=x |
  grep 'will be installed' >/dev/null || fail "the installed Helm plugin does not plan"

rm prefix/lib/libchartplan.so*
for program in by-cmake/plan_static by-chartplan-static; do
  "./$program" | diff expected - || fail "$program and the command print different plans"
done
