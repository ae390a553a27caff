"""Servers of charts on loopback, a folder over HTTPS and Debian's docker-registry, and checks of what they gave."""

import base64
import hashlib
import json
import re
import ssl
import subprocess
import threading
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from harness import ChartWriter, Program, tool
from live_cluster import wait_until

USER, PASSWORD, REFRESH_TOKEN = "deploy", "hunter2:@ x", "hunter2-refresh"
LOGIN = ("--username", USER, "--password", PASSWORD)
BASIC = "Basic " + base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode()


def openssl(*arguments: str | Path, stdin: bytes = b"") -> bytes:
    return subprocess.run(["openssl", *arguments], input=stdin, capture_output=True, check=True).stdout


@dataclass(frozen=True)
class Certificate:
    """Signed by itself, for 127.0.0.1. It serves as authority, server and client."""

    path: Path
    key: Path

    @staticmethod
    def make(folder: Path) -> "Certificate":
        made = Certificate(folder / "tls.crt", folder / "tls.key")
        request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=charts -addext subjectAltName=IP:127.0.0.1"
        openssl(*request.split(), "-out", made.path, "-keyout", made.key)
        return made


def package(helm: Program, folder: Path, name: str, version: str, note: str = "") -> Path:
    """An archive in `folder`, of a chart that renders its own name and version."""
    template = "kind: ConfigMap\napiVersion: v1\nmetadata: {name: {{ .Chart.Name }} }\n"
    files = {
        "Chart.yaml": f"apiVersion: v2\nname: {name}\nversion: {version}\n",
        "templates/map.yaml": template + f"data: {{made: '{name} {{{{ .Chart.Version }}}}{note}'}}\n",
    }
    helm("package", ChartWriter(helm.folder / "sources")(files, name), "--destination", folder)
    return folder / f"{name}-{version}.tgz"


class Handler(BaseHTTPRequestHandler):
    server: "FileServer"

    def do_GET(self) -> None:
        self.reply(*self.server.answer(self.path, self.headers.get("Authorization", ""), ""))

    def do_POST(self) -> None:
        self.reply(*self.server.answer(self.path, "", self.rfile.read(int(self.headers["Content-Length"])).decode()))

    def reply(self, status: int, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:-10])
        self.server.may_finish.wait()
        self.wfile.write(body[-10:])

    def log_message(self, format: str, *args: Any) -> None:
        pass


class FileServer(ThreadingHTTPServer):
    def __init__(self, folder: Path, certificate: Certificate, needs_certificate: bool = False) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate.path, certificate.key)
        if needs_certificate:
            context.verify_mode = ssl.CERT_REQUIRED
            context.load_verify_locations(certificate.path)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.folder, self.certificate = folder, certificate
        self.url = f"https://127.0.0.1:{self.server_port}"
        self.needs_login = False
        self.may_finish = threading.Event()  # while it is clear, replies stall before their end
        self.may_finish.set()
        self.requests: list[tuple[str, str]] = []  # the path and the authorization
        folder.mkdir(exist_ok=True)

    def answer(self, target: str, authorization: str, form: str) -> tuple[int, bytes]:
        self.requests.append((target, authorization))
        file = self.folder / unquote(urlsplit(target).path.lstrip("/"))
        if self.needs_login and authorization != BASIC:
            return 401, b""
        return (200, file.read_bytes()) if file.is_file() else (404, b"")

    @contextmanager
    def running(self) -> Iterator["FileServer"]:
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        with self:
            try:
                yield self
            finally:
                self.shutdown()


