#!/usr/bin/env bash
# The Go binding under the race detector, and examples/go against an installed copy, shared and static.
source scripts/lib/prelude.sh
source scripts/lib/go.sh

need_go || exit 0
use_installed_library
# Go's cache of test results cannot see that the library has changed.
go -C bindings/go test -race -count=1 ./...
go -C bindings/go/tfvalue test -race -count=1 ./...
# The race detector's own memory grows, so these tests are left out of its builds.
go -C bindings/go test -count=1 -run Memory .
go -C bindings/go test -count=1 -run Memory -tags chartplan_static .

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r "$CHARTPLAN_PREFIX" "$scratch/prefix"
cp -r --parents bindings/go examples/go examples/charts "$scratch"
cd "$scratch"
export PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig LD_LIBRARY_PATH=$PWD/prefix/lib
go -C examples/go build -o "$PWD/shared"
go -C examples/go build -o "$PWD/static" -tags chartplan_static

prefix/bin/chartplan plan shop examples/charts/shop --namespace apps --offline \
  --unknown database.host --set-sensitive database.password=correct-horse >expected
./shared | diff expected - || fail "the example and the command print different plans"
rm -r prefix
others=$(ldd static | grep -vE 'linux-vdso|ld-linux|lib(c|m|dl|pthread|resolv|gcc_s)\.so' || true)
[[ -z $others ]] || fail "the static example needs more than glibc and libgcc: $others"
./static | diff expected - || fail "the static example and the command print different plans"
