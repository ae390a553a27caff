"""Times plans against a real API server beside `helm upgrade --dry-run=server`. KUBECONFIG must name a throwaway one.

Each chart is applied first. It is then planned as it is, and with the values of inputs/NAME.upgrade.yaml.
"""

import argparse
import os
import statistics
import subprocess
from pathlib import Path

from costs import Command, measure, print_heading, print_row, values_flags


def compare(chartplan: Path, helm: Path, chart: Path, runs: int) -> list[tuple[float, float]]:
    """Helm's milliseconds and ours, for the upgrade and for the empty plan."""
    cluster = [f"--kubeconfig={os.environ['KUBECONFIG']}", f"--namespace={chart.name}"]
    release: Command = [chart.name, chart.resolve(), *cluster, *values_flags(chart)]
    install: Command = [chartplan, "apply", *release, "--create-namespace", "--no-hooks", f"--helm={helm}"]
    if (installed := subprocess.run(install, capture_output=True, text=True, check=False)).returncode != 0:
        raise SystemExit(installed.stderr)
    upgrade = [*release, *values_flags(chart, ".upgrade")]
    plan: Command = [chartplan, "plan", "--output=json"]
    for flags, status in (upgrade, 2), (release, 0):
        found = subprocess.run([*plan, *flags, "--detailed-exitcode"], stdout=subprocess.DEVNULL, check=False)
        if found.returncode != status:
            raise SystemExit(f"{chart.name}: the upgrade must have changes, and the release as it is must have none")
    verbs: list[Command] = [[helm, "upgrade", "--dry-run=server"], plan]
    times = [cost.wall_ms for cost in measure([[*verb, *it] for it in (upgrade, release) for verb in verbs], runs)]
    return list(zip(times[::2], times[1::2], strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chartplan", type=Path)
    parser.add_argument("helm", type=Path)
    parser.add_argument("charts", type=Path, nargs="+")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    print_heading("Against an API server: Helm's milliseconds / chartplan's", "Chart", "Upgrade", "Empty plan")
    speedups = []
    for chart in (it for it in args.charts if values_flags(it, ".upgrade")):
        pairs = compare(args.chartplan.resolve(), args.helm.resolve(), chart, args.runs)
        speedups.append([helms / ours for helms, ours in pairs])
        print_row(chart.name, *(f"{helms:.0f} / {ours:.1f} = {helms / ours:.1f}x" for helms, ours in pairs))
    print_row("Geometric mean", *(f"{statistics.geometric_mean(it):.1f}x" for it in zip(*speedups, strict=True)))


if __name__ == "__main__":
    main()
