"""`helmfile template` beside the real helmfile, and where a set's charts come from."""

from dataclasses import replace
from pathlib import Path

import pytest
from chart_servers import PASSWORD, USER, FileServer, package
from harness import ROOT, ChartWriter, Program, tool
from live_cluster import one_helm
from release_sets import config_map, entry, plans_of, write_helmfile

SHOWS_ALL = {
    "templates/all.yaml": config_map(
        "{{ .Release.Name }}",
        "{values: {{ toJson .Values | quote }}, kube: {{ .Capabilities.KubeVersion.Version }},"
        ' api: {{ .Capabilities.APIVersions.Has "demo.test/v1" | quote }} }',
        "namespace: {{ .Release.Namespace }}",
    ),
    "templates/hook.yaml": config_map("hook", metadata="annotations: {helm.sh/hook: pre-install}"),
    "templates/test.yaml": config_map("test", metadata="annotations: {helm.sh/hook: test}"),
    "crds/kind.yaml": "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a}}\n",
    "values.yaml": "colour: red\n",
}

HELMFILE = """\
helmfiles: [first.yaml]
releases:
  - {name: web, namespace: apps, chart: ./demo, needs: [data/db], values: [{colour: blue, size: 10000000}]}
  - {name: gone, namespace: apps, chart: ./demo, installed: false}
  - {name: db, namespace: data, chart: ./demo, kubeVersion: 1.30.2, apiVersions: [demo.test/v1], labels: {tier: data}}
  - {name: plain, chart: ./demo, set: [{name: list, values: [a, b]}, {name: colour, value: green}]}
"""


@pytest.fixture
def helmfile(helm: Program) -> Program:
    environment = {**helm.environment, "PATH": f"{helm.path.parent}:{helm.environment['PATH']}"}
    return replace(helm, path=tool("helmfile/bin/helmfile"), environment=environment)


@pytest.fixture
def demo(tmp_path: Path, write_chart: ChartWriter) -> None:
    write_chart(SHOWS_ALL)
    (tmp_path / "helmfile.yaml").write_text(HELMFILE)
    (tmp_path / "first.yaml").write_text("releases: [{name: early, namespace: apps, chart: ./demo}]\n")
    (tmp_path / "more.yaml").write_text("colour: black\nextra: yes\n")


@pytest.mark.usefixtures("demo")
@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--include-crds --skip-tests --kube-version 1.29.0 --values more.yaml --set size=3",
        "--no-hooks -l name=web --include-needs",
        "--show-only templates/all.yaml -l tier!=data --concurrency 1",
    ],
)
def test_it_prints_what_helmfile_does(chartplan, helmfile, helm_major, flags):
    ours = chartplan("helmfile", "template", f"--helm-version={helm_major}", *flags.split()).stdout
    assert "name: web" in ours
    assert ours == helmfile("template", *flags.split()).stdout


@one_helm
@pytest.mark.usefixtures("demo")
@pytest.mark.parametrize(
    "flags", [[], ["--output-dir-template={{ .OutputDir }}/{{.Release.Namespace}}/{{ .Release.Name }}"]]
)
def test_it_writes_the_files_that_helmfile_does(chartplan, helmfile, tmp_path, flags):
    def files_in(folder: Path) -> dict[Path, str]:
        return {path.relative_to(folder): path.read_text() for path in folder.rglob("*.yaml")}

    chartplan("helmfile", "template", "--output-dir", tmp_path / "ours", *flags)
    helmfile("template", "--output-dir", tmp_path / "theirs", *flags)
    assert len(files_in(tmp_path / "ours")) == 12
    assert files_in(tmp_path / "ours") == files_in(tmp_path / "theirs")


@one_helm
def test_the_commands_set_wins_over_a_secret_in_the_releases(chartplan, helmfile, write_chart, tmp_path):
    write_chart(SHOWS_ALL)
    assigned = '[{name: one, value: {{ env "A_PASSWORD" }} }, {name: two, value: {{ env "A_PASSWORD" }} }]'
    (tmp_path / "helmfile.yaml.gotmpl").write_text(f"releases: [{{name: web, chart: ./demo, set: {assigned}}}]\n")
    secret = {"A_PASSWORD": "hunter2"}
    ours = chartplan("helmfile", "template", "--set=two=mine", "--sensitive-env=A_*", environment=secret).stdout
    assert ours.count("hunter2") == 1
    assert ours == helmfile("template", "--set=two=mine", environment=secret).stdout


@pytest.fixture
def store(repository: FileServer) -> dict[str, str]:
    """An entry of `repositories`."""
    repository.needs_login = True
    login = {"username": USER, "password": PASSWORD, "caFile": str(repository.certificate.path)}
    return {"name": "store", "url": repository.url, **login}


