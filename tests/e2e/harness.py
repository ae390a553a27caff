"""Running programs and writing charts, for the fixtures in conftest.py."""

import json
import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).resolve().parents[2]
CHARTPLAN = Path(os.environ.get("CHARTPLAN_BIN", ROOT / "build/release/bin/chartplan")).resolve()
TOOLS = Path(os.environ.get("CHARTPLAN_TOOLS", Path.home() / ".cache/chartplan/tools"))


def tool(name: str) -> Path:
    """A program under the tools folder. If it is missing, the test is skipped, or in CI fails."""
    path = TOOLS / name
    if not path.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{path} is not installed")
    return path


@cache
def helm_names() -> list[str]:
    """The shortest name of each Helm of the library's table, newest first. Each is installed as helmNAME."""
    support = json.loads(subprocess.check_output([CHARTPLAN, "version", "-o", "json"]))
    return [(*each["aliases"], each["version"])[0] for each in support["helm_versions"]]


def newest_helm(major: int) -> str:
    return next(name for name in helm_names() if name.split(".")[0] == str(major))


def real_helm(name: str | int, folder: Path) -> "Program":
    return Program(tool(f"helm{name}/bin/helm"), folder, isolated_environment(folder))


def isolated_environment(folder: Path) -> dict[str, str]:
    """No cluster, proxy or Helm setting of whoever runs the tests."""
    kept = {name: value for name, value in os.environ.items() if name == "PATH" or name.endswith("SAN_OPTIONS")}
    return {**kept, "HOME": str(folder / "home"), "KUBECONFIG": os.devnull, "TZ": "UTC"}


@dataclass(frozen=True)
class Outcome:
    status: int
    stdout: str
    stderr: str

    def json(self) -> Any:
        return json.loads(self.stdout)


@dataclass(frozen=True)
class Program:
    path: Path
    folder: Path
    environment: dict[str, str]

    def __call__(
        self,
        *arguments: str | Path,
        status: int | None = 0,
        stdin: bytes = b"",
        environment: Mapping[str, str] | None = None,
    ) -> Outcome:
        """Runs to the end, and asserts the exit status unless that is None."""
        done = subprocess.run(
            [self.path, *arguments],
            input=stdin,
            capture_output=True,
            cwd=self.folder,
            env={**self.environment, **(environment or {})},
            timeout=300,
        )
        outcome = Outcome(done.returncode, *(s.decode(errors="surrogateescape") for s in (done.stdout, done.stderr)))
        assert status in (None, outcome.status), f"exit {outcome.status}:\n{outcome.stderr}"
        return outcome


@dataclass(frozen=True)
class ChartWriter:
    folder: Path

    def __call__(self, files: Mapping[str, str | bytes], name: str = "demo") -> Path:
        """Writes or updates a chart from contents by path. Chart.yaml defaults to version 1.0.0 of that name."""
        chart = self.folder / name
        for path, content in {"Chart.yaml": f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n", **files}.items():
            (chart / path).parent.mkdir(parents=True, exist_ok=True)
            (chart / path).write_bytes(content.encode() if isinstance(content, str) else content)
        return chart
