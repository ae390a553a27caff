#!/usr/bin/env bash
# The command as users run it, beside Helm and against a real API server.
source scripts/lib/prelude.sh

need_judges
need_helmfile
need_packages bash zsh # to complete the command in
need_packages gnupg     # to make the keys that sign charts
need_registry
need_conda_tool curl-7.81 curl curl=7.81.0 # a libcurl that raises SIGPIPE
need_python
build release chartplan_cli shared_host static_host
pytest tests/e2e --numprocesses "$(nproc)" --dist loadfile
