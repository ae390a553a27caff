"""Fixtures for tests of where charts come from. Helm 4 makes and publishes every chart."""

from collections.abc import Iterator
from pathlib import Path

import pytest
from chart_servers import LOGIN, PASSWORD, USER, Certificate, FileServer, Registry, package, run_registry
from harness import ChartWriter, Program, isolated_environment, tool

VERSIONS = ["1.0.0", "1.2.0", "1.10.0+build.5", "2.0.0", "2.1.0-rc.1"]


@pytest.fixture(scope="session")
def certificate(tmp_path_factory: pytest.TempPathFactory) -> Certificate:
    return Certificate.make(tmp_path_factory.mktemp("tls"))


@pytest.fixture(scope="session")
def publisher(tmp_path_factory: pytest.TempPathFactory) -> Program:
    """A Helm whose settings and cache the tests do not see."""
    folder = tmp_path_factory.mktemp("publisher")
    return Program(tool("helm4/bin/helm"), folder, isolated_environment(folder))


@pytest.fixture
def own_helm(publisher: Program, tmp_path: Path) -> Program:
    """A Helm that shares its home folder with the `chartplan` fixture."""
    return Program(publisher.path, tmp_path, isolated_environment(tmp_path))


@pytest.fixture(scope="session")
def published(publisher: Program) -> Path:
    """An indexed folder with `web` in several versions, `db` and `queue`."""
    folder = publisher.folder / "published"
    for name, version in [*(("web", version) for version in VERSIONS), ("db", "3.0.0"), ("queue", "0.1.0")]:
        package(publisher, folder, name, version)
    publisher("repo", "index", folder)
    return folder


@pytest.fixture
def repository(published: Path, certificate: Certificate, tmp_path: Path) -> Iterator[FileServer]:
    """Serves a copy of `published`."""
    with FileServer(tmp_path / "served", certificate).running() as server:
        for file in published.iterdir():
            (server.folder / file.name).write_bytes(file.read_bytes())
        yield server


@pytest.fixture(scope="session")
def registry(publisher: Program, published: Path, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Registry]:
    """With no login and no TLS. It has `web` under charts/."""
    with run_registry(tmp_path_factory.mktemp("registry")) as server:
        for archive in published.glob("web-*.tgz"):
            publisher("push", archive, f"{server.url}/charts", *server.flags)
        yield server


@pytest.fixture(scope="module")
def password_registry(
    publisher: Program, published: Path, certificate: Certificate, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Registry]:
    folder = tmp_path_factory.mktemp("password")
    hasher = ChartWriter(folder)({"templates/line.yaml": f'line: {{{{ htpasswd "{USER}" "{PASSWORD}" }}}}'})
    (folder / "users").write_text(publisher("template", hasher).stdout.split("line: ")[1])
    auth = {"htpasswd": {"realm": "tests", "path": str(folder / "users")}}
    with run_registry(folder, certificate, auth=auth) as server:
        publisher("push", published / "web-1.2.0.tgz", f"{server.url}/private", *server.flags, *LOGIN)
        yield server
