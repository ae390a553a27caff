"""Prints how much more CPU time and memory a generated chart takes when one thing in it is ten times as many.

Each is rendered, and planned as an upgrade in which one value in a hundred changes, or else all do.
"""

import argparse
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from costs import Command, peak_megabytes, print_heading, print_row, run

OBJECTS = """\
{{- range $name, $value := .Values.items }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- dict "app" $name "release" $.Release.Name | toYaml | nindent 4 }}
spec:
  selector:
    app: {{ $value | quote }}
  ports:
    - name: http
      port: 80
{{- end }}
"""
CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n"
VALUES = CONFIG_MAP + "data: {{- toYaml .Values.items | nindent 2 }}\n"
LIST_ITEMS = """\
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      env:
        {{- range .Values.items }}
        - name: {{ .name }}
          value: {{ .value | quote }}
        {{- end }}
"""
SET_KEYS = (
    "{{- $data := dict }}\n"
    "{{- range .Values.items }}{{ $_ := set $data .name .value }}{{ end }}\n"
    f"{CONFIG_MAP}"
    "data: {{- toYaml $data | nindent 2 }}\n"
)
DRAWS = (
    "apiVersion: v1\nkind: Secret\nmetadata:\n  name: passwords\ndata:\n"
    "  {{- range $name, $value := .Values.items }}\n"
    "  {{ $name }}: {{ print $value (randAlphaNum 16) | b64enc }}\n"
    "  {{- end }}\n"
)
REFUSED_FIELDS = LIST_ITEMS.replace("{{ .name }}", "{{ .name }}-{{ .value }}").replace("{{ .value | quote }}", "1")
ROLE_BINDINGS = """\
{{- range .Values.items }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ .name }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects:
  - {kind: ServiceAccount, name: {{ .name }}-{{ (index $.Values.items 0).value }}}
{{- end }}
"""
CONTAINERS = """\
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    {{- range $name, $value := .Values.items }}
    - {name: {{ $name }}, image: "{{ $name }}:{{ splitList "-" $value | last }}"}
    {{- end }}
"""


class Shape(NamedTuple):
    title: str
    size: int  # large enough that start-up is a small part of the time
    template: str
    item: Callable[[str, str], str]
    has_causes: bool = False  # then every value changes, and the plan is against a state


def map_entry(name: str, value: str) -> str:
    return f"  {name}: {value}\n"


def list_item(name: str, value: str) -> str:
    return f"  - name: {name}\n    value: {value}\n"


SHAPES = [
    Shape("Objects", 1000, OBJECTS, map_entry),
    Shape("Values", 10_000, VALUES, map_entry),
    Shape("List items", 5000, LIST_ITEMS, list_item),
    Shape("Keys added by `set`", 5000, SET_KEYS, list_item),
    Shape("Draws", 1000, DRAWS, map_entry),
    Shape("Fields that are refused", 500, REFUSED_FIELDS, list_item),
    Shape("Role bindings, all changed", 250, ROLE_BINDINGS, list_item),
    Shape("Changed values, with their causes", 1000, VALUES, map_entry, has_causes=True),
    Shape("Changed containers, with their causes and risks", 250, CONTAINERS, map_entry, has_causes=True),
]


def values(shape: Shape, count: int, revision: int) -> str:
    """The names are distinct and scattered, since sorted ones would flatter us."""
    period = 1 if shape.has_causes else 100
    pairs = ((f"n{n * 2654435761 % 2**32:08x}", f"v{n}-{0 if n % period else revision}") for n in range(count))
    return "items:\n" + "".join(shape.item(name, value) for name, value in pairs)


def lay_out(chartplan: Path, shape: Shape, folder: Path, count: int) -> list[Command]:
    """Writes the chart and what it gave before, and gives the commands that render it and plan its upgrade."""
    chart, previous, upgrade = folder / "chart", folder / "previous", folder / "upgrade.yaml"
    (chart / "templates").mkdir(parents=True)
    (chart / "Chart.yaml").write_text("apiVersion: v2\nname: grown\nversion: 1.0.0\n")
    (chart / "templates/all.yaml").write_text(shape.template)
    (chart / "values.yaml").write_text(values(shape, count, revision=1))
    upgrade.write_text(values(shape, count, revision=2))
    render: Command = [chartplan, "template", "demo", chart]
    if shape.has_causes:
        resolve: Command = [chartplan, "resolve", "demo", chart, "--offline", f"--save-state={previous}"]
        subprocess.run([*resolve, "--ignore-blockers"], check=True, stdout=subprocess.DEVNULL)
    else:
        previous.write_bytes(subprocess.run(render, check=True, stdout=subprocess.PIPE).stdout)
    against = "--previous-state" if shape.has_causes else "--previous-manifests"
    flags = [f"--values={upgrade}", f"{against}={previous}", "--output=json"]
    return [render, [chartplan, "plan", "demo", chart, *flags]]


def lay_out_releases(chartplan: Path, folder: Path, count: int) -> list[Command]:
    """A helmfile whose releases share one small chart."""
    lay_out(chartplan, SHAPES[0], folder, 20)
    releases = "".join(
        f"  - {{name: demo-{number}, namespace: n{number}, chart: ./chart}}\n" for number in range(count)
    )
    (folder / "helmfile.yaml").write_text("releases:\n" + releases)
    file = f"--file={folder / 'helmfile.yaml'}"
    return [[chartplan, "helmfile", *verb, file] for verb in (["template"], ["plan", "--offline", "--output=json"])]


def growth_of(small: Command, large: Command, home: str, runs: int) -> list[str]:
    """Ten small runs take turns with one large one, and their times are added up.

    Both sides then last as long, so they meet the same load. Medians would spare the short runs a brief slowdown of the
    machine, which every long run meets.
    """
    small_peak, large_peak = peak_megabytes(small, home), peak_megabytes(large, home)
    small_ms = large_ms = 0.0
    for _ in range(runs):
        small_ms += sum(run(small, home)[1] for _ in range(10)) / 10
        large_ms += run(large, home)[1]
    return [
        f"{large_ms / small_ms:.1f}x, to {large_ms / runs:.0f} ms",
        f"{large_peak / small_peak:.1f}x, to {large_peak:.0f} MB",
    ]


def print_growth(title: str, size: int, commands_for: Callable[[Path, int], list[Command]], runs: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        pairs = zip(commands_for(Path(home, "small"), size), commands_for(Path(home, "large"), size * 10), strict=True)
        cells = [cell for small, large in pairs for cell in growth_of(small, large, home, runs)]
    print_row(title, f"{size:,}", *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chartplan", type=Path)
    parser.add_argument("--runs", type=int, default=15)
    args = parser.parse_args()
    columns = ["`template`: time", "Memory", "`plan`: time", "Memory"]
    print_heading("Growth at ten times the size", "What grows", "From", *columns)
    chartplan = args.chartplan.resolve()
    for shape in SHAPES:
        print_growth(shape.title, shape.size, partial(lay_out, chartplan, shape), args.runs)
    print_growth("Releases", 50, partial(lay_out_releases, chartplan), args.runs)


if __name__ == "__main__":
    main()
