"""plan, resolve, show, diff and canonicalize, with no cluster."""

import os
import pty
import subprocess
from pathlib import Path
from typing import Any

import pytest
from harness import ROOT, ChartWriter, Program

SHOP = ["shop", str(ROOT / "examples/charts/shop"), "-n", "apps"]
KNOWN = ["--set", "database.host=db", "--set-sensitive", "database.password=hunter2"]
UNKNOWN = ["--unknown", "database.host", "--set-sensitive", "database.password=hunter2"]
OUTPUTS = ["text", "json", "markdown", "html"]
HOST = "/spec/template/spec/containers/0/env/0/value"


def by_kind(plan: Any) -> dict[str, Any]:
    return {change["kind"]: change for change in plan["changes"]}


def actions(plan: Any) -> dict[str, str]:
    return {kind: change["action"] for kind, change in by_kind(plan).items()}


def test_only_what_comes_from_an_unknown_is_unknown(chartplan: Program) -> None:
    plan = chartplan("plan", *SHOP, "--offline", *UNKNOWN, "-o", "json").json()
    assert (plan["format_version"], plan["complete"]) == ("1.1", True)
    assert by_kind(plan)["Deployment"]["unknown"] == [HOST]
    assert by_kind(plan)["Deployment"]["after"]["spec"]["replicas"] == 2
    assert by_kind(plan)["Secret"]["unknown"] == ["/data/SESSION_KEY"]


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize(
    ("flags", "stdin"),
    [
        (["--set-sensitive", "database.password={}"], ""),
        (["--set-sensitive-file", "database.password=-"], "{}"),
        (["--sensitive-values", "-"], "database:\n  password: {}"),
        (["--set", "database.password={}", "--sensitive", "database.password"], ""),
        (["--set", "database.password={}", "--sensitive-key", "*PASS*"], ""),
    ],
    ids=str,
)
def test_two_secrets_give_the_same_plan(chartplan: Program, flags: list[str], stdin: str, output: str) -> None:
    command = ["plan", *SHOP, "--offline", "--set", "database.host=db", "-o", output]
    one, other = (
        chartplan(*command, *(flag.format(secret) for flag in flags), stdin=stdin.format(secret).encode())
        for secret in ("hunter2", "a-much-longer-one")
    )
    assert one == other


def test_a_secret_is_one_literal_string(chartplan: Program, write_chart: ChartWriter) -> None:
    chart = write_chart({"templates/t.yaml": "values: {{ toJson .Values }}"})
    printed = chartplan("template", chart, "--set-sensitive", r"a\=b.c=1,other={2}=\,").stdout
    assert r'{"a=b":{"c":"1,other={2}=\\,"}}' in printed


def test_an_unknown_document_never_gives_a_plan_of_the_defaults(chartplan: Program) -> None:
    plan = chartplan("plan", *SHOP, "--offline", *KNOWN, "--unknown-values", "later.yaml", "-o", "json")
    assert not plan.json()["complete"]
    assert '"replicas":2' not in plan.stdout


def test_an_unknown_cluster_needs_no_kubeconfig(chartplan: Program) -> None:
    assert chartplan("plan", *SHOP, "--unknown-cluster", *KNOWN, "-o", "json").json()["changes"]


def test_lookup_offline_is_a_warning(chartplan: Program, write_chart: ChartWriter) -> None:
    chart = write_chart({"templates/t.yaml": '{{ $_ := lookup "v1" "Secret" "apps" "old" }}'})
    assert "lookup" in chartplan("plan", "web", chart, "--offline").stdout


def test_the_plan_after_a_resolve_is_empty(chartplan: Program, tmp_path: Path) -> None:
    (tmp_path / "plan.json").write_text(chartplan("plan", *SHOP, "--offline", *UNKNOWN, "-o", "json").stdout)
    resolved = chartplan("resolve", *SHOP, "--offline", *KNOWN, "--plan", "plan.json", "--save-state", "state.json")
    assert "hunter2" not in resolved.stdout + resolved.stderr
    assert (tmp_path / "state.json").stat().st_mode & 0o777 == 0o600

    again = [*SHOP, *KNOWN, "--previous-state", "state.json", "--detailed-exitcode", "-o", "json"]
    assert set(actions(chartplan("plan", *again).json()).values()) == {"no-op"}
    scaled = chartplan("plan", *again, "--set", "replicas=3", status=2).json()
    assert actions(scaled) == {"Secret": "no-op", "Deployment": "update"}
    assert actions(chartplan("plan", *again, "--rotate", "Secret/shop", status=2).json())["Secret"] == "update"
    removal = chartplan("plan", "shop", "-n", "apps", "--uninstall", "--previous-state", "state.json", "-o", "json")
    assert set(actions(removal.json()).values()) == {"delete"}

    chartplan("resolve", *again, "--set", "replicas=3", "--save-state", "state.json", status=2)
    chartplan("plan", *again, "--set", "replicas=3")


