#!/usr/bin/env bash
# The Python binding, as the wheel installs it.
source scripts/lib/prelude.sh
source scripts/lib/python.sh

use_installed_wheel
pytest --quiet bindings/python/tests
