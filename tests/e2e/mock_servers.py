"""Servers on loopback that answer as a test tells them, for what no real server here can be made to do."""

import hashlib
import http.client
import json
import select
import socket
import ssl
import struct
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from chart_servers import Certificate
from live_cluster import ApiServer

MANIFEST, INDEX = (f"application/vnd.oci.image.{kind}.v1+json" for kind in ("manifest", "index"))


@dataclass(frozen=True)
class Request:
    method: str
    target: str
    headers: dict[str, str]  # by their names in lower case
    body: bytes
    is_first: bool  # on its connection

    @property
    def path(self) -> str:
        return urlsplit(self.target).path

    @property
    def fields(self) -> dict[str, list[str]]:
        """Of the form, or else of the query."""
        return parse_qs(self.body.decode() or urlsplit(self.target).query)

    @property
    def authorization(self) -> str:
        return self.headers.get("authorization", "")


@dataclass(frozen=True)
class Reply:
    status: int = 200
    body: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)

    @staticmethod
    def json(content: Any, status: int = 200) -> "Reply":
        return Reply(status, json.dumps(content).encode(), {"Content-Type": "application/json"})


RESET = Reply(0)
Answer = Callable[[Request], Reply]


class _Handler(BaseHTTPRequestHandler):
    server: "Mock"
    protocol_version = "HTTP/1.1"
    is_first = True

    def do_GET(self) -> None:
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        request = Request(self.command, self.path, headers, body, self.is_first)
        self.is_first = False
        self.server.requests.append(request)
        reply = self.server.answer(request)
        if reply is RESET:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.close_connection = True
            return
        self.send_response(reply.status)
        for name, value in {**reply.headers, "Content-Length": str(len(reply.body))}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "CONNECT":
            self.tunnel(int(self.path.rpartition(":")[2]))
        elif self.command != "HEAD":
            self.wfile.write(reply.body)

    do_HEAD = do_POST = do_PUT = do_PATCH = do_CONNECT = do_GET

    def tunnel(self, port: int) -> None:
        self.close_connection = True
        with socket.create_connection(("127.0.0.1", port)) as far, suppress(OSError):
            while True:
                source = select.select([self.connection, far], [], [])[0][0]
                if not (data := source.recv(1 << 16)):  # more than a TLS record, so none stays in a buffer
                    return
                (self.connection if source is far else far).sendall(data)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Mock(ThreadingHTTPServer):
    def __init__(self, answer: Answer, certificate: Certificate | None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate.path, certificate.key)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.answer = answer
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if certificate else 'http'}://{self.host}"
        self.requests: list[Request] = []

    def shutdown_request(self, request: Any) -> None:
        self.close_request(request)  # with no shutdown first, which would turn a reset into an orderly end

    def handle_error(self, request: Any, client_address: Any) -> None:
        pass  # a client that has hung up


@contextmanager
def serving(answer: Answer, certificate: Certificate | None = None) -> Iterator[Mock]:
    with Mock(answer, certificate) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def files_in(folder: Path, headers: Mapping[str, str] | None = None) -> Answer:
    def answer(request: Request) -> Reply:
        file = folder / request.path.lstrip("/")
        return Reply(200, file.read_bytes(), headers or {}) if file.is_file() else Reply(404)

    return answer


class Artifacts:
    """What a registry holds, by digest. The tag 1.2.0 is whatever was added last."""

    def __init__(self) -> None:
        self.stored: dict[str, Reply] = {}

    def add(self, media_type: str, content: Any) -> dict[str, Any]:
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        digest = "sha256:" + hashlib.sha256(body).hexdigest()
        headers = {"Content-Type": media_type, "Docker-Content-Digest": digest}
        self.stored[digest] = self.stored["1.2.0"] = Reply(200, body, headers)
        return {"mediaType": media_type, "digest": digest, "size": len(body)}

    def add_manifest(self, config: Mapping[str, Any], *layers: Mapping[str, Any]) -> dict[str, Any]:
        return self.add(MANIFEST, {"schemaVersion": 2, "mediaType": MANIFEST, "config": config, "layers": layers})

    def add_chart(self, archive: Path) -> dict[str, Any]:
        config = self.add("application/vnd.cncf.helm.config.v1+json", {"name": "web", "version": "1.2.0"})
        return self.add_manifest(
            config, self.add("application/vnd.cncf.helm.chart.content.v1.tar+gzip", archive.read_bytes())
        )

    def add_index(self, *manifests: Mapping[str, Any]) -> None:
        self.add(INDEX, {"schemaVersion": 2, "mediaType": INDEX, "manifests": manifests})

    def __call__(self, request: Request) -> Reply:
        return self.stored.get(request.path.rpartition("/")[2], Reply(404))


def forward(server: ApiServer, request: Request, **replaced: str) -> Reply:
    """To the real API server, as its administrator."""
    kept = {name: value for name, value in request.headers.items() if name in ("accept", "content-type", "user-agent")}
    connection = http.client.HTTPSConnection(urlsplit(server.url).netloc, context=server.context, timeout=60)
    headers = {**kept, **replaced, "authorization": f"Bearer {server.token('admin')}"}
    connection.request(request.method, request.target, request.body or None, headers)
    response = connection.getresponse()
    reply = Reply(response.status, response.read(), {"Content-Type": response.getheader("Content-Type", "")})
    connection.close()
    return reply
