"""Choosing a Helm version, and what follows when it changes or is not the one that runs."""

from dataclasses import replace
from pathlib import Path

import pytest
from harness import ChartWriter, Program, helm_names, newest_helm, real_helm
from live_cluster import ApiServer, actions_of, change_of, codes_of, only, release_by

PLAN = ("plan", "demo", "./demo", "--offline", "-o", "json")
SETTINGS = (
    "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n"
    "data: {keys: '{{ keys .Values.labels | sortAlpha }}'}\n"
)
# Helm 4.2 drops the null, and those before it do not.
WITH_A_NULL = {"values.yaml": "labels: {a: 1, b: null}\n", "templates/settings.yaml": SETTINGS}


def fake_helm(folder: Path, says: str) -> dict[str, str]:
    (folder / "helm").write_text(f"#!/bin/sh\necho '{says}'\n")
    (folder / "helm").chmod(0o755)
    return {"PATH": str(folder)}


@pytest.mark.parametrize("name", helm_names())
def test_auto_takes_the_helm_on_the_path(chartplan: Program, write_chart: ChartWriter, name: str) -> None:
    write_chart({**WITH_A_NULL, "templates/two.yaml": "a: {{ .Capabilities.KubeVersion }}\n\n---\nb: 2\n\n"})
    helm = real_helm(name, chartplan.folder)
    ours = chartplan("template", "demo", "./demo", "--helm-version=auto", environment={"PATH": str(helm.path.parent)})
    assert (ours.stdout, ours.stderr) == (helm("template", "demo", "./demo").stdout, "")


@pytest.mark.parametrize(
    ("asked", "nearest"),
    [
        ("4.2.4", "4.2.0"),
        ("v4.3", "4.3.2"),
        ("4.9.0-rc.1", "4.3.2"),
        ("3.20.2", "3.19.0"),
        ("3.21.0", "3.22.1"),
        ("3.9.0", "3.17.3"),
    ],
)
def test_another_version_gets_the_nearest_and_a_warning(
    chartplan: Program, write_chart: ChartWriter, asked: str, nearest: str
) -> None:
    write_chart(WITH_A_NULL)
    plan = chartplan(*PLAN, "--helm-version", asked).json()
    assert plan["helm_version"] == nearest
    assert asked in only(plan["warnings"], "nearest_helm")["message"]
    assert plan == chartplan(*PLAN, "--helm-version=auto", environment=fake_helm(chartplan.folder, asked)).json()
    assert nearest in chartplan("template", "demo", "./demo", "--helm-version", asked).stderr


@pytest.mark.parametrize(
    ("flags", "version"),
    [
        ([], "4.2.0"),
        (["--helm-version=4"], "4.2.0"),
        (["--helm-version=3"], "3.19.0"),
        (["--helm-version=v4.1.3+x"], "4.1.3"),
    ],
)
def test_only_auto_asks_the_path(chartplan: Program, write_chart: ChartWriter, flags: list[str], version: str) -> None:
    write_chart(WITH_A_NULL)
    plan = chartplan(*PLAN, *flags, environment=fake_helm(chartplan.folder, "v4.3.2")).json()
    assert (plan["helm_version"], plan["warnings"]) == (version, [])


def test_auto_needs_a_helm_that_is_known(chartplan: Program, write_chart: ChartWriter) -> None:
    write_chart(WITH_A_NULL)
    assert "helm" in chartplan(*PLAN, "--helm-version=auto", status=1, environment={"PATH": "/none"}).stderr
    old = fake_helm(chartplan.folder, "v2.17.0")
    assert "needs Helm 3 or 4" in chartplan(*PLAN, "--helm-version=auto", status=1, environment=old).stderr


def test_a_move_is_a_change_only_if_the_two_render_differently(chartplan: Program, write_chart: ChartWriter) -> None:
    write_chart(WITH_A_NULL)
    chartplan("resolve", "demo", "./demo", "--offline", "--helm-version=4.1.3", "--save-state=state.json")
    plan = ("plan", "demo", "./demo", "--previous-state=state.json", "-o", "json", "--helm-version")
    assert actions_of(chartplan(*plan, "4.2.0").json()) == {"ConfigMap/settings": "update"}
    assert not chartplan(*plan, "4.0.5").json()["has_changes"]


def test_a_move_from_what_plain_helm_installed_is_a_change(api_server: ApiServer, chartplan: Program) -> None:
    release = release_by(api_server, chartplan, "4.1.3")
    release.write_chart(WITH_A_NULL)
    release.helm("install", "demo", "./demo")
    release.assert_settled()
    assert actions_of(replace(release, helm_version="4.3.2").plan()) == {"ConfigMap/settings": "update"}


@pytest.mark.parametrize("name", helm_names())
def test_each_helm_stores_what_it_would_have_rendered(api_server: ApiServer, chartplan: Program, name: str) -> None:
    release = release_by(api_server, chartplan, name)
    documents = (
        f"apiVersion: v1\nkind: {kind}\nmetadata: {{name: {{{{ {n} }}}}x}}{end}"
        for kind, n, end in [
            ("ConfigMap", 1, "\ndata:\n  kept: |+\n    a\n\n"),
            ("ConfigMap", 2, "\n"),
            ("ServiceAccount", 3, ""),
        ]
    )
    release.write_chart({"templates/all.yaml": "---\n".join(documents)})
    assert release.apply("-o", "json").json()["warnings"] == []
    assert (
        release.helm("get", "manifest", "demo").stdout.strip()
        == release.helm("template", "demo", "./demo").stdout.strip()
    )
    release.assert_settled()


@pytest.mark.parametrize(("planned", "runs", "warns"), [("4", "3", True), ("4", "4.3.2", True), ("3.18.5", "3", False)])
def test_an_apply_warns_of_a_helm_that_writes_differently(
    api_server: ApiServer, chartplan: Program, planned: str, runs: str, warns: bool
) -> None:
    release = replace(release_by(api_server, chartplan, runs), helm_version=planned)
    release.write_chart(WITH_A_NULL)
    if warns:
        assert "other_helm" in release.apply("--fail-on=other_helm", status=None).stderr
        assert release.history() == []
    final = release.apply("--plan", release.save_plan(), "-o", "json").json()
    assert ("other_helm" in codes_of(final["warnings"]), release.history()) == (warns, ["deployed"])


@pytest.mark.parametrize("name", [newest_helm(4), "4"])
def test_an_uninstall_tells_whether_an_object_without_its_labels_stays(
    api_server: ApiServer, chartplan: Program, name: str
) -> None:
    release = release_by(api_server, chartplan, name)
    release.install(WITH_A_NULL)
    release.edit("configmaps/settings", "/metadata/annotations/meta.helm.sh~1release-name", "another")
    plan = release.apply("--uninstall", "-o", "json").json()
    assert change_of(plan, "ConfigMap", "settings")["left_behind"] == (name != "4")
    assert (release.get("configmaps/settings") is not None) == (name != "4")
