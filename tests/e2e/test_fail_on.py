"""--fail-on gives exit status 3 in every command that prints a plan, and keeps an apply from starting."""

from pathlib import Path

from harness import ChartWriter, Program
from live_cluster import Release, codes_of, one_helm

SERVICE = {
    "values.yaml": "type: ClusterIP\n",
    "templates/service.yaml": (
        "apiVersion: v1\nkind: Service\nmetadata: {name: web}\n"
        "spec:\n  type: {{ .Values.type }}\n  ports: [{port: 80}]\n"
        '{{- $_ := lookup "v1" "Secret" "default" "absent" }}\n'
    ),
}
OPEN = ["web", "demo", "--offline", "--set=type=NodePort"]
RISK = "exposed: Service default/web becomes reachable from outside: type NodePort."


def test_a_plan_is_printed_and_then_fails(chartplan: Program, write_chart: ChartWriter) -> None:
    write_chart(SERVICE)
    plan = chartplan("plan", *OPEN, "-o=json").stdout
    for codes in ("exposed", "any-risk", "restart,exposed"):
        stopped = chartplan("plan", *OPEN, "-o=json", "--detailed-exitcode", "--fail-on", codes, status=3)
        assert (stopped.stdout, stopped.stderr) == (plan, f"Failing on {RISK}\n")
    chartplan("plan", *OPEN, "--fail-on=lookup_offline", status=3)
    chartplan("plan", *OPEN, "--fail-on=restart,blocked")
    chartplan("plan", *OPEN, "--fail-on=restart", "--detailed-exitcode", status=2)
    chartplan("show", "-", "--fail-on=exposed", stdin=plan.encode(), status=3)


def test_a_diff_has_risks_too(chartplan: Program, write_chart: ChartWriter, tmp_path: Path) -> None:
    write_chart(SERVICE)
    for kind in ("ClusterIP", "NodePort"):
        (tmp_path / kind).write_text(chartplan("template", "demo", f"--set=type={kind}").stdout)
    assert RISK in chartplan("diff", "ClusterIP", "NodePort", "--fail-on=exposed", status=3).stderr
    chartplan("diff", "NodePort", "ClusterIP", "--fail-on=any-risk")


def test_resolve_saves_nothing(chartplan: Program, write_chart: ChartWriter, tmp_path: Path) -> None:
    write_chart(SERVICE)
    assert RISK in chartplan("resolve", *OPEN, "--save-state=state", "--fail-on=exposed", status=3).stderr
    assert not (tmp_path / "state").exists()


@one_helm
def test_apply_stops_before_helm_starts(release: Release) -> None:
    release.install(SERVICE, "--fail-on=any-risk,blocked")
    assert codes_of(release.plan("--set=type=NodePort")["risks"]) == {"exposed"}
    assert "exposed: Service" in release.apply("--set=type=NodePort", "--fail-on=exposed", status=3).stderr
    release.apply("--set=type=Nonsense", "--fail-on=blocked", status=3)
    assert release.history() == ["deployed"]
    assert release.get("services/web")["spec"]["type"] == "ClusterIP"
