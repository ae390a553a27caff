"""A pull request's base against its head."""

import subprocess
from pathlib import Path

from harness import ChartWriter, Program

CHART = {
    "templates/map.yaml": (
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\ndata:\n"
        "  host: {{ .Values.host | quote }}\n  level: {{ .Values.level | quote }}\n  key: {{ randAlpha 9 | quote }}\n"
    )
}


def edits(chartplan: Program, *arguments: str, stdin: bytes = b"") -> list[tuple[str, object, object]]:
    plan = chartplan("compare", "web", *arguments, "-o=json", stdin=stdin).json()
    return [(it["pointer"], it["before"], it["after"]) for change in plan["changes"] for it in change["fields"]]


def test_a_flag_is_for_both_sides_or_for_one(chartplan: Program, write_chart: ChartWriter, tmp_path: Path) -> None:
    write_chart(CHART)
    (tmp_path / "old.yaml").write_text("level: info")
    sides = ["--base-values=old.yaml", "--head-set=level=debug"]
    expected = [("/data/level", "info", "debug")]
    assert edits(chartplan, "demo", "-f-", *sides, stdin=b"host: a\nlevel: shared") == expected
    for shared in ("--unknown=host", "--set-sensitive=host=hunter2"):
        assert edits(chartplan, "demo", shared, *sides) == expected
    assert edits(chartplan, "demo", *sides, "--ignore=ConfigMap:/data/level") == []
    chartplan("compare", "web", "demo", "--detailed-exitcode")
    chartplan("compare", "web", "demo", "--detailed-exitcode", *sides, status=2)


def test_both_sides_get_what_one_pipe_gives(chartplan: Program, write_chart: ChartWriter, tmp_path: Path) -> None:
    write_chart(CHART)
    script = '"$0" compare web demo -f <(echo "host: a") --detailed-exitcode'
    subprocess.run(["bash", "-c", script, chartplan.path], cwd=tmp_path, env=chartplan.environment, check=True)


def test_two_charts_give_a_plan_with_risks(chartplan: Program, write_chart: ChartWriter) -> None:
    write_chart({"templates/data.yaml": "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data}\n"}, "old")
    write_chart(CHART, "new")
    stopped = chartplan("compare", "web", "old", "new", "--fail-on=volume_deleted", status=3)
    assert "PersistentVolumeClaim default/data is deleted" in stopped.stderr
    assert "against its base" in stopped.stdout
