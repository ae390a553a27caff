"""--dependency-update, beside `helm dependency build`.

A repository may be a URL, oci://, @name, alias:name or file://, and each index is read once. A lock that does not match
Chart.yaml is an error. Stored logins apply, but --username and --cert-file only with --pass-credentials, since the
chart chooses the servers. If a dependency with no lock changes after a plan, resolve refuses.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import pytest
from chart_servers import LOGIN, FileServer, Registry, package, planned_chart, refusal
from harness import ChartWriter, Program


def write_parent(write_chart: ChartWriter, *dependencies: Any) -> Path:
    metadata = {"apiVersion": "v2", "name": "parent", "version": "1.0.0", "dependencies": dependencies}
    return write_chart({"Chart.yaml": json.dumps(metadata)}, "parent")


@pytest.fixture
def fetch(repository: FileServer) -> tuple[str | Path, ...]:
    return ("--dependency-update", "--ca-file", repository.certificate.path)


def test_fetches_what_the_lock_says_and_writes_nothing(
    chartplan: Program, own_helm: Program, write_chart: ChartWriter, repository: FileServer, registry: Registry
) -> None:
    own_helm("repo", "add", "team", repository.url, "--ca-file", repository.certificate.path)
    write_chart({"templates/map.yaml": "{kind: ConfigMap, apiVersion: v1, metadata: {name: beside}}"}, "beside")
    parent = write_parent(
        write_chart,
        {"name": "db", "version": "^3", "repository": repository.url},
        {"name": "db", "version": "^3", "repository": repository.url, "alias": "replica"},
        {"name": "queue", "version": "*", "repository": "@team"},
        {"name": "web", "version": "~1.2", "repository": f"{registry.url}/charts"},
        {"name": "beside", "version": "1.x", "repository": "file://../beside"},
    )
    own_helm("dependency", "update", parent, *registry.flags)
    rendered, digest = own_helm("template", parent).stdout, planned_chart(chartplan, parent)["digest"]
    shutil.rmtree(parent / "charts")
    package(own_helm, repository.folder, "db", "3.1.0")
    own_helm("repo", "index", repository.folder)
    repository.requests.clear()

    assert "missing in charts/" in refusal(chartplan, parent)
    source = (parent, "--dependency-update", *registry.flags)
    assert "outside the chart" in refusal(chartplan, *source)
    assert chartplan("template", *source, "--allow-outside-links").stdout == rendered
    assert planned_chart(chartplan, *source, "--allow-outside-links", "--cache-only")["digest"] == digest
    assert [path for path, _ in repository.requests] == ["/index.yaml", "/db-3.0.0.tgz", "/queue-0.1.0.tgz"]
    assert sorted(file.name for file in parent.iterdir()) == ["Chart.lock", "Chart.yaml"]


def test_without_a_lock_takes_the_newest_and_warns(
    chartplan: Program, write_chart: ChartWriter, repository: FileServer, fetch: tuple[str, ...]
) -> None:
    write_chart({"Chart.yaml": "apiVersion: v2\nname: db\nversion: 3.0.0\n"}, "parent/charts/db")
    wanted = [{"name": name, "version": "<4", "repository": repository.url} for name in ("web", "db")]
    outcome = chartplan("template", write_parent(write_chart, *wanted), *fetch)
    assert "web 2.0.0" in outcome.stdout
    assert "no lock file" in outcome.stderr
    assert [path for path, _ in repository.requests] == ["/index.yaml", "/web-2.0.0.tgz"]


def test_refuses_a_stale_lock(
    chartplan: Program, write_chart: ChartWriter, repository: FileServer, fetch: tuple[str, ...]
) -> None:
    web = {"name": "web", "version": "2.0.0", "repository": repository.url}
    parent = write_parent(write_chart, {**web, "version": "^2"})
    for locked in ([{**web, "version": "1.2.0"}], [{**web, "repository": repository.url + "/old"}], [web, web], []):
        (parent / "Chart.lock").write_text(json.dumps({"dependencies": locked}))
        assert "Chart.lock: it does not match" in refusal(chartplan, parent, *fetch)
    assert not repository.requests


def test_gives_the_login_to_a_charts_servers_only_when_told(
    chartplan: Program, write_chart: ChartWriter, repository: FileServer, fetch: tuple[str, ...]
) -> None:
    repository.needs_login = True
    parent = write_parent(write_chart, {"name": "db", "version": "3.0.0", "repository": repository.url})
    error = refusal(chartplan, parent, *fetch, *LOGIN)
    assert "dependency db: " in error
    assert "pass-credentials" in error
    assert repository.requests == [("/index.yaml", "")]
    assert "db 3.0.0" in chartplan("template", parent, *fetch, *LOGIN, "--pass-credentials").stdout
