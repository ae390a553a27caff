#!/usr/bin/env bash
# examples/python in a clean virtual environment, from the wheel, the checkout, an sdist and a git URL.
source scripts/lib/prelude.sh
source scripts/lib/python.sh

need_packages git
build_wheel
root=$PWD scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python -m build --sdist --no-isolation --outdir "$scratch" >/dev/null
cp -r examples "$scratch"
cd "$scratch"

# check_installed ENVIRONMENT
check_installed() {
  "$1/bin/chartplan" plan shop examples/charts/shop --namespace apps --offline \
    --unknown database.host --set-sensitive database.password=correct-horse >expected
  "$1/bin/python" -I examples/python/plan_shop.py | diff expected - ||
    fail "from the $1, the example and the command print different plans"
}

# check_install ENVIRONMENT PIP_ARGUMENT...: builds with the pinned tools, whose fixed path ccache has seen.
check_install() {
  python -m venv --without-pip "$1"
  pip install --quiet --no-build-isolation --no-index --ignore-installed --prefix "$1" "${@:2}"
  check_installed "$1"
}

check_install wheel "$root"/build/dist/*.whl
libraries=$(ldd wheel/bin/chartplan wheel/lib/*/site-packages/chartplan/_native*.so)
outside=$(grep -F '=>' <<<"$libraries" | grep -vE 'chartplan\.libs/|\slib(c|m|z|gcc_s|stdc\+\+)\.so' || true)
[[ -z $outside ]] || fail "the wheel needs libraries that not every system has: $outside"

check_install checkout "$root"

# pip unpacks and clones below $TMPDIR.
export TMPDIR=$scratch CCACHE_BASEDIR=$scratch
check_install sdist chartplan-*.tar.gz

# This one goes as a user's would: pip fetches the build's requirements. It installs HEAD, not the working tree.
python -m venv --without-pip repository
pip --python repository/bin/python install --quiet "git+file://$root"
check_installed repository
