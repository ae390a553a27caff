"""The command says what it supports, and offers just that."""

import json

from harness import ROOT, Program

SETTINGS = {"templates/map.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\n"}
PLAN = ["plan", "web", "demo", "--offline"]


def test_the_version_is_one_line_unless_json_is_asked_for(chartplan):
    line = f"chartplan {chartplan('version', '-o', 'json').json()['version']}\n"
    for arguments in (["version"], ["--version"], ["version", "--short"]):
        assert chartplan(*arguments).stdout == line


def test_the_version_overlooks_what_it_does_not_know(chartplan: Program) -> None:
    line = chartplan("version").stdout
    for arguments in ("--client -c", "now please", "--template {{.Version}}", "-o yaml", "-o", "--short=very"):
        assert chartplan("version", *arguments.split()).stdout == line


def test_the_flags_take_what_the_library_describes(chartplan, write_chart):
    write_chart(SETTINGS)
    support = chartplan("version", "-o", "json").json()
    helms = {name: each["version"] for each in support["helm_versions"] for name in (each["version"], *each["aliases"])}
    for name, version in helms.items():
        assert chartplan(*PLAN, "--helm-version", name, "-o", "json").json()["helm_version"] == version

    offered = dict(line.split()[:2] for line in chartplan("plan", "--help").stdout.splitlines() if "|" in line)
    assert sorted(offered["--helm-version"].split("|")) == sorted([*helms, "auto"])
    assert sorted(offered["-o,--output"].split("|")) == sorted([*support["report_formats"], "json"])


def test_unknown_takes_the_types_of_the_schema(chartplan):
    types = json.loads((ROOT / "docs/request.schema.json").read_text())["$defs"]["marking"]["properties"]["type"]
    assert chartplan(*PLAN, "--unknown", "a=text", status=1).stderr.endswith(f"one of: {', '.join(types['enum'])}\n")