def test_a_stale_plan_is_refused_and_nothing_is_saved(chartplan: Program, tmp_path: Path) -> None:
    plan = chartplan("plan", *SHOP, "--offline", *UNKNOWN, "-o", "json").stdout.encode()
    stale = [*SHOP, "--offline", *KNOWN, "--set", "replicas=3", "--plan", "-", "--save-state", "state.json"]
    assert "replicas" in chartplan("resolve", *stale, stdin=plan, status=1).stderr
    assert not (tmp_path / "state.json").exists()


def test_helm_renders_the_saved_chart_alike_each_time(chartplan: Program, helm: Program) -> None:
    chartplan("resolve", *SHOP, "--offline", *KNOWN, "--save-chart", "frozen.tgz", "--save-values", "values.json")
    first, second = (helm("template", "shop", "frozen.tgz", "-f", "values.json").stdout for _ in range(2))
    assert first == second
    assert "SESSION_KEY" in first


def test_saving_through_a_link_keeps_the_link(chartplan: Program, tmp_path: Path) -> None:
    (tmp_path / "real.json").write_text("old")
    (tmp_path / "state.json").symlink_to("real.json")
    chartplan("resolve", *SHOP, "--offline", *KNOWN, "--save-state", "state.json")
    assert (tmp_path / "state.json").is_symlink()
    chartplan("plan", *SHOP, *KNOWN, "--previous-state", "real.json", "--detailed-exitcode")


@pytest.mark.parametrize(
    ("rule", "status"),
    [
        ("ConfigMap", 0),
        ("*:/data/a", 0),
        ("ConfigMap/system:c:/data", 0),
        ("ConfigMap/default/system:*", 0),
        ("ConfigMap/other/system:c", 2),
        ("ConfigMap:/data/b", 2),
        ("Secret", 2),
    ],
)
def test_ignore_rules_decide_the_exit_status(
    chartplan: Program, write_chart: ChartWriter, tmp_path: Path, rule: str, status: int
) -> None:
    template = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: 'system:c'}\ndata: {a: '{{ .Values.a }}'}\n"
    chart = write_chart({"templates/t.yaml": template})
    for name in ("old", "new"):
        (tmp_path / name).write_text(chartplan("template", "web", chart, "--set", f"a={name}").stdout)
    flags = ["--ignore", rule, "--detailed-exitcode"]
    chartplan("plan", "web", chart, "--set", "a=new", "--previous-manifests", "old", *flags, status=status)
    chartplan("diff", "old", "new", *flags, status=status)


@pytest.mark.parametrize("output", OUTPUTS)
def test_show_prints_a_saved_plan_as_plan_did(chartplan: Program, output: str) -> None:
    saved = chartplan("plan", *SHOP, "--offline", *UNKNOWN, "-o", "json").stdout.encode()
    shown = chartplan("show", "-", "-o", output, "--detailed-exitcode", stdin=saved, status=2)
    assert shown.stdout == chartplan("plan", *SHOP, "--offline", *UNKNOWN, "-o", output).stdout


def test_the_detail_changes_neither_the_json_nor_the_exit_status(chartplan: Program) -> None:
    command = ["plan", *SHOP, "--offline", *UNKNOWN, "--detailed-exitcode"]
    details = ["summary", "normal", "full"]
    assert len({chartplan(*command, "--detail", detail, "-o", "json", status=2).stdout for detail in details}) == 1
    summary, normal, full = (chartplan(*command, "--detail", detail, status=2).stdout for detail in details)
    assert "will be created" not in summary
    assert normal.startswith(summary.rpartition("\n\n")[0])
    assert "+ kind: Deployment" in full


def test_show_makes_one_report_of_many_plans(chartplan: Program, tmp_path: Path) -> None:
    saved = chartplan("plan", *SHOP, "--offline", *UNKNOWN, "-o", "json").stdout
    for name, text in {"a.json": saved, "b.json": saved, "bad.json": "{}"}.items():
        (tmp_path / name).write_text(text)
    report = chartplan("show", "a.json", "b.json", "-o", "markdown", "--detailed-exitcode", status=2).stdout
    assert report.startswith("### 2 plans: 2 with changes")
    assert "shop (b.json)" in report
    assert chartplan("show", "a.json", "b.json", "-o", "html").stdout.startswith("<!doctype html>")
    assert chartplan("show", "a.json", "b.json", "-o", "json").stdout == saved * 2
    assert "bad.json: " in chartplan("show", "a.json", "bad.json", status=1).stderr


def test_canonicalize_hides_secrets_unless_asked(chartplan: Program) -> None:
    secret = b"apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {k: hunter2}\n"
    assert "  k: null\n" in chartplan("canonicalize", "-", stdin=secret).stdout
    assert "  k: aHVudGVyMg==\n" in chartplan("canonicalize", "-", "--reveal-secrets", stdin=secret).stdout


