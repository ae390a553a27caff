"""An apply that is killed, interrupted or rejected loses no generated value, and shows no secret.

Helm stores the generated values with the revision before it creates an object or runs a hook. A cancellation sends it
SIGTERM. If chartplan alone is killed during an uninstall, the history stays until `helm uninstall` deletes it.
"""

import base64
import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cluster_charts import ENDLESS_HOOK, PASSWORD, SETTINGS, WEB
from live_cluster import Release, one_helm, wait_until

SECRET = "correct-horse-battery"


@contextmanager
def stuck_apply(release: Release, *flags: str | Path) -> Iterator[subprocess.Popen[bytes]]:
    """An apply whose Helm has made the chart's objects and is waiting for a hook."""
    release.write_chart({"templates/db.yaml": PASSWORD, "templates/hook.yaml": ENDLESS_HOOK})
    program = release.chartplan
    command = [program.path, *release.arguments("apply", *flags)]
    with subprocess.Popen(command, cwd=program.folder, env=program.environment, start_new_session=True) as process:
        try:
            wait_until(lambda: release.get("batch/v1/jobs/endless") or process.poll() is not None)
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def test_a_killed_apply_loses_no_generated_value_and_leaves_none_on_disk(release: Release) -> None:
    token = release.server.token("admin")
    with stuck_apply(release, "--kube-token", token, f"--set-sensitive=key={SECRET}") as process:
        first = release.secret("db")
        (helm_id,) = "".join(each.read_text() for each in Path(f"/proc/{process.pid}/task").glob("*/children")).split()
        seen = [Path(f"/proc/{helm_id}/{part}").read_bytes() for part in ("cmdline", "environ")]
    files = [path for path in release.chartplan.folder.rglob("*") if path.is_file()]
    assert not [path for path in files if path.read_bytes().startswith(b"\x1f\x8b")]
    seen += [path.read_bytes() for path in files]
    assert b"upgrade" in seen[0]
    assert not [secret for secret in (token, SECRET, first["password"]) if secret.encode() in b"".join(seen)]

    assert "Revision 1 is pending-install" in release.plan()["blockers"][0]["message"]
    assert "pending-install" in release.apply(status=1).stderr
    release.helm("rollback", "demo", "1", "--no-hooks")
    release.apply("--no-hooks", "--force-render")
    assert release.secret("db") == first


def test_rolling_back_to_a_killed_upgrade_keeps_what_it_generated(release: Release) -> None:
    release.install({"templates/settings.yaml": SETTINGS})
    with stuck_apply(release):
        first = release.secret("db")
    assert "Revision 2 is pending-upgrade" in release.plan()["blockers"][0]["message"]
    release.helm("rollback", "demo", "2", "--no-hooks")
    release.assert_settled()
    release.apply("--no-hooks", "--force-render")
    assert release.secret("db") == first


@one_helm
def test_helm_finishes_its_work_if_chartplan_alone_is_killed(release: Release) -> None:
    with stuck_apply(release) as process:
        process.kill()
        process.wait()
        release.complete_job("endless")
        wait_until(lambda: release.history() == ["deployed"])
    release.assert_settled()


def test_an_interrupt_reaches_helm_which_records_the_failure(release: Release) -> None:
    release.install({"templates/settings.yaml": SETTINGS})
    with stuck_apply(release) as process:
        first = release.secret("db")
        process.terminate()
        assert process.wait(timeout=120) == 1
    assert release.history() == ["deployed", "failed"]
    release.apply("--no-hooks")
    assert release.secret("db") == first


def test_what_helm_quotes_from_a_rejected_object_is_masked(release: Release) -> None:
    release.write_chart({"templates/web.yaml": WEB})
    refused = release.apply(f"--set-sensitive=app={SECRET}@", status=1)
    assert "Invalid value: (sensitive)" in refused.stderr
    assert SECRET not in refused.stdout + refused.stderr
    shown = release.apply(f"--set-sensitive=app={SECRET}@", "--ignore-blockers", status=1)
    assert 'Invalid value: "(sensitive)"' in shown.stderr
    assert SECRET not in shown.stdout + shown.stderr


def test_a_secret_that_helm_quotes_with_escapes_is_masked(release: Release) -> None:
    template = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, labels: {a: {{ quote .Values.pw }} }}\n"
    release.write_chart({"templates/a.yaml": template})
    shown = release.apply(r'--set-sensitive=pw=qzx"wvk\jyq&3', "--ignore-blockers", status=1)
    assert 'Invalid value: "(sensitive)"' in shown.stderr
    assert not any(part in shown.stdout + shown.stderr for part in ("qzx", "wvk", "jyq"))


def test_the_old_and_the_live_secrets_of_a_rejected_patch_are_masked(release: Release) -> None:
    template = PASSWORD + "  port: {{ toJson .Values.port }}\n"
    release.install({"templates/db.yaml": template}, "--server-side=false", f"--set=password={SECRET}", "--set=port=a")
    release.edit("secrets/db", "/stringData", {"added": "set-by-hand"})
    encoded = [base64.b64encode(text.encode()).decode() for text in (SECRET, "set-by-hand")]
    for flags in ([], ["--ignore-blockers"]):
        shown = release.apply('--set-sensitive=password=qzx"wvk&jyq', "--set=port=1", *flags, status=1)
        assert not [part for part in (*encoded, "qzx", "wvk", "jyq") if part in shown.stdout + shown.stderr]
    assert "(sensitive)" in shown.stderr
    assert "helm exited" in shown.stderr
