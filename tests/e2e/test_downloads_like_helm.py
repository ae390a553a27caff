"""Where Helm gets a chart or a values file from an odd server, so does chartplan."""

import json
import shutil
import subprocess
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pytest
from chart_servers import BASIC, LOGIN, REFRESH_TOKEN, Certificate, refusal
from harness import ChartWriter, Program, tool
from live_cluster import one_helm
from mock_servers import RESET, Answer, Artifacts, Reply, Request, files_in, serving


@dataclass(frozen=True)
class Both:
    chartplan: Program
    helm: Program
    major: int

    def template(self, *source: str | Path, environment: Mapping[str, str] | None = None) -> str:
        """What both print. Helm goes first."""
        expected = self.helm("template", "demo", *source, environment=environment).stdout
        shutil.rmtree(self.chartplan.folder / "home/.cache", ignore_errors=True)
        ours = self.chartplan("template", "demo", *source, f"--helm-version={self.major}", environment=environment)
        assert ours.stdout == expected
        return expected


@pytest.fixture
def both(chartplan: Program, helm: Program, helm_major: int) -> Both:
    return Both(chartplan, helm, helm_major)


@pytest.fixture
def artifacts(published: Path) -> Artifacts:
    made = Artifacts()
    made.add_chart(published / "web-1.2.0.tgz")
    return made


def in_registry(host: str) -> list[str]:
    return [f"oci://{host}/team/web", "--version=1.2.0"]


def behind_token(answer: Answer, realm: str, scope: str = "repository:team/web:pull") -> Answer:
    challenge = Reply(401, b"", {"WWW-Authenticate": f'Bearer realm="{realm}",service="charts",scope="{scope}"'})
    return lambda request: answer(request) if request.authorization == "Bearer granted" else challenge


def grant(_: Request) -> Reply:
    return Reply.json({"token": "granted", "access_token": "granted"})


def test_ssl_cert_file_and_dir_name_the_authorities(
    both: Both, published: Path, certificate: Certificate, tmp_path: Path
) -> None:
    (tmp_path / "roots").mkdir()
    damaged = "-----BEGIN CERTIFICATE-----\n!\n-----END CERTIFICATE-----\n"
    (tmp_path / "roots/any name.pem").write_text(damaged + certificate.path.read_text().replace("\n", "\r\n"))
    with serving(files_in(published), certificate) as server:
        source = ["web", "--repo", server.url]
        both.template(*source, environment={"SSL_CERT_FILE": str(certificate.path)})
        both.template(*source, environment={"SSL_CERT_DIR": "/missing:roots", "SSL_CERT_FILE": "/missing"})
        for program in (both.helm, both.chartplan):
            untrusted = program(
                "template", *source, status=1, environment={"SSL_CERT_FILE": "/dev/null", "SSL_CERT_DIR": "/missing"}
            )
            assert "certificate" in untrusted.stderr


@one_helm
def test_a_reset_connection_raises_no_sigpipe_under_an_old_libcurl(
    both: Both, published: Path, certificate: Certificate
) -> None:
    old = {"LD_LIBRARY_PATH": str(tool("curl-7.81/lib"))}
    with serving(lambda it: files_in(published)(it) if it.is_first else RESET, certificate) as server:
        both.template("web", "--repo", server.url, "--ca-file", certificate.path, environment=old)
        assert not all(request.is_first for request in server.requests)


def test_a_libcurl_that_is_too_old_is_named(chartplan: Program, published: Path, tmp_path: Path) -> None:
    source = b"""static struct { int age; const char* name; unsigned number; } info = {0, "7.76.1", 0x074C01};
                 void* curl_version_info(int age) { return &info; }"""
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "libcurl.so.4"], input=source, check=True)
    with serving(files_in(published)) as server:
        outcome = chartplan(
            "template", "web", "--repo", server.url, status=1, environment={"LD_LIBRARY_PATH": str(tmp_path)}
        )
    assert "needs libcurl 7.77 or later" in outcome.stderr
    assert "7.76.1" in outcome.stderr


@pytest.mark.parametrize("login", [{}, {"identitytoken": REFRESH_TOKEN}], ids=["query", "form"])
def test_the_scope_of_a_challenge_is_asked_for(
    both: Both, artifacts: Artifacts, tmp_path: Path, login: dict[str, str]
) -> None:
    def tokens(request: Request) -> Reply:
        scopes = " ".join(request.fields["scope"]).split()
        assert request.method == ("POST" if login else "GET")
        return grant(request) if {"repository:web:pull", "aws"} <= set(scopes) else Reply.json({"token": "useless"})

    with serving(tokens) as realm, serving(behind_token(artifacts, realm.url, "repository:web:pull aws")) as registry:
        (tmp_path / "logins.json").write_text(json.dumps({"auths": {registry.host: login}}))
        both.template(*in_registry(registry.host), "--plain-http", "--registry-config=logins.json")


@pytest.mark.parametrize("is_folder", [False, True], ids=["malformed", "folder"])
def test_a_docker_config_that_does_not_load_is_passed_over(
    both: Both, artifacts: Artifacts, tmp_path: Path, is_folder: bool
) -> None:
    config = tmp_path / "home/.docker/config.json"
    config.parent.mkdir(parents=True)
    if is_folder:
        config.mkdir()
    else:
        config.write_text('{"auths": {},}')
    with serving(grant) as realm, serving(behind_token(artifacts, realm.url)) as registry:
        both.template(*in_registry(registry.host), "--plain-http")


