"""Charts from an HTTPS repository that `helm repo index` indexed, and from URLs.

A path that exists wins over repo/name, and a local chart reads no Helm setting and touches no cache. A missing version
is an error that lists the five nearest. With --plan, a chart that was replaced and is not cached is an error, and so is
a command line that names another chart or excludes that version. The entry of repositories.yaml that a URL is in also
gives TLS settings. A redirect from HTTPS to HTTP needs --plain-http.
"""

import os
import pty
import select
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from chart_servers import (
    BASIC,
    LOGIN,
    PASSWORD,
    USER,
    Certificate,
    FileServer,
    Registry,
    assert_is_what_helm_pulls,
    cached_blobs,
    package,
    planned_chart,
    refusal,
    sha256_of,
)
from harness import ChartWriter, Program
from live_cluster import Release, one_helm, wait_until


def at(repository: FileServer) -> tuple[str | Path, ...]:
    return ("--repo", repository.url, "--ca-file", repository.certificate.path)


@pytest.mark.parametrize(
    ("choice", "version"),
    [
        ("", "2.0.0"),
        ("--devel", "2.1.0-rc.1"),
        ("--version=1.2.0", "1.2.0"),
        ("--version=^1", "1.10.0+build.5"),
        ("--version=1.2", "1.2.0"),
        ("--version=1.10.0", "1.10.0+build.5"),
        ("--version=>=2.0.0-0", "2.1.0-rc.1"),
    ],
)
def test_chooses_the_version_that_helm_pulls(
    chartplan: Program, publisher: Program, repository: FileServer, choice: str, version: str
) -> None:
    chart = assert_is_what_helm_pulls(chartplan, publisher, "web", *at(repository), *choice.split())
    assert (chart["version"], chart["source"]) == (version, f"{repository.url}/web")
    assert chart["source_digest"] == "sha256:" + sha256_of(repository.folder / f"web-{version}.tgz")


def test_reads_an_index_in_json(chartplan: Program, publisher: Program, repository: FileServer) -> None:
    publisher("repo", "index", "--json", repository.folder)
    assert assert_is_what_helm_pulls(chartplan, publisher, "web", *at(repository))["version"] == "2.0.0"


def test_loads_an_archive_by_its_url(chartplan: Program, publisher: Program, repository: FileServer) -> None:
    url = f"{repository.url}/web-1.2.0.tgz"
    assert assert_is_what_helm_pulls(chartplan, publisher, url, *at(repository)[2:])["source"] == url


def test_uses_a_repository_and_login_that_helm_stored(
    chartplan: Program, own_helm: Program, repository: FileServer
) -> None:
    repository.needs_login = True
    own_helm("repo", "add", "team", *at(repository)[1:], *LOGIN)
    assert assert_is_what_helm_pulls(chartplan, own_helm, "team/web", "--version", "~1.2")["version"] == "1.2.0"
    assert planned_chart(chartplan, f"{repository.url}/db-3.0.0.tgz")["name"] == "db"
    assert "no repository named other" in refusal(chartplan, "other/web")

    moved = (chartplan.folder / "home/.config/helm/repositories.yaml").rename(chartplan.folder / "moved.yaml")
    assert planned_chart(chartplan, "team/db", "--repository-config", moved)["name"] == "db"


def test_needs_the_right_login_and_never_shows_it(chartplan: Program, repository: FileServer) -> None:
    repository.needs_login = True
    assert "401" in refusal(chartplan, "web", *at(repository))
    assert "did not accept" in refusal(chartplan, "web", *at(repository), *LOGIN[:3], "hunter2-wrong")
    assert not cached_blobs(chartplan)

    by_flags = planned_chart(chartplan, "web", *at(repository), *LOGIN)
    in_url = repository.url.replace("//", f"//{USER}:hunter2%3A%40%20x@") + "/?token=hunter2"
    assert planned_chart(chartplan, "web", *at(repository), "--repo", in_url) == by_flags
    chartplan("template", "web", *at(repository), *LOGIN[:2], "--password-stdin", stdin=f"{PASSWORD}\n".encode())


