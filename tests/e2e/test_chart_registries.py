"""Charts from a real OCI registry that `helm push` filled: open, behind a password, and behind a token service.

Helm's and Docker's files of logins may name credential helpers and hold identity tokens. A login also goes to another
port of the registry's host that asks for it, but to a token service without TLS only with --pass-credentials. A chart
whose Chart.yaml disagrees with the version of its tag or index entry gets a warning.
"""

import json
import os
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from chart_servers import (
    LOGIN,
    PASSWORD,
    REFRESH_TOKEN,
    USER,
    Certificate,
    Registry,
    TokenService,
    assert_is_what_helm_pulls,
    cached_blobs,
    package,
    planned_chart,
    refusal,
    run_registry,
    sha256_of,
)
from harness import Program

MANIFEST = "application/vnd.oci.image.manifest.v1+json"


@pytest.fixture(scope="module")
def token_registry(
    publisher: Program, published: Path, certificate: Certificate, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Registry]:
    folder = tmp_path_factory.mktemp("token")
    with TokenService(folder, certificate).running() as service:
        token = {"realm": service.url, "service": "charts", "issuer": "tests", "rootcertbundle": str(certificate.path)}
        with run_registry(folder, certificate, auth={"token": token}) as server:
            for path in ("private", "public"):
                publisher("push", published / "web-1.2.0.tgz", f"{server.url}/{path}", *server.flags, *LOGIN)
            yield server


@pytest.fixture(params=["password_registry", "token_registry"])
def guarded(request: pytest.FixtureRequest) -> Any:
    return request.getfixturevalue(request.param)


def write_docker_config(chartplan: Program, config: Any) -> None:
    folder = chartplan.folder / "home/.docker"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config))


def add_tag(registry: Registry, repository: str, old: str, new: str) -> None:
    manifests = f"http://{registry.host}/v2/{repository}/manifests/"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(manifests + old, headers={"Accept": MANIFEST})) as reply:
        direct.open(urllib.request.Request(manifests + new, reply.read(), {"Content-Type": MANIFEST}, method="PUT"))


@pytest.mark.parametrize(
    ("choice", "version"),
    [
        ("web", "2.0.0"),
        ("web --devel", "2.1.0-rc.1"),
        ("web:1.2.0", "1.2.0"),
        ("web --version=1.10.0+build.5", "1.10.0+build.5"),
        ("web --version=^1", "1.10.0+build.5"),
    ],
)
def test_chooses_the_tag_that_helm_pulls(
    chartplan: Program, publisher: Program, registry: Registry, choice: str, version: str
) -> None:
    source = f"{registry.url}/charts/{choice}".split()
    chart = assert_is_what_helm_pulls(chartplan, publisher, *source, *registry.flags)
    assert (chart["version"], chart["source"]) == (version, f"{registry.url}/charts/web:{version}")


def test_takes_a_tag_a_digest_or_both(chartplan: Program, publisher: Program, registry: Registry) -> None:
    web = f"{registry.url}/charts/web"
    digest = planned_chart(chartplan, "web", "--repo", f"{registry.url}/charts", "--version=1.2.0", *registry.flags)[
        "source_digest"
    ]
    for reference in (f"{web}@{digest}", f"{web}:1.2.0@{digest}"):
        chart = assert_is_what_helm_pulls(chartplan, publisher, reference, *registry.flags)
        assert (chart["version"], chart["source_digest"]) == ("1.2.0", digest)
        assert planned_chart(chartplan, reference, *registry.flags, "--repository-cache", reference[-72:-70]) == chart
        assert planned_chart(chartplan, reference, "--cache-only") == chart
    assert planned_chart(chartplan, f"{web}:1.2.0", "--cache-only")["source_digest"] == digest
    assert "404" in refusal(chartplan, f"{web}@sha256:{'0' * 64}", *registry.flags)
    assert "1.0.0 was asked for" in refusal(chartplan, f"{web}:1.2.0", "--version=1.0.0")


def test_warns_if_the_tag_is_not_the_charts_version(
    chartplan: Program, publisher: Program, published: Path, registry: Registry
) -> None:
    publisher("push", published / "db-3.0.0.tgz", f"{registry.url}/retagged", *registry.flags)
    add_tag(registry, "retagged/db", "3.0.0", "4.0.0")
    plan = chartplan("plan", "demo", f"{registry.url}/retagged/db", *registry.flags, "--offline")
    assert "published as version 4.0.0, but its Chart.yaml says 3.0.0" in plan.stdout