def test_each_index_and_each_chart_is_fetched_once(chartplan, repository, store, tmp_path):
    wanted = [("web", "1.0.0"), ("web", "^2"), ("db", "")] * 4
    releases = [{"name": f"r{i}", "chart": f"store/{name}", "version": at} for i, (name, at) in enumerate(wanted)]
    write_helmfile(tmp_path, *releases, repositories=[store])
    output = chartplan("helmfile", "template").stdout
    assert [output.count(made) for made in ("web 1.0.0", "web 2.0.0", "db 3.0.0")] == [4, 4, 4]
    paths = sorted(path for path, _ in repository.requests)
    assert paths == ["/db-3.0.0.tgz", "/index.yaml", "/web-1.0.0.tgz", "/web-2.0.0.tgz"]


@one_helm
def test_a_local_chart_has_the_dependencies_that_helmfile_builds(
    chartplan, helmfile, helm, store, write_chart, tmp_path
):
    dependencies = '[{name: web, version: "<1.5", repository: "@store"}, {name: near, version: 1.0.0, repository: "file://../near"}]'
    parent = write_chart({"Chart.yaml": f"apiVersion: v2\nname: demo\nversion: 1.0.0\ndependencies: {dependencies}\n"})
    write_chart({"templates/map.yaml": config_map("near", "{made: edited}")}, "near")
    for name in ("web", "near", "dropped"):
        package(helm, parent / "charts", name, "1.0.0", " outdated")
    write_helmfile(tmp_path, {"name": "demo", "chart": "./demo"}, repositories=[store])
    before = sorted(parent.rglob("*"))

    ours, as_it_is = (chartplan("helmfile", "template", *flags).stdout for flags in ([], ["--skip-deps"]))
    assert sorted(parent.rglob("*")) == before
    assert "web 1.2.0" in ours
    assert "edited" in ours
    assert "outdated" not in ours
    assert as_it_is == helmfile("template", "--skip-deps").stdout
    assert ours == helmfile("template").stdout


def test_a_chart_is_verified_for_the_releases_that_ask(chartplan, tmp_path):
    signed = ROOT / "tests/support/signed"
    web = {"chart": str(signed / "web-1.0.0.tgz")}
    defaults = {"verify": True, "keyring": str(signed / "publisher.asc")}
    write_helmfile(tmp_path, {"name": "lax", **web, "verify": False}, {"name": "strict", **web}, helmDefaults=defaults)
    plans = plans_of(chartplan("helmfile", "plan", "--offline", "-o=json").json())
    assert [plan["chart"]["signer"] is None for plan in plans.values()] == [True, False]

    write_helmfile(tmp_path, {"name": "wary", **web, "keyring": str(signed / "stranger.asc")}, helmDefaults=defaults)
    assert "release wary: " in chartplan("helmfile", "template", status=1).stderr


def test_every_release_that_fails_is_named(chartplan, tmp_path):
    write_helmfile(tmp_path, entry("good"), entry("bad", '{{ fail "no good" }}'), {"name": "lost", "chart": "./lost"})
    outcome = chartplan("helmfile", "template", status=1)
    assert outcome.stdout == ""
    assert "release bad: " in outcome.stderr
    assert "no good" in outcome.stderr
    assert "release lost: " in outcome.stderr


@pytest.mark.parametrize(
    ("fields", "flags", "named"),
    [
        ({"postRenderer": "./edit"}, [], "postRenderer"),
        ({}, ["--args", "--debug"], "--args: is not supported"),
        ({}, ["--validate"], "--validate: is not supported"),
        ({}, ["--output-dir-template={{ .Release.Name | upper }}"], "only these are supported"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(chartplan, tmp_path, fields, flags, named):
    write_helmfile(tmp_path, entry("web", **fields))
    assert named in chartplan("helmfile", "template", *flags, status=1).stderr


def test_the_release_is_named_before_the_place_of_its_fault(chartplan, tmp_path):
    write_helmfile(tmp_path, entry("bad", '{{ fail "no good" }}'))
    assert chartplan("helmfile", "template", status=1).stderr.startswith("Error: release bad: anything/templates/")


@pytest.mark.parametrize(
    "flag", ["--state-values-file=lost.yaml", "--state-values-set=a", "--sensitive-env=[", "--timeout=x", "--plan="]
)
def test_an_error_names_the_flag_that_was_given(chartplan, tmp_path, flag):
    write_helmfile(tmp_path, entry("good"))
    assert chartplan("helmfile", "apply", flag, status=1).stderr.startswith(f"Error: {flag.partition('=')[0]}: ")
