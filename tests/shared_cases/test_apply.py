"""The library's own apply, from each language and against a real API server. Run by `./dev test shared-cases`."""

import base64
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import chartplan
import pytest
import yaml
from chartplan import Sensitive, Unknown, concat
from cluster_charts import ENDLESS_HOOK, PASSWORD, SETTINGS, WEB
from harness import CHARTPLAN, ROOT, Program, isolated_environment, tool
from live_cluster import ApiServer, Release, new_release, one_helm, wait_until
from release_sets import entry, write_helmfile

SECRET = "correct-horse-battery"


@pytest.fixture(params=[4, 3], ids=["helm4", "helm3"])
def helm_major(request: pytest.FixtureRequest) -> int:
    return request.param


@pytest.fixture
def release(api_server: ApiServer, helm_major: int, tmp_path: Path) -> Release:
    paths = (CHARTPLAN, tool(f"helm{helm_major}/bin/helm"))
    return new_release(
        api_server, *(Program(path, tmp_path, isolated_environment(tmp_path)) for path in paths), helm_major
    )


@pytest.fixture
def options(release: Release) -> dict[str, Any]:
    return {
        "cluster": chartplan.open_cluster(kubeconfig_paths=[release.server.kubeconfig]),
        "namespace": release.namespace,
        "helm_version": release.helm_major,
        "helm": release.helm_program.path,
    }


def chart_of(**templates: str) -> dict[str, str]:
    files = {f"templates/{name}.{'txt' if name == 'NOTES' else 'yaml'}": text for name, text in templates.items()}
    return files | {"Chart.yaml": "apiVersion: v2\nname: demo\nversion: 1.0.0\n"}


def run_in_namespace(release: Release, *command: str | Path, folder: Path = ROOT) -> str:
    """With a kubeconfig whose context has the release's namespace, and its Helm on PATH."""
    kubeconfig = yaml.safe_load(release.server.kubeconfig.read_text())
    kubeconfig["contexts"][0]["context"]["namespace"] = release.namespace
    path = release.chartplan.folder / "kubeconfig"
    path.write_text(yaml.safe_dump(kubeconfig))
    environment = os.environ | release.chartplan.environment | {"KUBECONFIG": str(path)}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize("language", ["c", "go", "python"])
def test_the_example_installs_once(release: Release, language: str) -> None:
    program = [f"{os.environ['CHARTPLAN_RUNNERS']}/{language}-example"]
    command = [sys.executable, "examples/python/apply_shop.py"] if language == "python" else program
    printed = run_in_namespace(release, *command)
    first = release.secret("shop")
    assert "STATUS: deployed" in printed
    printed += run_in_namespace(release, *command)
    assert first["DATABASE_PASSWORD"] == "correct-horse"
    assert (release.secret("shop"), release.history()) == (first, ["deployed"])
    assert not [secret for secret in first.values() if secret in printed]


