"""What a whole process costs, and the tables in which the benchmarks print it."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]
INPUTS = Path(__file__).resolve().parent / "inputs"


class Cost(NamedTuple):
    wall_ms: float
    cpu_ms: float
    megabytes: float


def values_flags(chart: Path, variant: str = "") -> list[str]:
    """For a chart in the folder NAME, inputs/NAME.yaml has the values that it cannot do without."""
    values = INPUTS / f"{chart.name}{variant}.yaml"
    return [f"--values={values}"] if values.exists() else []


def run(command: Command, home: str) -> tuple[float, float]:
    """Milliseconds of wall time and of CPU time."""
    environment = {"HOME": home, "KUBECONFIG": os.devnull}
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        child = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            errors.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read().decode(errors='replace')}")
    return wall * 1000, (usage.ru_utime + usage.ru_stime) * 1000


def peak_megabytes(command: Command, home: str) -> float:
    """Through GNU time, since a child's peak starts at its parent's, and Python's is more than chartplan's."""
    report = Path(home, "peak")
    run(["/usr/bin/time", "--format=%M", f"--output={report}", *command], home)
    return int(report.read_text()) * 1024 / 1e6


def measure(commands: Sequence[Command], runs: int) -> list[Cost]:
    """Medians. The commands take turns, so that other load on the machine falls on all."""
    with tempfile.TemporaryDirectory() as home:
        peaks = [peak_megabytes(command, home) for command in commands]  # which also fills the page cache
        rounds = [[run(command, home) for command in commands] for _ in range(runs)]
    return [
        Cost(statistics.median(wall for wall, _ in times), statistics.median(cpu for _, cpu in times), peak)
        for times, peak in zip(zip(*rounds, strict=True), peaks, strict=True)
    ]


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    print_row(*columns)
    print("|---" * len(columns) + "|")
