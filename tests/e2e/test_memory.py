"""`memory_bytes` bounds what the process takes, whatever a chart fills it with."""

import json
import subprocess
import sys

import pytest
from awkward_inputs import CONFIG_MAP, END, FOREVER, MIB, WORKS, template
from harness import ROOT, Program

LIMIT = 64 * MIB
BESIDES = 40 * MIB  # the program itself, its stack, and memory that is mapped ahead

GREEDY = {
    "small maps": "{{ $v := dict }}" + FOREVER + '{{ $v = dict "a" $v }}' + END,
    "one map": "{{ $m := dict }}" + FOREVER + "{{ $_ := set $m (print . . . . .) . }}" + END,
    "strings": "{{ $v := list }}" + FOREVER + '{{ $v = list $v (repeat 100000 "x") }}' + END,
    "one string": '{{ repeat 60000000 "x" | upper | len }}',
    "open includes": '{{ define "t" }}{{ . }}{{ include "t" . }}{{ end }}{{ include "t" (repeat 500000 "x") }}',
    "parsed templates": '{{ tpl (repeat 900000 "{{ 1 }}") . | len }}',
    "a split": '{{ splitList "" (repeat 1900000 "x") | toJson | fromJsonArray | len }}',
    "objects": "{{ range 40000 }}\n---\n" + CONFIG_MAP.replace("demo", "n{{ . }}") + "  a: b\n" + END,
}

# A child's peak starts at its parent's, so a small process in between starts the program.
PEAK = """\
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
"""


@pytest.mark.parametrize("name", GREEDY)
@pytest.mark.parametrize("program", ["command", "shared_host", "static_host"])
def test_a_greedy_chart_is_refused_near_the_limit(chartplan: Program, program: str, name: str) -> None:
    greedy = template(name, "`memory_bytes`", GREEDY[name])
    greedy.write(chartplan.folder)
    if program == "command":
        command = [chartplan.path, *greedy.arguments("plan", chartplan.folder), f"--limit=memory_bytes={LIMIT}"]
    else:
        context, source, request = {"limits": {"memory_bytes": LIMIT}}, {"path": "chart"}, {"name": "web"}
        command = [ROOT / "build/release/bin" / program, *map(json.dumps, [context, source, request])]
    done = subprocess.run(
        [sys.executable, "-c", PEAK, *command], cwd=chartplan.folder, capture_output=True, text=True, check=True
    )
    assert greedy.refusal in done.stderr
    assert int(done.stdout) < LIMIT + BESIDES


def test_the_limit_is_for_each_release_of_a_set(chartplan: Program) -> None:
    text = CONFIG_MAP.replace("demo", "'{{ .Release.Name }}'") + '  a: {{ repeat 300000 "a " }}x\n'
    template("large", WORKS, text).write(chartplan.folder)
    releases = "".join(f"- {{name: web-{number}, chart: ./chart}}\n" for number in range(40))
    (chartplan.folder / "helmfile.yaml").write_text("releases:\n" + releases)
    limit = f"--limit=memory_bytes={16 * MIB}"
    for command in ["template"], ["plan", "--offline", "--output=json"]:
        assert len(chartplan("helmfile", *command, limit).stdout) > 16 * MIB
    assert "web-39" in chartplan("helmfile", "plan", "--offline", "--fail-on=exposed", limit).stdout
