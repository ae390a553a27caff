"""Times `chartplan helmfile template` beside the real helmfile, on a set of releases of these charts in turn.

A chart that generates keys is left out, since finding primes costs both sides the same.
"""

import argparse
import itertools
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from costs import INPUTS, Command, measure, print_heading, print_row

TARGET = "15x, under 300 MB"


def generates_keys(chartplan: Path, chart: Path) -> bool:
    command: Command = [chartplan, "plan", "demo", chart, "--offline", "--output=json"]
    plan = subprocess.run([*command, *(f"--values={it}" for it in values_of(chart))], capture_output=True, check=True)
    labels = (value["label"] for value in json.loads(plan.stdout)["generated"])
    return any(label.startswith(("gen", "bcrypt", "htpasswd")) for label in labels)


def values_of(chart: Path) -> list[str]:
    values = INPUTS / f"{chart.name}.yaml"
    return [str(values.resolve())] if values.exists() else []


def write_helmfile(path: Path, charts: list[Path], count: int) -> None:
    """Each release has its own copy of its chart, so that loading a chart once is no help."""
    releases = []
    for number, chart in zip(range(count), itertools.cycle(charts)):
        copy = shutil.copytree(chart, path.parent / f"chart-{number}")
        releases.append({"name": f"demo-{number}", "namespace": "apps", "chart": str(copy), "values": values_of(chart)})
    path.write_text("releases:\n" + "".join(f"  - {json.dumps(release)}\n" for release in releases))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chartplan", type=Path)
    parser.add_argument("helmfile", type=Path)
    parser.add_argument("helm", type=Path)
    parser.add_argument("charts", type=Path, nargs="+")
    parser.add_argument("--releases", type=int, default=50)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    chartplan = args.chartplan.resolve()
    charts = [chart for chart in args.charts if not generates_keys(chartplan, chart)]
    if not charts:
        print("\nEvery chart generates keys, so no set is measured.")
        return

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "helmfile.yaml")
        write_helmfile(file, charts, args.releases)
        # Without --skip-deps, helmfile would also run Helm to build each chart's dependencies.
        flags = [f"--file={file}", "--skip-deps", "--kube-version=1.34.3"]
        theirs, *ours = measure(
            [
                [args.helmfile.resolve(), "template", f"--helm-binary={args.helm.resolve()}", *flags],
                [chartplan, "helmfile", "template", *flags],
                [chartplan, "helmfile", "plan", "--offline", "--output=json", *flags],
            ],
            args.runs,
        )
    title = f"A set of {args.releases} releases of {len(charts)} charts; the target for `template` is {TARGET}"
    print_heading(title, "`helmfile template`", "`template`", "`plan --offline`")
    cells = (f"{our.wall_ms:.0f} ms ({theirs.wall_ms / our.wall_ms:.1f}x), {our.megabytes:.0f} MB" for our in ours)
    print_row(f"{theirs.wall_ms:.0f} ms, {theirs.megabytes:.0f} MB", *cells)


if __name__ == "__main__":
    main()