def test_checks_the_servers_certificate_and_presents_its_own(
    chartplan: Program, published: Path, certificate: Certificate
) -> None:
    with FileServer(published, certificate, needs_certificate=True).running() as server:
        identity = ("--cert-file", certificate.path, "--key-file", certificate.key)
        assert "TLS" in refusal(chartplan, "web", "--repo", server.url, *identity)
        assert server.url in refusal(chartplan, "web", *at(server))
        assert not server.requests
        assert planned_chart(chartplan, "web", *at(server), *identity)["name"] == "web"
        assert planned_chart(chartplan, "db", "--repo", server.url, *identity, "--insecure-skip-tls-verify")


def test_keeps_the_login_from_another_server_in_the_index(
    chartplan: Program, publisher: Program, repository: FileServer, published: Path
) -> None:
    with FileServer(published, repository.certificate).running() as other:
        other.needs_login = True
        publisher("repo", "index", repository.folder, "--url", other.url)
        assert "pass-credentials" in refusal(chartplan, "web", *at(repository), *LOGIN)
        planned_chart(chartplan, "web", *at(repository), *LOGIN, "--pass-credentials")
        assert [authorization for _, authorization in other.requests] == ["", BASIC]


def test_follows_an_index_into_a_registry(chartplan: Program, repository: FileServer, registry: Registry) -> None:
    index = repository.folder / "index.yaml"
    index.write_text(index.read_text().replace("- web-2.0.0.tgz", f"- {registry.url}/charts/web:2.0.0"))
    assert planned_chart(chartplan, "web", *at(repository), *registry.flags)["version"] == "2.0.0"
    assert [path for path, _ in repository.requests] == ["/index.yaml"]

    manifest = planned_chart(chartplan, f"{registry.url}/charts/web:2.0.0", *registry.flags)["source_digest"]
    index.write_text(index.read_text().replace(sha256_of(repository.folder / "web-2.0.0.tgz"), manifest))
    assert planned_chart(chartplan, "web", *at(repository), *registry.flags)["version"] == "2.0.0"


def test_names_what_is_missing(chartplan: Program, repository: FileServer) -> None:
    error = refusal(chartplan, "web", *at(repository), "--version", "1.3.0")
    assert "has no version 1.3.0; the nearest are 2.1.0-rc.1, 2.0.0, 1.10.0+build.5, 1.2.0, 1.0.0" in error
    assert "has no chart named wbe" in refusal(chartplan, "wbe", *at(repository))


def test_refuses_an_archive_that_is_not_what_the_index_says(chartplan: Program, repository: FileServer) -> None:
    (repository.folder / "web-1.0.0.tgz").replace(repository.folder / "web-2.0.0.tgz")
    assert "but the index says sha256:" in refusal(chartplan, "web", *at(repository))
    assert "but the request says" in refusal(chartplan, "db", *at(repository), "--digest", "sha256:" + "0" * 64)
    assert not cached_blobs(chartplan)


def test_resolves_the_planned_chart_though_a_newer_one_appeared(
    chartplan: Program, publisher: Program, repository: FileServer
) -> None:
    release = ("demo", "web", *at(repository), "--offline", "-o", "json")
    chartplan("resolve", *release, "--save-state", "state.json")
    (chartplan.folder / "plan.json").write_text(chartplan("plan", *release).stdout)
    package(publisher, repository.folder, "web", "2.5.0")
    publisher("repo", "index", repository.folder)

    assert "2.0.0 -> 2.5.0" in chartplan("plan", *release, "--previous-state", "state.json", "-o", "text").stdout
    resolve = ("resolve", *release, "--plan", "plan.json")
    for cache in ("--cache-only", "--repository-cache=empty"):
        assert chartplan(*resolve, cache).json()["chart"]["version"] == "2.0.0"
    assert "2.5.0" in chartplan(*resolve, "--version", "2.5.0", status=1).stderr

    package(publisher, repository.folder, "web", "2.0.0", note=" again")
    publisher("repo", "index", repository.folder)
    assert "but the plan says" in chartplan(*resolve, "--repository-cache=other", status=1).stderr


