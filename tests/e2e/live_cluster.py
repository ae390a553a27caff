"""Fixtures for tests against a real API server. One server serves the whole run, and each test has a namespace.

Nothing runs in that cluster: objects are validated, defaulted and stored, but no Job ever ends.
"""

import base64
import fcntl
import http.client
import json
import os
import ssl
import subprocess
import time
import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest
import yaml
from harness import ROOT, ChartWriter, Outcome, Program, tool

# For a test in which it makes no difference which Helm installs.
one_helm = pytest.mark.parametrize("helm_major", [4], ids=["helm4"])


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


@dataclass(frozen=True)
class ApiServer:
    kubeconfig: Path

    @property
    def url(self) -> str:
        return str(yaml.safe_load(self.kubeconfig.read_text())["clusters"][0]["cluster"]["server"])

    @property
    def authority(self) -> Path:
        return self.kubeconfig.parent / "certs/apiserver.crt"

    def token(self, user: str) -> str:
        return (self.kubeconfig.parent / f"{user}.token").read_text().strip()

    def __call__(self, method: str, path: str, body: Any = None) -> Any:
        """As the administrator. Gives None for what does not exist."""
        context = ssl.create_default_context(cafile=self.authority)
        connection = http.client.HTTPSConnection(urlsplit(self.url).netloc, context=context, timeout=60)
        media_type = "application/json-patch+json" if method == "PATCH" else "application/json"
        headers = {
            "Authorization": f"Bearer {self.token('admin')}",
            "Content-Type": media_type,
            "User-Agent": "by-hand",
        }
        connection.request(method, path, None if body is None else json.dumps(body), headers)
        response = connection.getresponse()
        text = response.read()
        connection.close()
        if response.status == 404 and method == "GET":
            return None
        assert response.status < 300, text
        return json.loads(text)


@pytest.fixture(scope="session")
def api_server(tmp_path_factory: pytest.TempPathFactory) -> ApiServer:
    """The first worker to ask starts it, and it ends with the process that leads the run."""
    tool("kubernetes/bin/kube-apiserver")
    is_worker = "PYTEST_XDIST_WORKER" in os.environ
    folder = tmp_path_factory.getbasetemp().parent if is_worker else tmp_path_factory.getbasetemp()
    log, link = folder / "cluster.log", folder / "kubeconfig"
    with (folder / "cluster.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not log.exists():
            hold = f'ln -s "$KUBECONFIG" "$0" && tail --pid={os.getppid() if is_worker else os.getpid()} -f /dev/null'
            with log.open("w") as output:
                command = [ROOT / "tests/support/local-cluster", "sh", "-c", hold, link]
                server = subprocess.Popen(
                    list(map(str, command)), stdin=subprocess.DEVNULL, stdout=output, stderr=output
                )
            wait_until(lambda: link.exists() or server.poll() is not None)
    assert link.exists(), log.read_text()
    return ApiServer(link.resolve())


@dataclass(frozen=True)
class Release:
    """The release "demo" of the chart in the folder "demo", in a namespace of its own."""

    namespace: str
    server: ApiServer
    chartplan: Program
    helm_program: Program
    helm_major: int
    write_chart: ChartWriter

    def arguments(self, command: str, *flags: str | Path) -> list[str | Path]:
        return [command, "demo", "./demo", "-n", self.namespace, f"--helm-version={self.helm_major}", *flags]

    def run(self, command: str, *flags: str | Path, status: int = 0) -> Outcome:
        return self.chartplan(*self.arguments(command, *flags), status=status)

    def plan(self, *flags: str | Path) -> Any:
        return self.run("plan", "-o", "json", *flags).json()

    def save_plan(self, *flags: str | Path) -> Path:
        path = self.chartplan.folder / "plan.json"
        path.write_text(json.dumps(self.plan(*flags)))
        return path

    def apply(self, *flags: str | Path, status: int = 0) -> Outcome:
        return self.run("apply", *flags, status=status)

    def install(self, files: Mapping[str, str], *flags: str | Path) -> None:
        self.write_chart(files)
        self.apply(*flags)

    def assert_settled(self, *flags: str | Path) -> None:
        self.run("plan", "--detailed-exitcode", *flags)

    def helm(self, *arguments: str) -> Outcome:
        return self.helm_program(*arguments, "-n", self.namespace)

    def history(self) -> list[str]:
        """The status of each revision."""
        records = self.server("GET", self.path("secrets") + "?labelSelector=owner%3Dhelm")["items"]
        labels = sorted((record["metadata"]["labels"] for record in records), key=lambda each: int(each["version"]))
        return [each["status"] for each in labels]

    def path(self, name: str) -> str:
        """From "secrets/db", "apps/v1/deployments/web" or the like."""
        *api, resource = name.split("/", 2) if name.count("/") > 1 else ["v1", name]
        return f"/{'apis' if len(api) > 1 else 'api'}/{'/'.join(api)}/namespaces/{self.namespace}/{resource}"

    def get(self, name: str) -> Any:
        return self.server("GET", self.path(name))

    def secret(self, name: str) -> dict[str, str]:
        return {key: base64.b64decode(value).decode() for key, value in self.get(f"secrets/{name}")["data"].items()}

    def edit(self, name: str, pointer: str, value: Any) -> None:
        self.server("PATCH", self.path(name), [{"op": "add", "path": pointer, "value": value}])


@pytest.fixture
def release(
    api_server: ApiServer, chartplan: Program, helm: Program, helm_major: int, write_chart: ChartWriter
) -> Release:
    namespace = f"test-{uuid.uuid4().hex[:12]}"
    api_server("POST", "/api/v1/namespaces", {"metadata": {"name": namespace}})
    environment = {
        **chartplan.environment,
        "KUBECONFIG": str(api_server.kubeconfig),
        "PATH": f"{helm.path.parent}:{chartplan.environment['PATH']}",
        "TMPDIR": str(chartplan.folder),
    }
    programs = (replace(program, environment=environment) for program in (chartplan, helm))
    return Release(namespace, api_server, next(programs), next(programs), helm_major, write_chart)


def change_of(plan: Any, kind: str, name: str) -> Any:
    (change,) = (each for each in plan["changes"] if (each["kind"], each["name"]) == (kind, name))
    return change


def actions_of(plan: Any) -> dict[str, str]:
    """What changes, by "Kind/name"."""
    return {f"{each['kind']}/{each['name']}": each["action"] for each in plan["changes"] if each["action"] != "no-op"}


def codes_of(notices: Any) -> set[str]:
    return {notice["code"] for notice in notices}
