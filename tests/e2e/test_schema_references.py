"""A chart's schema reaches the network only if the user says so, and never reaches a local file."""

import json
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from harness import ChartWriter, Program

SCHEMA = b'{"required": ["host"]}'
REDIRECTS = {"/moved.json": "schema.json", "/loop.json": "/loop.json"}


class SchemaHandler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(302 if self.path in REDIRECTS else 200 if self.path == "/schema.json" else 404)
        self.send_header("Location", REDIRECTS.get(self.path, ""))
        self.send_header("Content-Length", str(len(SCHEMA)))
        self.end_headers()
        self.wfile.write(SCHEMA)


@pytest.fixture(scope="module")
def origin() -> Iterator[str]:
    with HTTPServer(("127.0.0.1", 0), SchemaHandler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def chart_referring_to(write_chart: ChartWriter, url: str) -> Path:
    return write_chart({"values.schema.json": json.dumps({"$ref": url})})


@pytest.mark.parametrize("name", ["schema.json", "moved.json"])
def test_a_reference_is_fetched_on_request(
    chartplan: Program, write_chart: ChartWriter, origin: str, name: str
) -> None:
    chart = chart_referring_to(write_chart, f"{origin}/{name}")
    assert name in chartplan("template", chart, "--set=host=a", status=1).stderr
    chartplan("template", chart, "--set=host=a", "--fetch-schemas")
    assert "missing property 'host'" in chartplan("template", chart, "--fetch-schemas", status=1).stderr


@pytest.mark.parametrize(("name", "message"), [("absent.json", "answered 404"), ("loop.json", "without end")])
def test_a_failed_download_is_an_error(
    chartplan: Program, write_chart: ChartWriter, origin: str, name: str, message: str
) -> None:
    chart = chart_referring_to(write_chart, f"{origin}/{name}")
    assert message in chartplan("template", chart, "--fetch-schemas", status=1).stderr


def test_a_local_file_is_never_fetched(chartplan: Program, write_chart: ChartWriter, tmp_path: Path) -> None:
    (tmp_path / "schema.json").write_text("{}")
    chart = chart_referring_to(write_chart, (tmp_path / "schema.json").as_uri())
    assert "only HTTP and HTTPS" in chartplan("template", chart, "--fetch-schemas", status=1).stderr
