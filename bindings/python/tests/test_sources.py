"""Where charts and clusters come from."""

import gc
import hashlib
import io
import json
import tarfile
import threading
import weakref
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import chartplan
import pytest
from chartplan import ClusterRead, Sensitive
from charts import ECHO, ROOT, SHOP, chart_with, empty_cluster_reply, read_empty_cluster, shown

Serve = Callable[[Callable[[BaseHTTPRequestHandler], tuple[int, bytes]]], str]

KUBE_VERSION = chart_with("{{ .Capabilities.KubeVersion.Version }}")


@pytest.fixture
def serve() -> Iterator[Serve]:
    """Starts a server on loopback that answers each GET with a function, and gives its URL."""
    servers: list[ThreadingHTTPServer] = []

    def start(answer: Callable[[BaseHTTPRequestHandler], tuple[int, bytes]]) -> str:
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                status, body = answer(self)
                self.send_response(status)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        servers.append(server)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        return f"http://127.0.0.1:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def packed(folder: Path) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.add(folder, folder.name)
    return buffer.getvalue()


def test_a_chart_is_the_same_from_a_path_bytes_or_files() -> None:
    files = {str(path.relative_to(SHOP)): path for path in SHOP.rglob("*.yaml")}
    chart = chartplan.load_chart(SHOP)

    assert (repr(chart), chart.metadata["appVersion"]) == ("<Chart shop 1.0.0>", "2.4.1")
    assert chartplan.load_chart(packed(SHOP)).digest == chartplan.load_chart(files).digest == chart.digest


def test_a_missing_chart_is_named(tmp_path: Path) -> None:
    with pytest.raises(chartplan.FileError, match="nowhere"):
        chartplan.plan("web", tmp_path / "nowhere")


def test_a_path_must_be_utf8() -> None:
    path = Path("caf\udce9")
    for chart in (path, str(path)):
        with pytest.raises(chartplan.InvalidRequestError, match="chart: the path is not valid UTF-8"):
            chartplan.load_chart(chart)
    with pytest.raises(chartplan.InvalidRequestError, match="cache: the path is not valid UTF-8"):
        chartplan.load_chart(SHOP, cache=path)


def test_a_named_repository_says_whether_helms_settings_were_read(tmp_path: Path) -> None:
    dependency = "{name: db, version: 1.0.0, repository: '@team'}"
    (tmp_path / "web").mkdir()
    (tmp_path / "web/Chart.yaml").write_text(f"apiVersion: v2\nname: web\nversion: 1.0.0\ndependencies: [{dependency}]")
    settings = tmp_path / "repositories.yaml"
    settings.write_text("repositories: []")

    for source in ("team/db", str(tmp_path / "web")):
        with pytest.raises(chartplan.NotFoundError, match=r"settings were not read.* team .*`default_config`"):
            chartplan.load_chart(source, fetch_dependencies=True, cache=tmp_path)
        with pytest.raises(chartplan.NotFoundError, match="have no repository named team"):
            chartplan.load_chart(source, fetch_dependencies=True, cache=tmp_path, repository_config=settings)


def test_a_chart_is_downloaded_with_credentials_and_progress(serve: Serve, tmp_path: Path) -> None:
    archive = packed(SHOP)
    digest = hashlib.sha256(archive).hexdigest()
    entry = {"apiVersion": "v2", "name": "shop", "version": "1.0.0", "urls": ["shop.tgz"], "digest": digest}
    bodies = {
        "/index.yaml": json.dumps({"apiVersion": "v1", "entries": {"shop": [entry]}}).encode(),
        "/shop.tgz": archive,
    }
    url = serve(lambda get: (200, bodies[get.path]) if get.headers["Authorization"] == "Basic YTpi" else (401, b""))
    seen: list[chartplan.Progress] = []

    with pytest.raises(chartplan.UnauthorizedError):
        chartplan.load_chart("shop", repository=url, cache=tmp_path)
    chart = chartplan.load_chart(
        "shop", repository=url, username="a", password=Sensitive("b"), cache=tmp_path, progress=seen.append
    )
    assert chart.origin.digest == f"sha256:{digest}"
    assert {it.stage for it in seen} == {"index", "download"}

    plan = chartplan.plan("shop", chart, set=["database.host=a,database.password=b"])
    assert chartplan.load_chart("shop", repository=url, plan=plan, cache=tmp_path, cache_only=True).name == "shop"


