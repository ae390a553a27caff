"""Fixtures for tests that run the `chartplan` command as a user would. harness.py has their types."""

from pathlib import Path

import pytest
from harness import CHARTPLAN, ChartWriter, Program, isolated_environment, real_helm

pytest_plugins = ["live_cluster", "chart_fixtures"]


@pytest.fixture
def chartplan(tmp_path: Path) -> Program:
    """$CHARTPLAN_BIN, or the release build. It runs in tmp_path and sees none of the user's configuration."""
    return Program(CHARTPLAN, tmp_path, isolated_environment(tmp_path))


@pytest.fixture(params=[4, 3], ids=["helm4", "helm3"])
def helm_major(request: pytest.FixtureRequest) -> int:
    """Runs a test once for each major of Helm."""
    return int(request.param)


@pytest.fixture
def helm(helm_major: int, tmp_path: Path) -> Program:
    return real_helm(helm_major, tmp_path)


@pytest.fixture
def write_chart(tmp_path: Path) -> ChartWriter:
    return ChartWriter(tmp_path)
