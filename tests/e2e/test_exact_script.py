"""The script behind `./dev exact`, which must tell a difference from a generated value."""

import sys
from dataclasses import replace
from pathlib import Path

import pytest
from harness import CHARTPLAN, ROOT, ChartWriter, Outcome, Program, newest_helm, real_helm


@pytest.fixture
def charts(tmp_path: Path) -> Path:
    write = ChartWriter(tmp_path / "charts/team")
    write({"templates/a.yaml": "password: {{ randAlphaNum 20 }}\nkube: {{ .Capabilities.KubeVersion }}\n"}, "random")
    files = {
        "values.yaml": "fails: false\n",
        "ci/big-values.yaml": "size: 9\n",
        "templates/a.yaml": '{{ if .Values.fails }}{{ fail "no" }}{{ end }}a: {{ .Values.size }}\n---\nb: 1\n',
    }
    write(files, "plain")
    return tmp_path / "charts"


def exact(chartplan: Program, *arguments: str | Path, status: int) -> Outcome:
    helm = real_helm(newest_helm(4), chartplan.folder).path
    python = replace(chartplan, path=Path(sys.executable))
    command = ROOT / "scripts/exact.py", "--helm", helm, "--switches=1", *arguments
    return python(*command, status=status, environment={"CHARTPLAN_BIN": str(CHARTPLAN)})


def test_every_case_of_every_chart_matches(chartplan: Program, charts: Path) -> None:
    assert exact(chartplan, charts, status=0).stdout.startswith("4 of 4 cases match Helm v4.")


def test_a_difference_is_shown_and_fails(chartplan: Program, charts: Path) -> None:
    report = exact(chartplan, charts, "--helm-version=3.17.3", "--kube-version=1.34", status=1).stdout
    assert "plain, big-values.yaml: the output differs" in report
    assert "+kube: v1.34.0" in report
    assert "1 of 4 cases match" in report


def test_a_folder_with_no_chart_is_an_error(chartplan: Program, tmp_path: Path) -> None:
    assert "there is no chart in" in exact(chartplan, tmp_path / "none", status=2).stderr