@one_helm
def test_applies_the_planned_chart_and_then_plans_the_newer_one(
    release: Release, publisher: Program, repository: FileServer
) -> None:
    arguments = ("demo", "web", *at(repository), "-n", release.namespace)
    plan = release.chartplan("plan", *arguments, "-o", "json").stdout
    package(publisher, repository.folder, "web", "2.5.0")
    publisher("repo", "index", repository.folder)
    release.chartplan("apply", *arguments, "--plan=-", stdin=plan.encode())
    assert release.get("configmaps/web")["data"] == {"made": "web 2.0.0"}
    assert "2.0.0 -> 2.5.0" in release.chartplan("plan", *arguments, "--detailed-exitcode", status=2).stdout
    release.chartplan("plan", *arguments, "--version=2.0.0", "--password=rotated", "--detailed-exitcode")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_end_in_mid_download_leaves_the_cache_usable(
    chartplan: Program, repository: FileServer, ending: signal.Signals
) -> None:
    repository.may_finish.clear()
    command = [chartplan.path, "template", "web", *at(repository)]
    with subprocess.Popen(command, env=chartplan.environment) as process:
        try:
            wait_until(lambda: any(draft.stat().st_size > 1 for draft in chartplan.folder.glob("home/**/drafts/*")))
            process.send_signal(ending)
            assert process.wait(20) != 0
        finally:
            repository.may_finish.set()
    assert len(list(chartplan.folder.glob("home/**/drafts/*"))) == (ending == signal.SIGKILL)
    assert planned_chart(chartplan, "web", *at(repository))["version"] == "2.0.0"


def test_a_pinned_and_cached_chart_needs_no_network(
    chartplan: Program, publisher: Program, repository: FileServer
) -> None:
    web = ("web", *at(repository))
    chart = planned_chart(chartplan, *web)
    package(publisher, repository.folder, "web", "2.0.0", note=" again")
    publisher("repo", "index", repository.folder)
    repository.requests.clear()
    assert planned_chart(chartplan, *web, "--version", "2.0.0") == chart
    assert planned_chart(chartplan, *web, "--digest", chart["source_digest"]) == chart
    assert "would have to be downloaded" in refusal(chartplan, *web, "--cache-only")
    assert not repository.requests
    assert planned_chart(chartplan, *web, "--version", "2.0.0", "--refresh")["digest"] != chart["digest"]


def test_many_processes_fill_and_repair_one_cache(chartplan: Program, repository: FileServer) -> None:
    source = ("web", *at(repository), "--version", "2.0.0")
    for _ in ("empty", "damaged"):
        with ThreadPoolExecutor(6) as pool:
            assert len(set(pool.map(lambda _: chartplan("template", *source).stdout, range(6)))) == 1
        (blob,) = cached_blobs(chartplan)
        blob.write_bytes(blob.read_bytes()[:50])


def test_a_local_chart_touches_no_setting_or_cache(chartplan: Program) -> None:
    ChartWriter(chartplan.folder / "team")({}, "web")
    chartplan("template", "team/web", "--repository-config", "absent.yaml", "--dependency-update")
    assert not (chartplan.folder / "home").exists()


def test_shows_progress_only_on_a_terminal(chartplan: Program, repository: FileServer) -> None:
    assert chartplan("template", "db", *at(repository)).stderr == ""
    screen, terminal = pty.openpty()
    command = [chartplan.path, "template", "web", *at(repository)]
    subprocess.run(command, env=chartplan.environment, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    shown = b""
    while not shown.endswith(b"web-2.0.0.tgz\x1b[?7h\r\x1b[K"):
        assert select.select([screen], [], [], 30)[0], shown
        shown += os.read(screen, 65536)
    os.close(terminal)
    os.close(screen)
    assert b"Downloading 1 of 1 kB: web-2.0.0.tgz" in shown
