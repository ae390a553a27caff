"""The guides that need only the command. tests/shared_cases and tests/terraform follow the others."""

import re
from pathlib import Path

import pytest
from guides import GUIDES, follow
from harness import ROOT, isolated_environment, tool
from live_cluster import ApiServer


@pytest.fixture
def environment(api_server: ApiServer, tmp_path: Path) -> dict[str, str]:
    return isolated_environment(tmp_path) | {"KUBECONFIG": str(api_server.kubeconfig)}


def test_reviewing_pull_requests(tmp_path: Path) -> None:
    follow("review-pull-requests", tmp_path, isolated_environment(tmp_path))


def test_taking_over_a_release(tmp_path: Path, environment: dict[str, str]) -> None:
    assert "correct-horse" not in follow("take-over-a-release", tmp_path, environment)


def test_rotating_a_certificate(tmp_path: Path, environment: dict[str, str]) -> None:
    report = follow("rotate-a-certificate", tmp_path, environment).partition("exit status 3")[2]
    assert "tls.crt" in report
    assert "ca.crt" not in report


def test_moving_from_helm_diff(tmp_path: Path, environment: dict[str, str]) -> None:
    assert "correct-horse" not in follow("move-from-helm-diff", tmp_path, environment, tool("helmfile/bin/helmfile"))


def test_every_guide_is_listed_and_followed() -> None:
    guides = {page.stem for page in GUIDES.glob("*.md")} - {"README"}
    tests = "".join(path.read_text() for path in ROOT.glob("tests/*/test_*guide*.py"))
    assert set(re.findall(r'follow\("([\w-]+)"', tests)) == guides
    assert set(re.findall(r"\]\(([\w-]+)\.md\)", (GUIDES / "README.md").read_text())) == guides
