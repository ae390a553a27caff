"""Fixtures for tests that run the `chartplan` command as a user would. harness.py has their types."""

from pathlib import Path

import pytest
from harness import CHARTPLAN, ChartWriter, Program, isolated_environment, tool

pytest_plugins = ["live_cluster", "chart_fixtures"]


@pytest.fixture
def chartplan(tmp_path: Path) -> Program:
    """$CHARTPLAN_BIN, or the release build. It runs in tmp_path and sees none of the user's configuration."""
    return Program(CHARTPLAN, tmp_path, isolated_environment(tmp_path))


@pytest.fixture(params=[4, 3], ids=["helm4", "helm3"])
def helm_major(request: pytest.FixtureRequest) -> int:
    """Runs a test once for each supported Helm."""
    return int(request.param)


@pytest.fixture
def helm(helm_major: int, tmp_path: Path) -> Program:
    return Program(tool(f"helm{helm_major}/bin/helm"), tmp_path, isolated_environment(tmp_path))


@pytest.fixture
def write_chart(tmp_path: Path) -> ChartWriter:
    return ChartWriter(tmp_path)
