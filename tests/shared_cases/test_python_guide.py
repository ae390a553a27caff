"""The guide that needs the Python package."""

import os
import sys
from pathlib import Path

from guides import follow
from harness import isolated_environment
from live_cluster import ApiServer


def test_deploying_from_python(api_server: ApiServer, tmp_path: Path) -> None:
    variables = {"KUBECONFIG": str(api_server.kubeconfig), "PYTHONPATH": os.environ["PYTHONPATH"]}
    printed = follow("deploy-from-python", tmp_path, isolated_environment(tmp_path) | variables, Path(sys.executable))
    assert "correct-horse" not in printed