def test_resolves_the_planned_chart_though_tags_moved(
    chartplan: Program, publisher: Program, registry: Registry, tmp_path: Path
) -> None:
    def publish(version: str) -> None:
        publisher("push", package(publisher, tmp_path, "app", version), f"{registry.url}/moving", *registry.flags)
        add_tag(registry, "moving/app", version, "latest")

    flags = (*registry.flags, "--offline", "-o", "json")
    references = [f"{registry.url}/moving/app{tag}" for tag in ("", ":latest")]
    publish("1.0.0")
    plans = [chartplan("plan", "demo", reference, *flags).stdout for reference in references]
    publish("1.1.0")
    for reference, plan in zip(references, plans, strict=True):
        assert planned_chart(chartplan, reference, *registry.flags)["version"] == "1.1.0"
        resolve = ("resolve", "demo", reference, *flags, "--plan=-", "--repository-cache=empty")
        assert chartplan(*resolve, stdin=plan.encode()).json()["chart"]["version"] == "1.0.0"


def test_lists_the_nearest_tags(chartplan: Program, registry: Registry) -> None:
    for version in ("1.3.0", "~1.3"):
        error = refusal(chartplan, f"{registry.url}/charts/web", "--version", version, *registry.flags)
        assert f"no version {version}; the nearest are 2.1.0-rc.1, 2.0.0, 1.10.0+build.5, 1.2.0, 1.0.0" in error


def test_refuses_a_layer_that_is_not_what_the_manifest_says(
    chartplan: Program, publisher: Program, registry: Registry, tmp_path: Path
) -> None:
    archive = package(publisher, tmp_path, "damaged", "1.0.0")
    publisher("push", archive, registry.url, *registry.flags)
    registry.stored_blob(sha256_of(archive)).write_bytes(archive.read_bytes()[::-1])
    assert "but its manifest says" in refusal(chartplan, f"{registry.url}/damaged", *registry.flags)
    assert not cached_blobs(chartplan)


def test_needs_the_right_login(chartplan: Program, own_helm: Program, guarded: Registry) -> None:
    source = (f"{guarded.url}/private/web", *guarded.flags)
    assert "401" in refusal(chartplan, *source)
    assert "it needs a login" in refusal(chartplan, *source)
    assert "did not accept" in refusal(chartplan, *source, *LOGIN[:3], "hunter2-wrong")
    assert not cached_blobs(chartplan)
    assert_is_what_helm_pulls(chartplan, own_helm, *source, *LOGIN)


def test_uses_the_login_that_helm_stored(chartplan: Program, own_helm: Program, guarded: Registry) -> None:
    source = (f"{guarded.url}/private/web", *guarded.flags)
    own_helm("registry", "login", guarded.host, *guarded.flags, *LOGIN)
    chart = planned_chart(chartplan, *source)
    moved = (chartplan.folder / "home/.config/helm/registry/config.json").rename(chartplan.folder / "moved.json")
    assert planned_chart(chartplan, *source, "--registry-config", moved) == chart


def test_gets_a_token_anonymously_or_for_a_refresh_token(chartplan: Program, token_registry: Registry) -> None:
    assert planned_chart(chartplan, f"{token_registry.url}/public/web", *token_registry.flags)["name"] == "web"
    write_docker_config(chartplan, {"auths": {f"https://{token_registry.host}/v1/": {"identitytoken": REFRESH_TOKEN}}})
    assert planned_chart(chartplan, f"{token_registry.url}/private/web", *token_registry.flags)["name"] == "web"


@pytest.mark.parametrize(
    ("script", "path", "error"),
    [
        (f"""echo '{{"Username": "{USER}", "Secret": "{PASSWORD}"}}'""", "private", ""),
        (f"""echo '{{"Username": "<token>", "Secret": "{REFRESH_TOKEN}"}}'""", "private", ""),
        ("echo credentials not found in native keychain; exit 1", "public", ""),
        ("echo hunter2; exit 3", "public", "`docker-credential-vault` ended with status 3"),
        ("echo hunter2", "public", "`docker-credential-vault` did not print a JSON object"),
    ],
    ids=["password", "token", "none", "failure", "garbage"],
)
def test_asks_dockers_credential_helper(
    chartplan: Program, token_registry: Registry, script: str, path: str, error: str
) -> None:
    helper = chartplan.folder / "docker-credential-vault"
    helper.write_text(f'#!/bin/sh\n[ "$1 $(cat)" = "get {token_registry.host}" ] || exit 9\n{script}\n')
    helper.chmod(0o700)
    chartplan.environment["PATH"] += os.pathsep + str(chartplan.folder)
    source = (f"{token_registry.url}/{path}/web", *token_registry.flags)
    for config in ({"credsStore": "vault"}, {"credsStore": "absent", "credHelpers": {token_registry.host: "vault"}}):
        write_docker_config(chartplan, config)
        if error:
            assert error in refusal(chartplan, *source)
        else:
            assert planned_chart(chartplan, *source)["name"] == "web"