def test_no_credential_follows_a_redirect_to_another_host(both: Both, published: Path, artifacts: Artifacts) -> None:
    def stored(request: Request) -> Reply:
        return (artifacts if request.path.startswith("/v2/") else files_in(published))(request)

    with serving(stored) as storage, serving(grant) as realm:

        def front(request: Request) -> Reply:
            is_large = request.path.endswith(".tgz") or "/blobs/" in request.path
            elsewhere = {"Location": f"http://localhost:{storage.server_port}{request.path}"}
            return Reply(307, b"", elsewhere) if is_large else stored(request)

        with serving(lambda it: front(it) if it.authorization == BASIC else Reply(401)) as repository:
            both.template("web", "--repo", repository.url, *LOGIN, "--pass-credentials")
        with serving(behind_token(front, realm.url)) as registry:
            both.template(*in_registry(registry.host), "--plain-http", *LOGIN, "--pass-credentials")
    assert {request.authorization for request in storage.requests} == {""}


@pytest.mark.parametrize("encoding", ["UTF-8", "aws-chunked"])
def test_an_unknown_content_encoding_is_not_read(both: Both, published: Path, encoding: str) -> None:
    with serving(files_in(published, {"Content-Encoding": encoding})) as server:
        both.template("web", "--repo", server.url)


@one_helm
def test_an_image_index_leads_to_its_chart(both: Both, published: Path) -> None:
    held = Artifacts()
    other = held.add_manifest(held.add("application/vnd.oci.image.config.v1+json", {}))
    web, newer = (held.add_chart(published / f"web-{version}.tgz") for version in ("1.2.0", "2.0.0"))
    with serving(held) as registry:
        source = [*in_registry(registry.host), "--plain-http"]
        for manifests, words in [([other], "lists no Helm chart"), ([web, newer], "several Helm charts")]:
            held.add_index(*manifests)
            assert words in refusal(both.chartplan, *source)
        held.add_index(other, web)
        expected = both.template(*source)
    assert both.chartplan("template", "demo", *source, "--cache-only").stdout == expected


def test_another_port_of_a_registry_may_ask_for_its_login(both: Both, artifacts: Artifacts) -> None:
    with (
        serving(lambda it: grant(it) if it.authorization == BASIC else Reply(401)) as realm,
        serving(behind_token(artifacts, realm.url)) as second,
        serving(lambda it: Reply(307, b"", {"Location": second.url + it.target})) as first,
    ):
        both.template(*in_registry(first.host), "--plain-http", *LOGIN)


def test_a_token_service_without_tls_gets_a_login_only_on_request(
    both: Both, artifacts: Artifacts, certificate: Certificate
) -> None:
    with serving(grant) as realm, serving(behind_token(artifacts, realm.url), certificate) as registry:
        source: list[str | Path] = [*in_registry(registry.host), "--ca-file", certificate.path]
        assert "pass-credentials" in refusal(both.chartplan, *source, *LOGIN)
        assert not realm.requests
        both.template(*source)
        both.template(*source, *LOGIN, "--pass-credentials")
    assert realm.requests[-1].authorization == BASIC


def test_a_local_folder_wins_over_a_repository_only_under_helm_3(
    both: Both, published: Path, write_chart: ChartWriter
) -> None:
    write_chart({"templates/mine.yaml": "mine: true"}, "web")
    with serving(files_in(published)) as server:
        assert ("mine" in both.template("web", "--repo", server.url)) == (both.major == 3)


def test_values_come_from_a_url(both: Both, write_chart: ChartWriter, tmp_path: Path) -> None:
    chart = write_chart({"templates/all.yaml": "all: {{ toJson .Values }}"})
    (tmp_path / "far.yaml").write_bytes("\ufeffa: far\r\nb: far".encode())
    (tmp_path / "near.yaml").write_text("b: near")

    def answer(request: Request) -> Reply:
        if request.path == "/moved":
            return Reply(302, b"", {"Location": "/far.yaml"})
        return files_in(tmp_path)(request) if request.authorization == "Basic bWU6aHVudGVyMg==" else Reply(401)

    with serving(answer) as server:
        url = f"http://me:hunter2@{server.host}"
        assert '{"a":"far","b":"near"}' in both.template(chart, "-f", f"{url}/far.yaml?x=1", "-f", "near.yaml")
        assert f"{server.url}/gone.yaml: it is not there" in refusal(
            both.chartplan, chart, "-f", f"{url}/gone.yaml?hunter2"
        )
        (tmp_path / "far.yaml").write_text("a: [")
        assert f"{server.url}/moved" in refusal(both.chartplan, chart, "-f", f"{url}/moved?hunter2")


def test_a_flag_says_how_long_a_server_may_stay_silent(chartplan: Program, write_chart: ChartWriter) -> None:
    may_answer = threading.Event()
    chart = write_chart({})
    with serving(lambda _: Reply(404) if may_answer.wait() else RESET) as server:
        for flags in (
            ["web", "--repo", server.url, "--offline", "--download-timeout=1s"],
            [str(chart), "-f", server.url, "--offline", "--download-timeout=1"],
            [str(chart), "--kube-apiserver", server.url, "--kube-timeout=0m1s"],
        ):
            assert "sent nothing for 1 s" in chartplan("plan", "demo", *flags, status=1).stderr
        may_answer.set()
    for wrong in ("", "0", "-1s", "1x", "s", "25h"):
        assert "--kube-timeout: must be" in chartplan("plan", "demo", chart, f"--kube-timeout={wrong}", status=1).stderr