class TokenService(FileServer):
    """Signs the tokens that docker-registry checks. Anyone may pull from public/."""

    def answer(self, target: str, authorization: str, form: str) -> tuple[int, bytes]:
        query = parse_qs(form or urlsplit(target).query)
        is_known = authorization == BASIC or query.get("refresh_token") == [REFRESH_TOKEN]
        if (authorization or form) and not is_known:
            return 401, b""
        scopes = [scope.split(":") for scopes in query.get("scope", []) for scope in scopes.split()]
        access = [
            {"type": kind, "name": name, "actions": actions.split(",")}
            for kind, name, actions in scopes
            if is_known or (name.startswith("public/") and actions == "pull")
        ]
        now = int(time.time())
        claims = {"iss": "tests", "aud": query["service"][0], "nbf": now - 60, "exp": now + 600, "access": access}
        return 200, json.dumps({"access_token" if form else "token": self.sign(claims)}).encode()

    def sign(self, claims: Mapping[str, Any]) -> str:
        def encode(data: bytes) -> str:
            return base64.urlsafe_b64encode(data).decode().rstrip("=")

        chain = [base64.b64encode(ssl.PEM_cert_to_DER_cert(self.certificate.path.read_text())).decode()]
        parts = ({"typ": "JWT", "alg": "RS256", "x5c": chain}, {**claims, "jti": uuid.uuid4().hex})
        text = ".".join(encode(json.dumps(part).encode()) for part in parts)
        return text + "." + encode(openssl("dgst", "-sha256", "-sign", self.certificate.key, stdin=text.encode()))


@dataclass(frozen=True)
class Registry:
    host: str
    folder: Path
    flags: tuple[str | Path, ...]  # to reach it

    @property
    def url(self) -> str:
        return f"oci://{self.host}"

    def stored_blob(self, digest: str) -> Path:
        return self.folder / "docker/registry/v2/blobs/sha256" / digest[:2] / digest / "data"


@contextmanager
def run_registry(folder: Path, certificate: Certificate | None = None, **sections: Any) -> Iterator[Registry]:
    http: dict[str, Any] = {"addr": "127.0.0.1:0"}
    if certificate:
        http["tls"] = {"certificate": str(certificate.path), "key": str(certificate.key)}
    config, log = folder / "config.yaml", folder / "log"
    storage = {"filesystem": {"rootdirectory": str(folder)}}
    config.write_text(json.dumps({"version": "0.1", "storage": storage, "http": http, **sections}))
    program = tool("registry/usr/bin/docker-registry")
    with log.open("w") as output, subprocess.Popen([program, "serve", config], stdout=output, stderr=output) as server:
        try:
            wait_until(lambda: "listening on" in log.read_text() or server.poll() is not None)
            listening = re.search(r"listening on (127\.0\.0\.1:\d+)", log.read_text())
            assert listening, log.read_text()
            yield Registry(listening[1], folder, ("--ca-file", certificate.path) if certificate else ("--plain-http",))
        finally:
            server.kill()


def planned_chart(chartplan: Program, *source: str | Path) -> Any:
    return chartplan("plan", "demo", *source, "--offline", "-o", "json").json()["chart"]


def refusal(chartplan: Program, *source: str | Path) -> str:
    """The error for a chart that must not load."""
    outcome = chartplan("template", "demo", *source, status=1)
    assert not outcome.stdout
    assert "hunter2" not in outcome.stderr
    return outcome.stderr


def cached_blobs(chartplan: Program) -> list[Path]:
    """After checking that each is what its name says, and that no draft is left."""
    cache = chartplan.folder / "home/.cache/chartplan/charts/v1"
    assert not list(cache.glob("drafts/*"))
    blobs = list(cache.glob("blobs/*"))
    assert all(sha256_of(blob) == blob.name for blob in blobs)
    return blobs


def sha256_of(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def assert_is_what_helm_pulls(chartplan: Program, helm: Program, *source: str | Path) -> Any:
    """Gives the plan's chart."""
    folder = helm.folder / uuid.uuid4().hex
    folder.mkdir()
    helm("pull", *source, "--destination", folder)
    (archive,) = folder.iterdir()
    chart = planned_chart(chartplan, *source)
    assert chart["digest"] == planned_chart(chartplan, archive)["digest"]
    assert sha256_of(archive) in [blob.name for blob in cached_blobs(chartplan)]
    return chart
