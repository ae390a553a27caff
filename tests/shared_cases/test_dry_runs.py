"""A host in each language does the reads and the dry runs of a plan, against a real API server.

After the request, a runner takes the port of a relay on loopback, and whether it does `reads` alone or `dry-runs` too.
"""

import http.client
import json
import os
import ssl
import subprocess
import threading
import uuid
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from cluster_charts import PASSWORD, SETTINGS, WEB
from harness import ChartWriter, Program, isolated_environment
from live_cluster import ApiServer, codes_of

pytestmark = pytest.mark.parametrize("language", ["c", "go", "python"])


class Relay(ThreadingHTTPServer):
    """Adds TLS and the credentials, and keeps the path of each request that is not a GET."""

    def __init__(self, api_server: ApiServer) -> None:
        super().__init__(("127.0.0.1", 0), RelayedRequest)
        self.api_server = api_server
        self.writes: list[str] = []


class RelayedRequest(BaseHTTPRequestHandler):
    server: Relay

    def relay(self) -> None:
        target = self.server.api_server
        if self.command != "GET":
            self.server.writes.append(self.path)
        headers = {name: self.headers[name] for name in ("Accept", "Content-Type") if name in self.headers}
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        context = ssl.create_default_context(cafile=target.authority)
        with closing(http.client.HTTPSConnection(urlsplit(target.url).netloc, context=context, timeout=60)) as it:
            it.request(self.command, self.path, body, headers | {"Authorization": f"Bearer {target.token('admin')}"})
            response = it.getresponse()
            self.send_response_only(response.status)
            self.end_headers()
            self.wfile.write(response.read())

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = relay


@dataclass(frozen=True)
class Host:
    runner: Path
    relay: Relay
    chart: Path
    namespace: str

    def plan(self, abilities: str, **options: str) -> subprocess.CompletedProcess[str]:
        request = json.dumps({"name": "demo", "namespace": self.namespace} | options)
        command = [str(self.runner), str(self.chart), request, str(self.relay.server_port), abilities]
        return subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)


@pytest.fixture
def host(language: str, api_server: ApiServer, tmp_path: Path) -> Iterator[Host]:
    """With a chart whose Deployment breaks a rule that only the server knows."""
    namespace = f"test-{uuid.uuid4().hex[:12]}"
    api_server("POST", "/api/v1/namespaces", {"metadata": {"name": namespace}})
    invalid = WEB.replace("        env:", "        lifecycle: {preStop: {}}\n        env:")
    secret = PASSWORD.replace("(randAlphaNum 24)", '"correct-horse"')
    chart = ChartWriter(tmp_path)({"templates/all.yaml": "---\n".join([SETTINGS, secret, invalid])})
    with Relay(api_server) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield Host(Path(os.environ["CHARTPLAN_RUNNERS"]) / language, relay, chart, namespace)
        relay.shutdown()


@pytest.mark.parametrize("helm_version", ["4", "3"])
def test_gives_the_plan_that_the_command_gives(
    host: Host, api_server: ApiServer, tmp_path: Path, helm_version: str
) -> None:
    command = Program(Path(os.environ["CHARTPLAN_BIN"]), tmp_path, isolated_environment(tmp_path))
    flags = ["-n", host.namespace, f"--kubeconfig={api_server.kubeconfig}", f"--helm-version={helm_version}"]
    expected = command("plan", "demo", host.chart, "-o", "json", *flags)
    assert [change["checked_by"] for change in expected.json()["changes"]] == ["server"] * 3
    assert codes_of(expected.json()["blockers"]) == {"write_refused"}

    assert host.plan("dry-runs", server_check="required", helm_version=helm_version).stdout == expected.stdout
    assert len(host.relay.writes) >= 3
    assert all(parse_qs(urlsplit(path).query)["dryRun"] == ["All"] for path in host.relay.writes)
    assert api_server("GET", f"/api/v1/namespaces/{host.namespace}/configmaps/settings") is None


def test_no_dry_run_is_sent_unless_both_the_host_and_the_request_want_it(host: Host) -> None:
    unasked = json.loads(host.plan("dry-runs").stdout)
    modelled = json.loads(host.plan("reads", server_check="auto").stdout)
    failed = host.plan("reads", server_check="required")

    assert (codes_of(unasked["warnings"]), codes_of(modelled["warnings"])) == (set(), {"not_checked"})
    assert [change["checked_by"] for change in modelled["changes"]] == ["model"] * 3
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "the server check is required, and cannot be made" in failed.stderr
    assert host.relay.writes == []
