"""The guides that need Terraform."""

import os
import subprocess
from pathlib import Path

import pytest
from guides import follow
from harness import ROOT, tool
from live_cluster import ApiServer


@pytest.fixture
def environment(api_server: ApiServer, tmp_path_factory: pytest.TempPathFactory) -> dict[str, str]:
    """That of the caller, for Go's caches and the library's place, with providers from a local mirror only."""
    folder = tmp_path_factory.mktemp("terraform")
    subprocess.run([ROOT / "tests/support/provider-mirror", folder], check=True)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("HELM_", "KUBE", "TF_"))}
    return inherited | {
        "KUBECONFIG": str(api_server.kubeconfig),
        "TF_CLI_CONFIG_FILE": str(folder / "cli.tfrc"),
        "TF_CLI_ARGS": "-no-color",
    }


def test_moving_from_helm_release(tmp_path: Path, environment: dict[str, str]) -> None:
    printed = follow("move-from-helm-release", tmp_path, environment, tool("terraform/bin/terraform"))
    assert "SESSION_KEY" not in printed
    assert "correct-horse" not in printed


def test_embedding_in_a_provider(tmp_path: Path, environment: dict[str, str]) -> None:
    printed = follow("embed-in-a-provider", tmp_path, environment, tool("terraform/bin/terraform"))
    assert "correct-horse" not in printed