def test_the_library_reads_a_cluster_from_a_sensitive_kubeconfig(serve: Serve) -> None:
    kubeconfig = {
        "clusters": [{"name": "test", "cluster": {"server": serve(lambda get: empty_cluster_reply(get.path))}}],
        "contexts": [{"name": "test", "context": {"cluster": "test"}}],
    }
    cluster = chartplan.open_cluster(kubeconfig_content=Sensitive(json.dumps(kubeconfig)), context="test")
    assert shown(chartplan.plan("web", KUBE_VERSION, cluster=cluster)) == "v1.33.7"


def test_a_setting_can_be_sensitive_at_any_depth(serve: Serve, tmp_path: Path) -> None:
    script = 'printf %s "$FIRST$1" > "$0"; exit 1'
    received = tmp_path / "received"
    cluster = chartplan.open_cluster(
        server=serve(lambda get: empty_cluster_reply(get.path)).replace("http:", "https:"),
        exec={"command": "sh", "args": ["-c", script, str(received), Sensitive("b")], "env": {"FIRST": Sensitive("a")}},
    )
    with pytest.raises(chartplan.Error):
        chartplan.plan("web", ECHO, cluster=cluster)
    assert received.read_text() == "ab"


def test_a_cluster_can_be_unknown_but_is_never_guessed() -> None:
    assert chartplan.plan("web", ECHO, cluster=chartplan.open_cluster(unknown=True)).against == "unknown-cluster"
    with pytest.raises(chartplan.KubeconfigError):
        chartplan.open_cluster()


def test_a_function_can_do_the_reads_and_keep_them() -> None:
    reads: list[ClusterRead] = []

    def read(it: ClusterRead) -> tuple[int, bytes]:
        reads.append(it)
        return read_empty_cluster(it)

    plan = chartplan.plan("web", KUBE_VERSION, cluster=chartplan.open_reader(read))

    assert (plan.against, plan.changes[0].live, shown(plan)) == ("cluster", "absent", "v1.33.7")
    assert all("application/json" in it.accept and not it.is_cancelled() for it in reads)


@pytest.mark.parametrize(
    ("read", "kind", "message"),
    [
        (lambda _: 1 / 0, chartplan.UnreachableError, "ZeroDivisionError"),
        (lambda _: (200, "text"), chartplan.UnreachableError, "as bytes"),
        (lambda _: (403, b"{}"), chartplan.ForbiddenError, "."),
    ],
)
def test_a_failed_read_is_an_error(read: Any, kind: type[chartplan.Error], message: str) -> None:
    with pytest.raises(kind, match=message):
        chartplan.plan("web", ECHO, cluster=chartplan.open_reader(read))


def test_a_dry_run_that_fails_leaves_the_model_and_its_repr_has_no_secret() -> None:
    def send(request: chartplan.ClusterWrite) -> tuple[int, bytes]:
        sent.append(request)
        raise ConnectionError("no tunnel")

    sent: list[chartplan.ClusterWrite] = []
    cluster = chartplan.open_reader(read_empty_cluster, dry_run=send)
    plan = chartplan.plan("web", ECHO, cluster=cluster, values={"a": Sensitive("hunter2")}, server_check="auto")

    assert (plan.changes[0].checked_by, [it.code for it in plan.warnings]) == ("model", ["not_checked"])
    assert b"hunter2" in sent[0].body
    assert "hunter2" not in repr(sent)
    with pytest.raises(chartplan.BadReplyError, match="ConnectionError: no tunnel"):
        chartplan.plan("web", ECHO, cluster=cluster, server_check="required")


def test_an_object_that_reads_for_its_own_cluster_is_collected() -> None:
    class Owner:
        def __init__(self) -> None:
            self.cluster = chartplan.open_reader(self.read)

        def read(self, it: ClusterRead) -> tuple[int, bytes]:
            return read_empty_cluster(it)

    owner = weakref.ref(Owner())
    gc.collect()
    assert owner() is None


def test_a_verified_chart_and_its_plan_have_the_signer() -> None:
    signed = ROOT / "tests/support/signed"
    archive = signed / "web-1.0.0.tgz"
    chart = chartplan.load_chart(archive, verify=True, keyring=signed / "publisher.asc")
    assert chart.origin.signer is not None
    assert chart.origin.signer.name == "Publisher <publisher@example.com>"
    assert chartplan.plan("web", chart).chart.signer == chart.origin.signer
    assert chartplan.plan("web", archive).chart.signer is None

    with pytest.raises(chartplan.ProvenanceError, match="not in the keyring"):
        chartplan.load_chart(archive, verify=True, keyring=signed / "stranger.asc")
    for unsigned in archive.read_bytes(), chart_with(""):
        with pytest.raises(chartplan.InvalidRequestError, match="verify"):
            chartplan.load_chart(unsigned, verify=True)