@one_helm
def test_the_go_binding(release: Release, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("CLUSTER_SERVER", release.server.url)
    monkeypatch.setenv("CLUSTER_AUTHORITY", release.server.authority.read_text())
    monkeypatch.setenv("CLUSTER_TOKEN", release.server.token("admin"))
    monkeypatch.setenv("CLUSTER_NAMESPACE", release.namespace)
    program = f"{os.environ['CHARTPLAN_RUNNERS']}/go-tests"
    assert "--- PASS" in run_in_namespace(release, program, "-test.v", "-test.run=Cluster", folder=ROOT / "bindings/go")


def test_a_release_is_installed_repaired_rolled_back_and_uninstalled(release: Release, options: dict[str, Any]) -> None:
    chart = chart_of(web=WEB, db=PASSWORD, NOTES="Log in with {{ .Values.password }}.")
    seen: list[Any] = []

    def values(tag: object) -> dict[str, object]:
        return {"tag": tag, "password": concat("user:", Sensitive(SECRET))}

    plan = chartplan.plan("demo", chart, values=values(Unknown()), **options)
    listeners = {"final_plan": seen.append, "output": seen.append, "progress": seen.append}
    applied = chartplan.apply("demo", chart, plan=plan, values=values("a"), **listeners, **options)
    assert (applied.revision, applied.notes, applied.has_changes) == (1, "Log in with user:(sensitive).", True)
    assert release.secret("db") == {"password": f"user:{SECRET}"}
    stages = [("resolve", "demo", 0, 1), ("resolve", "demo", 1, 1), applied.plan, ("helm", "demo", 0, 1)]
    assert (seen[:4], seen[-1]) == (stages, ("helm", "demo", 1, 1))
    assert "STATUS: deployed" in seen

    again = chartplan.apply("demo", chart, values=values("a"), **options)
    assert (again.revision, again.has_changes) == (1, False)
    release.edit("apps/v1/deployments/web", "/spec/replicas", 5)
    assert chartplan.apply("demo", chart, values=values("b"), **options).revision == 2
    assert release.get("apps/v1/deployments/web")["spec"]["replicas"] == 2

    compared = chartplan.diff_revisions("demo", 1, cluster=options["cluster"], namespace=release.namespace)
    assert [field.after for change in compared.changes for field in change.fields] == ["web:b"]
    plan = chartplan.plan("demo", None, rollback=True, **options)
    assert chartplan.apply("demo", None, plan=plan, rollback_to=1, **options).revision == 3
    assert not chartplan.plan("demo", chart, values=values("a"), **options).has_changes
    assert chartplan.apply("demo", None, uninstall=True, **options).revision is None
    assert release.history() == []


@pytest.mark.parametrize("way", ["content", "token", "token file", "certificate", "plugin", "impersonation"])
def test_helm_reaches_the_cluster_as_it_was_opened_whatever_the_environment_says(
    release: Release, options: dict[str, Any], way: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    server, folder = release.server, release.server.kubeconfig.parent
    monkeypatch.chdir(folder)
    for name, value in {"KUBECONFIG": os.devnull, "HELM_KUBECONTEXT": "production", "HELM_KUBETOKEN": "wrong"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("HELM_DRIVER", "configmap")
    address = {"server": server.url, "certificate_authority": server.authority.read_text()}
    credential = (
        '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "%s"}}'
    )
    settings = {
        "content": {"kubeconfig_content": Sensitive(server.kubeconfig.read_text())},
        "token": address | {"token": server.token("admin")},
        "token file": address | {"token_file": "admin.token"},
        "certificate": address
        | {"client_certificate_file": "client.crt", "client_key": Path("client.key").read_text()},
        "plugin": address
        | {"exec": {"command": "printenv", "args": ["IT"], "env": {"IT": credential % server.token("admin")}}},
        "impersonation": address | {"token": server.token("admin"), "as_user": "x", "as_groups": ["system:masters"]},
    }[way]
    chartplan.apply("demo", chart_of(settings=SETTINGS), **options | {"cluster": chartplan.open_cluster(**settings)})
    assert release.history() == ["deployed"]


def reader_of(release: Release, writes: list[chartplan.ClusterWrite] | None) -> chartplan.Cluster:
    def read(request: chartplan.ClusterRead) -> tuple[int, bytes]:
        return release.server.raw("GET", request.path, request.accept)

    def write(request: chartplan.ClusterWrite) -> tuple[int, bytes]:
        writes.append(request)
        return release.server.raw(request.method, request.path, "application/json", request.body, request.content_type)

    return chartplan.open_reader(read, write=None if writes is None else write)


@one_helm
def test_a_plan_through_a_reader_that_cannot_write_is_applied_with_credentials(
    release: Release, options: dict[str, Any]
) -> None:
    chart, through_reader = chart_of(settings=SETTINGS), options | {"cluster": reader_of(release, None)}
    plan = chartplan.plan("demo", chart, **through_reader)
    assert plan.cluster.uid
    with pytest.raises(chartplan.InvalidRequestError, match="a function that only reads"):
        chartplan.apply("demo", chart, plan=plan, **through_reader)
    assert chartplan.apply("demo", chart, plan=plan, **options).revision == 1


def test_a_release_lives_its_life_through_the_programs_own_client(release: Release, options: dict[str, Any]) -> None:
    writes: list[chartplan.ClusterWrite] = []
    chart, options = chart_of(settings=SETTINGS, db=PASSWORD), options | {"cluster": reader_of(release, writes)}
    plan = chartplan.plan("demo", chart, **options)
    assert not writes
    assert chartplan.apply("demo", chart, plan=plan, wait=True, **options).revision == 1
    first = release.secret("db")
    assert chartplan.apply("demo", chart_of(db=PASSWORD, web=WEB), **options).revision == 2
    assert (release.secret("db"), release.history()) == (first, ["superseded", "deployed"])
    assert chartplan.apply("demo", None, rollback=True, **options).revision == 3
    assert chartplan.apply("demo", None, uninstall=True, wait=True, **options).revision is None
    assert release.history() == []
    assert {write.method for write in writes} >= {"POST", "PUT", "DELETE"}


@one_helm
def test_a_set_is_applied_through_the_programs_own_client(release: Release) -> None:
    folder, home = release.chartplan.folder, release.namespace
    write_helmfile(folder, entry("second", needs=["first"]), entry("first"))
    releases = chartplan.load_helmfile(folder / "helmfile.yaml", namespace=home)
    options: dict[str, Any] = {"cluster": reader_of(release, []), "helm": release.helm_program.path}
    plan = releases.plan(**options)
    announced: list[chartplan.SetPlan] = []
    applied = releases.apply(plan=plan, final_plan=announced.append, **options)
    assert [(each.id, each.revision) for each in applied.releases] == [(f"{home}/first", 1), (f"{home}/second", 1)]
    assert [each.has_changes for each in (*announced, applied, releases.plan(**options))] == [True, True, False]
    assert [each.revision for each in releases.apply(destroy=True, **options).releases] == [None, None]
    assert release.history() == []


def test_helm_sees_a_hook_end_and_records_a_cancellation_through_the_programs_own_client(
    release: Release, options: dict[str, Any]
) -> None:
    options |= {"cluster": reader_of(release, [])}
    job, cancel = "batch/v1/jobs/endless", threading.Event()
    chartplan.apply("demo", chart_of(settings=SETTINGS), **options)

    def once_the_hook_runs(act: Callable[[], object]) -> None:
        threading.Thread(target=lambda: (wait_until(lambda: release.get(job)), act())).start()

    once_the_hook_runs(lambda: release.complete_job("endless"))
    assert chartplan.apply("demo", chart_of(db=PASSWORD, hook=ENDLESS_HOOK), **options).revision == 2

    job = "batch/v1/jobs/other"
    once_the_hook_runs(cancel.set)
    with pytest.raises(chartplan.CancelledError):
        chartplan.apply("demo", chart_of(hook=ENDLESS_HOOK.replace("endless", "other")), cancel=cancel, **options)
    assert release.history() == ["superseded", "deployed", "failed"]


@one_helm
def test_only_helm_is_heard_on_the_relay_and_a_failed_write_is_told(release: Release, options: dict[str, Any]) -> None:
    """A stand-in for Helm asks without the password, and then lets the real one run."""
    helm = release.chartplan.folder / "helm"
    helm.write_text(f"""#!{sys.executable}
import http.client, os, sys, yaml
if sys.argv[1] != "version":
    server = yaml.safe_load(open(os.environ["KUBECONFIG"]))["clusters"][0]["cluster"]["server"]
    connection = http.client.HTTPConnection(server.removeprefix("http://"))
    connection.request("GET", server + "/version")
    print("status", connection.getresponse().status, flush=True)
os.execv("{options["helm"]}", sys.argv)
""")
    helm.chmod(0o755)

    def write(_: chartplan.ClusterWrite) -> tuple[int, bytes]:
        raise ConnectionError("the tunnel is down")

    cluster = chartplan.open_reader(lambda get: release.server.raw("GET", get.path, get.accept), write=write)
    lines: list[str] = []
    with pytest.raises(chartplan.HelmError, match="the tunnel is down"):
        chartplan.apply(
            "demo", chart_of(settings=SETTINGS), output=lines.append, **options | {"cluster": cluster, "helm": helm}
        )
    assert "status 407" in lines


@one_helm
def test_what_happens_during_the_last_look_keeps_helm_from_starting(release: Release, options: dict[str, Any]) -> None:
    chart, cancel = chart_of(settings=SETTINGS), threading.Event()
    with pytest.raises(ZeroDivisionError):
        chartplan.apply("demo", chart, final_plan=lambda _: 1 / 0, **options)
    with pytest.raises(chartplan.CancelledError):
        chartplan.apply("demo", chart, final_plan=lambda _: cancel.set(), cancel=cancel, **options)
    assert release.history() == []
    with pytest.raises(chartplan.RefusedError, match="someone else changed the release"):
        chartplan.apply("demo", chart, final_plan=lambda _: chartplan.apply("demo", chart, **options), **options)
    assert release.history() == ["deployed"]


def test_what_helm_quotes_is_masked_in_its_output_and_in_the_error(release: Release, options: dict[str, Any]) -> None:
    template = PASSWORD + "  port: {{ toJson .Values.port }}\n"
    chart, options = chart_of(db=template, web=WEB), options | {"server_side": False}
    chartplan.apply("demo", chart, values={"password": SECRET, "port": "a"}, **options)
    lines: list[str] = []
    values = {"password": Sensitive('qzx"wvk&jyq'), "port": 1, "app": Sensitive("staple-of-the-day@")}
    with pytest.raises(chartplan.HelmError, match=r"(?s)exited with status 1\nError: .*\(sensitive\)") as failure:
        chartplan.apply("demo", chart, values=values, ignore_blockers=True, output=lines.append, **options)
    assert "(sensitive)" in "".join(lines)
    parts = (base64.b64encode(SECRET.encode()).decode(), "qzx", "wvk", "jyq", "staple")
    assert not [part for part in parts if part in str(failure.value) + "".join(lines)]


def test_a_cancelled_apply_lets_helm_record_the_failure(release: Release, options: dict[str, Any]) -> None:
    chartplan.apply("demo", chart_of(settings=SETTINGS), **options)
    chart, cancel = chart_of(db=PASSWORD, hook=ENDLESS_HOOK), threading.Event()
    threading.Thread(target=lambda: (wait_until(lambda: release.get("batch/v1/jobs/endless")), cancel.set())).start()
    with pytest.raises(chartplan.CancelledError):
        chartplan.apply("demo", chart, cancel=cancel, **options)
    assert release.history() == ["deployed", "failed"]
    first = release.secret("db")
    chartplan.apply("demo", chart, no_hooks=True, **options)
    assert release.secret("db") == first


@contextmanager
def python_applying(release: Release, prelude: str = "") -> Iterator[subprocess.Popen[bytes]]:
    """It reads the password from its input."""
    script = f"""{prelude}
import chartplan
cluster = chartplan.open_cluster(default_kubeconfig=True)
values = {{"key": chartplan.Sensitive(input())}}
chartplan.apply("demo", "./demo", cluster=cluster, namespace="{release.namespace}", values=values)
"""
    program = release.chartplan
    environment = os.environ | program.environment
    with subprocess.Popen(
        [sys.executable, "-c", script],
        cwd=program.folder,
        env=environment,
        stdin=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        try:
            process.stdin.write(SECRET.encode())
            process.stdin.close()
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def test_a_killed_apply_loses_no_generated_value_and_leaves_none_on_disk(
    release: Release, options: dict[str, Any]
) -> None:
    chart = release.write_chart({"templates/db.yaml": PASSWORD, "templates/hook.yaml": ENDLESS_HOOK})
    with python_applying(release) as process:
        wait_until(lambda: release.get("batch/v1/jobs/endless") or process.poll() is not None)
        first = release.secret("db")
        (helm,) = "".join(each.read_text() for each in Path(f"/proc/{process.pid}/task").glob("*/children")).split()
        seen = [Path(f"/proc/{helm}/{part}").read_bytes() for part in ("cmdline", "environ")]
    seen += [path.read_bytes() for path in release.chartplan.folder.rglob("*") if path.is_file()]
    assert b"upgrade" in seen[0]
    assert not [
        each for each in (release.server.token("admin"), SECRET, first["password"]) if each.encode() in b"".join(seen)
    ]

    with pytest.raises(chartplan.RefusedError, match="pending-install"):
        chartplan.apply("demo", chart, **options)
    chartplan.apply("demo", None, rollback_to=1, no_hooks=True, **options)
    chartplan.apply("demo", chart, no_hooks=True, force_render=True, **options)
    assert release.secret("db") == first


@one_helm
@pytest.mark.parametrize(
    ("template", "status"), [(SETTINGS, 0), (SETTINGS + "immutable: maybe\n", 1)], ids=["good", "bad"]
)
def test_a_host_that_ignores_its_children_still_learns_how_helm_ended(
    release: Release, template: str, status: int
) -> None:
    release.write_chart({"templates/settings.yaml": template})
    prelude = """
import functools, signal, chartplan
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
chartplan.apply = functools.partial(chartplan.apply, ignore_blockers=True)"""
    with python_applying(release, prelude) as process:
        assert process.wait(timeout=120) == status
