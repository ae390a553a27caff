"""`memory_bytes` bounds what the process takes, whatever a chart fills it with."""

import json
import subprocess
import sys
from collections.abc import Callable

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
    # Other libraries take this memory.
    "a long pattern": '{{ regexMatch (repeat 1000000 ".") "a" }}',
    "large classes": r'{{ regexMatch (repeat 30000 `\pL`) "a" }}',
    "large counts": '{{ regexMatch (repeat 5000 "a{2,1000}b") "a" }}',
    "a large program": r'{{ regexMatch `\pL{1000}` "a" }}',
    "many groups": '{{ regexReplaceAll (repeat 5000 "(a?)") "aaaaaaaaaa" "$5000" }}',
    "a long scalar": CONFIG_MAP + '  a: !!str {{ repeat 21000000 "a" }}',
    "a long certificate": '{{ buildCustomCert (print "-----BEGIN A-----\\n" (repeat 15000000 "A") | b64enc) "" }}',
    "a long master password": '{{ derivePassword 1 "long" (repeat 25000000 "a") "user" "site" }}',
}

# A child's peak starts at its parent's, so a small process in between starts the program.
PEAK = """\
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
"""


@pytest.fixture(params=["command", "shared_host", "static_host"])
def plan_measured(request: pytest.FixtureRequest, chartplan: Program) -> Callable[[str], tuple[str, int]]:
    """Plans a chart of one template under the limit. Gives the error, and the most memory that the process held."""

    def plan(text: str) -> tuple[str, int]:
        chart = template("measured", WORKS, text)
        chart.write(chartplan.folder)
        if request.param == "command":
            command = [chartplan.path, *chart.arguments("plan", chartplan.folder), f"--limit=memory_bytes={LIMIT}"]
        else:
            documents = {"limits": {"memory_bytes": LIMIT}}, {"path": "chart"}, {"name": "web"}
            command = [ROOT / "build/release/bin" / request.param, *map(json.dumps, documents)]
        done = subprocess.run(
            [sys.executable, "-c", PEAK, *command], cwd=chartplan.folder, capture_output=True, text=True, check=True
        )
        return done.stderr, int(done.stdout)

    return plan


@pytest.mark.parametrize("name", GREEDY)
def test_a_greedy_chart_is_refused_near_the_limit(plan_measured, name: str) -> None:
    error, peak = plan_measured(GREEDY[name])
    assert "`memory_bytes`" in error
    assert peak < LIMIT + BESIDES


def test_patterns_do_not_hoard_what_their_searches_find(plan_measured) -> None:
    text = '{{ $s := "" }}{{ range 400 }}{{ $s = print $s (sha256sum (toString .)) }}{{ end }}'
    searches = '{{ range 60 }}{{ $_ := regexMatch (print "[0-7].{60}x" .) $s }}{{ end }}'
    error, peak = plan_measured(text + searches)
    assert error == ""
    assert peak < LIMIT


@pytest.mark.parametrize(
    ("arguments", "refusal"),
    [('"a" nil (list (repeat 15000000 "a"))', "`memory_bytes`"), ('(repeat 2000000 "a") nil nil', "common name")],
)
def test_a_certificate_with_huge_names_is_refused(chartplan: Program, arguments: str, refusal: str) -> None:
    template("names", refusal, "# {{ (genSelfSignedCert " + arguments + " 1).Cert | len }}").write(chartplan.folder)
    assert refusal in chartplan("template", "chart", f"--limit=memory_bytes={LIMIT}", status=1).stderr


def test_the_limit_is_for_each_release_of_a_set(chartplan: Program) -> None:
    text = CONFIG_MAP.replace("demo", "'{{ .Release.Name }}'") + '  a: {{ repeat 300000 "a " }}x\n'
    template("large", WORKS, text).write(chartplan.folder)
    releases = "".join(f"- {{name: web-{number}, chart: ./chart}}\n" for number in range(40))
    (chartplan.folder / "helmfile.yaml").write_text("releases:\n" + releases)
    limit = f"--limit=memory_bytes={16 * MIB}"
    for command in ["template"], ["plan", "--offline", "--output=json"]:
        assert len(chartplan("helmfile", *command, limit).stdout) > 16 * MIB
    assert "web-39" in chartplan("helmfile", "plan", "--offline", "--fail-on=exposed", limit).stdout
