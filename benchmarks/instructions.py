"""Counts the instructions that the command takes for the project's own charts, and holds them to instructions.json.

A count does not depend on what else the machine is doing. It leaves out the C library and SHA-256, whose code depends
on the processor, and it is taken on one core. Another compiler gives other counts, which are then only printed.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from costs import Command, print_heading, print_row, values_flags
from growth import SHAPES, lay_out

RECORD = Path(__file__).parent / "instructions.json"
CHARTS = [Path(__file__).parents[1] / "examples/charts/shop", Path(__file__).parent / "charts/market"]
TOLERANCE = 0.05


def cases(chartplan: Path, folder: Path) -> Iterator[tuple[str, Command, Command]]:
    """A name, with the commands that render and plan."""
    for chart in CHARTS:
        release: Command = ["demo", chart, *values_flags(chart)]
        yield chart.name, [chartplan, "template", *release], [chartplan, "plan", *release, "--offline", "--output=json"]
    for number, shape in enumerate(SHAPES):
        render, plan = lay_out(chartplan, shape, folder / str(number), shape.size // 5)
        yield shape.title, render, plan


def count(command: Command, folder: Path) -> int:
    profile = folder / "profile"
    flags = ["--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={profile}"]
    subprocess.run(["valgrind", *flags, *command], check=True, capture_output=True)
    functions = re.findall(r"^fn=(.*)\n((?:\d+ \d+\n)+)", profile.read_text(), re.MULTILINE)
    ours = (lines for name, lines in functions if "::" in name or name.startswith("yaml_"))
    return sum(int(line.split()[1]) for lines in ours for line in lines.splitlines())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chartplan", type=Path)
    parser.add_argument("--record", action="store_true", help="write the counts to instructions.json")
    args = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    comment = subprocess.run(["readelf", "-p", ".comment", args.chartplan], check=True, capture_output=True, text=True)
    compiler = " ".join([os.uname().machine, *sorted(set(re.findall(r"\d+\.\d+\.\d+$", comment.stdout, re.MULTILINE)))])
    with tempfile.TemporaryDirectory() as name:
        counts = {
            f"{title}: {verb}": count(command, Path(name))
            for title, *commands in cases(args.chartplan.resolve(), Path(name))
            for verb, command in zip(("template", "plan"), commands, strict=True)
        }
    if args.record:
        RECORD.write_text(json.dumps({"compiler": compiler, "counts": counts}, indent=2) + "\n")

    record = json.loads(RECORD.read_text())
    growth = {case: instructions / record["counts"][case] - 1 for case, instructions in counts.items()}
    print_heading("Instructions", "Case", "Millions", "Against the record")
    for case, instructions in counts.items():
        print_row(case, f"{instructions / 1e6:.2f}", f"{growth[case]:+.1%}")
    if compiler == record["compiler"] and max(growth.values()) > TOLERANCE:
        sys.exit(f"A count has grown by over {TOLERANCE:.0%}. If that is worth it, run ./dev record-instructions.")


if __name__ == "__main__":
    main()
