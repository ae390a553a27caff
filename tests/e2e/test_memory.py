"""`memory_bytes` bounds what the process takes, whatever a chart fills it with."""

import subprocess
import sys

import pytest
from awkward_inputs import CONFIG_MAP, END, FOREVER, MIB, template
from harness import Program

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

# A child's peak starts at its parent's, so a small process in between starts the command.
PEAK = """\
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
"""


@pytest.mark.parametrize("name", GREEDY)
def test_a_greedy_chart_is_refused_near_the_limit(chartplan: Program, name: str) -> None:
    greedy = template(name, "`memory_bytes`", GREEDY[name])
    greedy.write(chartplan.folder)
    command = [chartplan.path, *greedy.arguments("plan", chartplan.folder), f"--limit=memory_bytes={LIMIT}"]
    done = subprocess.run(
        [sys.executable, "-c", PEAK, *command], cwd=chartplan.folder, capture_output=True, text=True, check=True
    )
    assert greedy.refusal in done.stderr
    assert int(done.stdout) < LIMIT + BESIDES
