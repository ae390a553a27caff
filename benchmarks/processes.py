"""Times chartplan beside the helm binary as whole processes, with peak memory, and then plans with unknown inputs.

For a chart in the folder NAME, inputs/NAME.yaml has values, and inputs/NAME.unknown the paths to leave unknown.
"""

import argparse
import statistics
from pathlib import Path

from costs import INPUTS, Command, measure, print_heading, print_row, values_flags

AS_PLAN = ["--offline", "--output", "json"]


def release(chart: Path) -> Command:
    return ["demo", chart.resolve(), "--namespace", "apps", "--kube-version", "1.34.3", *values_flags(chart)]


def compare_with_helm(chartplan: Path, helm: Path, charts: list[Path], runs: int) -> None:
    print_heading("Whole processes", "Chart", "`helm template`", "`template`", "`plan --offline`")
    speedups = []
    for chart in charts:
        verbs: list[Command] = [[helm, "template"], [chartplan, "template"], [chartplan, "plan", *AS_PLAN]]
        helms, *ours = measure([[*verb, *release(chart)] for verb in verbs], runs)
        speedups.append([helms.wall_ms / our.wall_ms for our in ours])
        cells = (
            f"{our.wall_ms:.1f} ms ({speedup:.1f}x), {our.megabytes:.0f} MB ({our.megabytes / helms.megabytes:.0%})"
            for our, speedup in zip(ours, speedups[-1], strict=True)
        )
        print_row(chart.name, f"{helms.wall_ms:.0f} ms, {helms.megabytes:.0f} MB", *cells)
    means = map(statistics.geometric_mean, zip(*speedups, strict=True))
    print_row("Geometric mean", "", *(f"{mean:.1f}x" for mean in means))


def plan_with_unknowns(chartplan: Path, charts: list[Path], runs: int) -> None:
    print_heading("Plans with unknown inputs", "Chart", "Unknowns", "Time", "CPU time", "Memory")
    for chart in charts:
        listing = INPUTS / f"{chart.name}.unknown"
        if listing.exists():
            flags = [f"--unknown={path}" for path in listing.read_text().split()]
            [cost] = measure([[chartplan, "plan", *release(chart), *AS_PLAN, *flags]], runs)
            times = (f"{milliseconds:.0f} ms" for milliseconds in (cost.wall_ms, cost.cpu_ms))
            print_row(chart.name, str(len(flags)), *times, f"{cost.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chartplan", type=Path)
    parser.add_argument("helm", type=Path)
    parser.add_argument("charts", type=Path, nargs="+")
    parser.add_argument("--runs", type=int, default=21)
    args = parser.parse_args()
    compare_with_helm(args.chartplan.resolve(), args.helm.resolve(), args.charts, args.runs)
    plan_with_unknowns(args.chartplan.resolve(), args.charts, args.runs)


if __name__ == "__main__":
    main()
