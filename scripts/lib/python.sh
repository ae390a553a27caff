# shellcheck shell=bash
# Building the Python package.

# Has pip compile as the release preset does, so that ccache serves both from the same objects.
need_wheel_tools() {
  configure release
  need_packages python3-dev
  need_python
  need_python bindings/python/requirements.txt
  # Left alone, scikit-build-core would choose the compilers that Python was built with.
  CC=$(release_setting CMAKE_C_COMPILER) CXX=$(release_setting CMAKE_CXX_COMPILER) CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
  export CC CXX CMAKE_BUILD_PARALLEL_LEVEL CMAKE_ARGS=--preset=release PIP_DISABLE_PIP_VERSION_CHECK=1
}

release_setting() { sed -n "s/^$1:[A-Z]*=//p" build/release/CMakeCache.txt; }

# Leaves one wheel in build/dist, with the libraries that it needs inside it.
build_wheel() {
  need_wheel_tools
  rm -rf build/dist build/unrepaired
  pip wheel --quiet --no-build-isolation --no-deps --wheel-dir build/unrepaired . >&2
  auditwheel repair --wheel-dir build/dist build/unrepaired/*.whl >&2
}

# use_installed_wheel: installs the wheel into build/installed-python, and lets `python` find it there.
use_installed_wheel() {
  build_wheel
  export PYTHONPATH=$PWD/build/installed-python
  rm -rf "$PYTHONPATH"
  pip install --quiet --no-index --target "$PYTHONPATH" build/dist/*.whl >&2
}