def test_a_post_renderer_changes_the_plan_or_fails_it(chartplan: Program, write_chart: ChartWriter) -> None:
    template = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: 2}\n"
    chart = write_chart({"templates/t.yaml": template})
    command = ["plan", "web", chart.name, "--offline", "-o", "json", "--post-renderer"]
    plan = chartplan(*command, "sed", "--post-renderer-args", "s/replicas: 2/replicas: 9/").json()
    assert by_kind(plan)["Deployment"]["after"]["spec"]["replicas"] == 9
    assert "false exited with status 1" in chartplan(*command, "false", status=1).stderr
    assert "./absent cannot be started: No such file" in chartplan(*command, "./absent", status=1).stderr


@pytest.mark.parametrize(
    ("flags", "variables", "is_coloured"),
    [
        ([], {}, True),
        ([], {"NO_COLOR": "1"}, False),
        ([], {"TERM": "dumb"}, False),
        (["--color=never"], {}, False),
        (["--color=always"], {"NO_COLOR": "1"}, True),
    ],
)
def test_colour_on_a_terminal(
    chartplan: Program, write_chart: ChartWriter, flags: list[str], variables: dict[str, str], is_coloured: bool
) -> None:
    chart = write_chart({"templates/t.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\n"})
    command = ["plan", "web", str(chart), "--offline"]
    assert "\x1b[" not in chartplan(*command).stdout
    screen, terminal = pty.openpty()
    with os.fdopen(screen, "rb", buffering=0) as reader, os.fdopen(terminal, "wb") as writer:
        subprocess.run(
            [chartplan.path, *command, *flags], stdout=writer, env=chartplan.environment | variables, check=True
        )
        assert (b"\x1b[" in reader.read(4096)) == is_coloured


@pytest.mark.parametrize(
    ("flag", "warnings"),
    [
        ("--unknown=database.hots", ["Nothing in the plan waits for database.hots"]),
        ("--unknown=database.host", []),
        ("--sensitive-key=database.password", ["no key matches the sensitive pattern `database.password`"]),
        ("--sensitive-key=*token", ["no key matches the sensitive pattern `*token`"]),
        ("--sensitive-key=*PASS*", []),
    ],
)
def test_a_mark_that_misses_its_value_is_a_warning(chartplan: Program, flag: str, warnings: list[str]) -> None:
    plan = chartplan("plan", *SHOP, "--offline", *KNOWN, flag, "-o", "json").json()
    assert [each["message"].split(",")[0].split(";")[0] for each in plan["warnings"]] == warnings


def test_an_unknown_map_that_was_given_no_type_is_named(chartplan: Program) -> None:
    error = chartplan("plan", *SHOP, "--offline", "--unknown=database", status=1).stderr
    assert "if database will be one, give it the type `map`" in error


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_previous_manifests_may_have_any_line_ends(chartplan, write_chart, tmp_path, line_end):
    chart = write_chart({"templates/a.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"})
    (tmp_path / "old").write_text(chartplan("template", "web", chart).stdout, newline=line_end)
    assert not chartplan("plan", "web", chart, "--previous-manifests", "old", "-o", "json").json()["has_changes"]


def test_an_integer_that_a_float_would_round_is_planned_whole(chartplan, write_chart, tmp_path):
    pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {activeDeadlineSeconds: %d}\n"
    before = tmp_path / "before.yaml"
    before.write_text(pod % (2**53 + 4))
    chart = write_chart({"templates/pod.yaml": pod % (2**53 + 5)})
    plan = chartplan("plan", "demo", chart, "--previous-manifests", before).stdout
    assert f"activeDeadlineSeconds: {2**53 + 4} -> {2**53 + 5}" in plan


def test_resolve_holds_the_text_around_a_hole_but_respells_a_quantity(chartplan, write_chart, tmp_path):
    pod = """\
apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  containers:
  - name: a
    command: ["rm {{ .Values.path }} --host {{ .Values.host }}"]
    resources: {limits: {cpu: "{{ .Values.cpu }}m"}}
"""
    release = ["demo", write_chart({"templates/pod.yaml": pod}), "--offline"]
    plan = tmp_path / "plan.json"
    unknown = ["--unknown", "host", "--unknown", "cpu=number", "--set", "path=/tmp/x"]
    plan.write_text(chartplan("plan", *release, *unknown, "-o", "json").stdout)
    resolve = ["resolve", *release, "--plan", plan, "--save-state", tmp_path / "state", "--set", "host=h,cpu=2000"]
    chartplan(*resolve, "--set", "path=/tmp/x")
    assert "/spec/containers/0/command/0" in chartplan(*resolve, "--set", "path=/ tmp/x", status=1).stderr


@pytest.mark.parametrize("helm_version", ["3", "4"])
def test_a_long_keyed_list_in_no_order_stays_within_the_limits(chartplan, write_chart, tmp_path, helm_version):
    env = "".join(f"    - {{name: n{n * 2654435761 % 2**32:08x}}}\n" for n in range(50_000))
    pod = (
        "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - name: a\n    image: a:%d\n    env:\n"
    )
    (tmp_path / "before.yaml").write_text(pod % 1 + env)
    chart = write_chart({"templates/pod.yaml": pod % 2 + env})
    flags = ["--previous-manifests", "before.yaml", "--helm-version", helm_version]
    assert "a:1 -> a:2" in chartplan("plan", "demo", chart, *flags).stdout
