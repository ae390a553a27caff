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
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest
import yaml
from harness import ROOT, ChartWriter, Outcome, Program, newest_helm, real_helm, tool

# For a test in which it makes no difference which Helm installs.
one_helm = pytest.mark.parametrize("helm_major", [4], ids=["helm4"])
only_helm3 = pytest.mark.parametrize("helm_major", [3], ids=["helm3"])


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


@dataclass(frozen=True)
class ApiServer:
    kubeconfig: Path

    @cached_property
    def url(self) -> str:
        return str(yaml.safe_load(self.kubeconfig.read_text())["clusters"][0]["cluster"]["server"])

    @property
    def authority(self) -> Path:
        return self.kubeconfig.parent / "certs/apiserver.crt"

    @cached_property
    def context(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.authority)

    def token(self, user: str) -> str:
        return (self.kubeconfig.parent / f"{user}.token").read_text().strip()

    def raw(self, method: str, path: str, accept: str, body: bytes = b"", content_type: str = "") -> tuple[int, bytes]:
        """As the administrator."""
        connection = http.client.HTTPSConnection(urlsplit(self.url).netloc, context=self.context, timeout=60)
        headers = {
            "Authorization": f"Bearer {self.token('admin')}",
            "Content-Type": content_type,
            "Accept": accept,
            "User-Agent": "by-hand",
        }
        connection.request(method, path, body or None, headers)
        response = connection.getresponse()
        text = response.read()
        connection.close()
        return response.status, text

    def request(self, method: str, path: str, body: Any = None, media_type: str = "json") -> tuple[int, Any]:
        """The status, and the reply if it is JSON."""
        accept = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList" if path == "/apis" else "*/*"
        status, text = self.raw(
            method, path, accept, b"" if body is None else json.dumps(body).encode(), f"application/{media_type}"
        )
        return status, json.loads(text) if text.startswith(b"{") else text

    def __call__(self, method: str, path: str, body: Any = None) -> Any:
        """It must succeed. Gives None for what does not exist."""
        status, reply = self.request(method, path, body, "json-patch+json" if method == "PATCH" else "json")
        if status == 404 and method == "GET":
            return None
        assert status < 300, reply
        return reply

    def path_of(self, api_version: str, kind: str, namespace: str | None) -> str | None:
        """Of the objects of a kind, or None if it is not served."""
        root = f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"
        status, served = self.request("GET", root)
        for resource in served["resources"] if status == 200 else []:
            if resource["kind"] == kind and "/" not in resource["name"]:
                return root + (f"/namespaces/{namespace}/" if resource["namespaced"] else "/") + str(resource["name"])
        return None

    def apply(self, manifest: Any, namespace: str | None = None, manager: str = "by-hand") -> Any:
        """A forced server-side apply of an object or its YAML. A definition is served by the time this returns."""
        body = yaml.safe_load(manifest) if isinstance(manifest, str) else manifest
        path = f"{self.path_of(body['apiVersion'], body['kind'], namespace)}/{body['metadata']['name']}"
        status, reply = self.request("PATCH", f"{path}?fieldManager={manager}&force=true", body, "apply-patch+yaml")
        assert status < 300, reply
        if body["kind"] == "CustomResourceDefinition":
            spec = body["spec"]
            for version in spec["versions"]:
                self.wait_for_kind(f"{spec['group']}/{version['name']}", spec["names"]["kind"], version["served"])
        return reply

    def wait_for_kind(self, api_version: str, kind: str, is_served: bool = True) -> None:
        """In the list of all kinds, which is the last to follow a definition."""

        def kinds() -> set[tuple[str, str]]:
            return {
                (f"{group['metadata']['name']}/{version['version']}", resource["responseKind"]["kind"])
                for group in self("GET", "/apis")["items"]
                for version in group["versions"]
                for resource in version.get("resources", [])
            }

        wait_until(lambda: ((api_version, kind) in kinds()) == is_served)


def start_server(factory: pytest.TempPathFactory, name: str, **switches: str) -> ApiServer:
    """The first worker to ask starts it, and it ends with the process that leads the run."""
    tool("kubernetes/bin/kube-apiserver")
    is_worker = "PYTEST_XDIST_WORKER" in os.environ
    folder = factory.getbasetemp().parent if is_worker else factory.getbasetemp()
    log, link = folder / f"{name}.log", folder / f"{name}.kubeconfig"
    with (folder / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not log.exists():
            hold = f'ln -s "$KUBECONFIG" "$0" && tail --pid={os.getppid() if is_worker else os.getpid()} -f /dev/null'
            with log.open("w") as output:
                command = [str(ROOT / "tests/support/local-cluster"), "sh", "-c", hold, str(link)]
                server = subprocess.Popen(
                    command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env={**os.environ, **switches}
                )
            wait_until(lambda: link.exists() or server.poll() is not None)
    assert link.exists(), log.read_text()
    return ApiServer(link.resolve())


@pytest.fixture(scope="session")
def api_server(tmp_path_factory: pytest.TempPathFactory) -> ApiServer:
    return start_server(tmp_path_factory, "cluster")


@dataclass(frozen=True)
class Release:
    """The release "demo" of the chart in the folder "demo", in a namespace of its own."""

    namespace: str
    server: ApiServer
    chartplan: Program
    helm_program: Program
    helm_major: int
    write_chart: ChartWriter
    chart: str = "./demo"
    helm_version: str = ""  # if it is not the one that the bare major means

    def arguments(self, command: str, *flags: str | Path) -> list[str | Path]:
        version = self.helm_version or self.helm_major
        return [command, "demo", self.chart, "-n", self.namespace, f"--helm-version={version}", *flags]

    def run(self, command: str, *flags: str | Path, status: int | None = 0) -> Outcome:
        return self.chartplan(*self.arguments(command, *flags), status=status)

    def plan(self, *flags: str | Path) -> Any:
        return self.run("plan", "-o", "json", *flags).json()

    def plan_from_state(self, old: list[Any], new: list[Any]) -> Any:
        """With no cluster. It leaves the chart as `new`."""
        self.write(*old)
        self.run("resolve", "--offline", "--kube-version=1.34", "--save-state=state.json")
        self.write(*new)
        return self.plan("--previous-state=state.json", "--kube-version=1.34")

    def save_plan(self, *flags: str | Path) -> Path:
        path = self.chartplan.folder / "plan.json"
        path.write_text(json.dumps(self.plan(*flags)))
        return path

    def apply(self, *flags: str | Path, status: int | None = 0) -> Outcome:
        return self.run("apply", *flags, status=status)

    def write(self, *documents: Any) -> None:
        """Makes them the chart's only template. Each is text, or an object."""
        texts = (each if isinstance(each, str) else json.dumps(each) for each in documents)
        self.write_chart({"templates/all.yaml": "\n---\n".join(texts)})

    def install(self, files: Mapping[str, str], *flags: str | Path) -> None:
        self.write_chart(files)
        self.apply(*flags)

    def through(self, script: str) -> str:
        """The flag for a Helm that is this shell script, in which `helm` is the real one."""
        path = self.chartplan.folder / "wrapped-helm"
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return f"--helm={path}"

    def assert_settled(self, *flags: str | Path) -> None:
        self.run("plan", "--detailed-exitcode", *flags)

    def helm(self, *arguments: str) -> Outcome:
        return self.helm_program(*arguments, "-n", self.namespace)

    def records(self) -> list[Any]:
        """Helm's Secrets, from the first revision to the last."""
        records = self.server("GET", self.path("secrets") + "?labelSelector=owner%3Dhelm")["items"]
        return sorted(records, key=lambda record: int(record["metadata"]["labels"]["version"]))

    def history(self) -> list[str]:
        """The status of each revision."""
        return [record["metadata"]["labels"]["status"] for record in self.records()]

    def path(self, name: str) -> str:
        """From "secrets/db", "apps/v1/deployments/web" or the like."""
        *api, resource = name.split("/", 2) if name.count("/") > 1 else ["v1", name]
        return f"/{'apis' if len(api) > 1 else 'api'}/{'/'.join(api)}/namespaces/{self.namespace}/{resource}"

    def get(self, name: str) -> Any:
        return self.server("GET", self.path(name))

    def secret(self, name: str) -> dict[str, str]:
        return {key: base64.b64decode(value).decode() for key, value in self.get(f"secrets/{name}")["data"].items()}

    def create(self, manifest: Any, manager: str = "by-hand") -> None:
        self.server.apply(manifest, self.namespace, manager)

    def edit(self, name: str, pointer: str, value: Any) -> None:
        self.server("PATCH", self.path(name), [{"op": "add", "path": pointer, "value": value}])

    def complete_job(self, name: str) -> None:
        now = "2030-01-01T00:00:00Z"
        conditions = [{"type": each, "status": "True"} for each in ("SuccessCriteriaMet", "Complete")]
        status = {"startTime": now, "completionTime": now, "succeeded": 1, "conditions": conditions}
        self.edit(f"batch/v1/jobs/{name}/status", "/status", status)


def new_release(server: ApiServer, chartplan: Program, helm: Program, helm_major: int) -> Release:
    namespace = f"test-{uuid.uuid4().hex[:12]}"
    server("POST", "/api/v1/namespaces", {"metadata": {"name": namespace}})
    environment = {
        **chartplan.environment,
        "KUBECONFIG": str(server.kubeconfig),
        "PATH": f"{helm.path.parent}:{chartplan.environment['PATH']}",
        "TMPDIR": str(chartplan.folder),
    }
    programs = (replace(program, environment=environment) for program in (chartplan, helm))
    return Release(namespace, server, next(programs), next(programs), helm_major, ChartWriter(chartplan.folder))


def release_by(server: ApiServer, chartplan: Program, helm_name: str) -> Release:
    """That Helm installs it, and it is planned as that Helm."""
    helm = real_helm(helm_name, chartplan.folder)
    return replace(new_release(server, chartplan, helm, int(helm_name.split(".")[0])), helm_version=helm_name)


@pytest.fixture
def release(
    request: pytest.FixtureRequest, api_server: ApiServer, chartplan: Program, helm: Program, helm_major: int
) -> Release:
    """Half of the tests in test_cluster_*.py, always the same half, get the newest Helm of their major in place of the
    one that the bare major means. With $CHARTPLAN_NEWEST_HELM, all of them do."""
    is_chosen = zlib.crc32(request.node.name.encode()) % 2 or "CHARTPLAN_NEWEST_HELM" in os.environ
    if is_chosen and request.path.name.startswith("test_cluster_"):
        return release_by(api_server, chartplan, newest_helm(helm_major))
    return new_release(api_server, chartplan, helm, helm_major)


def change_of(plan: Any, kind: str, name: str) -> Any:
    (change,) = (each for each in plan["changes"] if (each["kind"], each["name"]) == (kind, name))
    return change


def actions_of(plan: Any) -> dict[str, str]:
    """What changes, by "Kind/name"."""
    return {f"{each['kind']}/{each['name']}": each["action"] for each in plan["changes"] if each["action"] != "no-op"}


def codes_of(notices: Any) -> set[str]:
    return {notice["code"] for notice in notices}


def only(notices: Any, code: str) -> Any:
    (notice,) = (each for each in notices if each["code"] == code)
    return notice
