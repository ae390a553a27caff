"""`helm diff`, run by the real Helm and the real helmfile on a real API server.

helm-diff's HELM_DIFF_OUTPUT, HELM_DIFF_OUTPUT_CONTEXT, HELM_DIFF_COLOR and HELM_DIFF_IGNORE_UNKNOWN_FLAGS work. The
variables of the flags that are always on, and HELM_DIFF_USE_UPGRADE_DRY_RUN, change nothing. --post-renderer means what
it does to the Helm that runs the plugin.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
import yaml
from cluster_charts import PASSWORD, SETTINGS, WEB
from harness import CHARTPLAN, ROOT, Outcome, Program, tool
from live_cluster import Release, codes_of, one_helm

PLUGIN = ROOT / "helm-plugin"
CHART = {"templates/web.yaml": WEB, "templates/settings.yaml": SETTINGS}
READ_BACK = """\
{{- $old := lookup "v1" "Secret" .Release.Namespace "login" }}
apiVersion: v1
kind: Secret
metadata: {name: login}
data: {password: {{ dig "data" "password" (randAlpha 20 | b64enc) $old }} }
"""


def hook(name: str, event: str) -> str:
    return SETTINGS.replace("name: settings", f"name: {name}\n  annotations: {{helm.sh/hook: {event}}}")


@dataclass(frozen=True)
class Plugged:
    """A release, and a Helm that has the plugin."""

    release: Release
    helm: Program

    def diff(self, *arguments: str | Path, status: int = 0, environment: Mapping[str, str] | None = None) -> Outcome:
        return self.helm("diff", *arguments, "-n", self.release.namespace, status=status, environment=environment)

    def upgrade(self, *flags: str | Path, status: int = 2, **variables: str) -> Outcome:
        return self.diff(
            "upgrade", "demo", "./demo", "--detailed-exitcode", *flags, status=status, environment=variables
        )

    def install(self, files: Mapping[str, str], *flags: str) -> None:
        self.release.write_chart(files)
        self.release.helm("upgrade", "--install", "demo", "./demo", *flags)


@pytest.fixture
def plugged(release: Release) -> Plugged:
    environment = release.helm_program.environment
    helm = replace(
        release.helm_program, environment={**environment, "PATH": f"{CHARTPLAN.parent}:{environment['PATH']}"}
    )
    helm("plugin", "install", PLUGIN)
    return Plugged(release, helm)


def test_an_upgrade_has_the_exit_statuses_of_helm_diff(plugged: Plugged) -> None:
    plugged.release.write_chart(CHART)
    assert "release: not found" in plugged.upgrade(status=1).stderr
    for flag in ("--allow-unreleased", "--install"):
        assert "will be installed" in plugged.upgrade(flag).stdout
    plugged.install(CHART)
    assert plugged.upgrade(status=0).stdout == ""

    report = plugged.upgrade("--set", "colour=blue").stdout
    assert "red -> blue" in report
    assert f"as Helm {plugged.release.helm_major}." in report
    assert plugged.diff("upgrade", "demo", "./demo", "--set", "colour=blue").stdout == report
    assert plugged.diff("demo", "./demo", "--set", "colour=blue").stdout == report
    assert "will be installed" in plugged.upgrade("--dry-run", "--kubeconfig=/dev/null").stdout
    assert plugged.release.history() == ["deployed"]

    plugged.release.edit("configmaps/settings", "/data/colour", "green")
    assert "undo its drift" in plugged.upgrade().stdout


def test_the_plan_says_what_plain_helm_draws_again(plugged: Plugged) -> None:
    release = plugged.release
    plugged.install({"templates/login.yaml": READ_BACK})
    plugged.upgrade(status=0)

    plugged.install({"templates/db.yaml": PASSWORD})
    before = release.secret("db"), release.secret("login")
    outcome = plugged.upgrade("--output", "plan", "--show-secrets")
    plan = outcome.json()
    assert [(each["fate"], each["landings"][0]["name"]) for each in plan["generated"]] == [("regenerate", "db")]
    assert "secret_regenerated" in codes_of(plan["risks"])
    assert "stay masked" in outcome.stderr
    assert before[0]["password"] not in outcome.stdout
    release.helm("upgrade", "demo", "./demo")
    assert (release.secret("db") == before[0], release.secret("login") == before[1]) == (False, True)


def test_revisions_and_rollbacks(plugged: Plugged) -> None:
    for colour in ("red", "blue", "blue"):
        plugged.install(CHART, "--set", f"colour={colour}")
    for revisions in (["1"], ["1", "2"], ["2", "1"]):
        assert "red -> blue" in plugged.diff("revision", "demo", *revisions, "--detailed-exitcode", status=2).stdout
    assert "blue -> red" in plugged.diff("rollback", "demo", "1", "--detailed-exitcode", status=2).stdout
    for command in ("revision", "rollback"):
        assert plugged.diff(command, "demo", "2", "--detailed-exitcode").stdout == ""
        assert "9" in plugged.diff(command, "demo", "9", status=1).stderr
    assert plugged.diff("version").stdout.strip() == yaml.safe_load((PLUGIN / "plugin.yaml").read_text())["version"]
    assert "not supported" in plugged.diff("local", "a", "b", status=1).stderr
    plugged.helm("plugin", "uninstall", "diff")
    assert (PLUGIN / "relay/Chart.yaml").exists()


@one_helm
def test_hooks_count_as_in_helm_diff(plugged: Plugged) -> None:
    plugged.install({"templates/web.yaml": WEB, "templates/test.yaml": hook("test-{{ randAlpha 5 | lower }}", "test")})
    plugged.upgrade(status=0)
    plugged.upgrade("--include-tests")
    plugged.release.write_chart({"templates/hook.yaml": hook("migrate", "pre-upgrade")})
    assert "migrate" in plugged.upgrade().stdout
    plugged.upgrade("--no-hooks", status=0)
    assert "migrate" not in plugged.upgrade("--no-hooks", "--set=tag=2").stdout


@one_helm
def test_what_is_suppressed_is_still_a_change(plugged: Plugged) -> None:
    plugged.install(CHART)
    for flags in (["--suppress", "ConfigMap"], ["--suppress-output-line-regex", r"^\s*colour:"]):
        report = plugged.upgrade("--set=colour=mauve,tag=2", *flags, HELM_DIFF_COLOR="true").stdout
        assert "settings" in report
        assert "web:2" in report
        assert "mauve" not in report
        plugged.upgrade("--set=colour=mauve", *flags)
    assert "regular expression" in plugged.upgrade("--suppress-output-line-regex=(", status=1).stderr


@one_helm
def test_a_value_that_goes_into_a_secret_is_hidden_with_no_mark(plugged: Plugged) -> None:
    chart = {"templates/db.yaml": PASSWORD.replace(".Values.password", ".Values.phrase")}
    for phrase in ("first-horse", "second-horse"):
        plugged.install(chart, f"--set=phrase={phrase}")
    for output in ("diff", "structured", "plan"):
        upgrade = ["upgrade", "demo", "./demo", "--set=phrase=third-horse"]
        for command in (upgrade, ["revision", "demo", "1"], ["rollback", "demo", "1"]):
            outcome = plugged.diff(*command, "--output", output, "--context=-1", "--detailed-exitcode", status=2)
            assert "horse" not in outcome.stdout + outcome.stderr


@one_helm
def test_the_outputs_that_scripts_parse_and_the_variables(plugged: Plugged) -> None:
    plugged.install(CHART)
    namespace = plugged.release.namespace
    assert plugged.upgrade("--output=json", status=0).json() == []
    entry = {"api": "apps", "kind": "Deployment", "namespace": namespace, "name": "web", "change": "MODIFY"}
    assert plugged.upgrade("--set=tag=2", HELM_DIFF_OUTPUT="json").json() == [entry]
    assert plugged.upgrade("--set=tag=2", "--output=simple").stdout.splitlines() == [
        f"{namespace}, web, Deployment (apps) to be changed.",
        "Plan: 0 to add, 1 to change, 0 to destroy, 0 to change ownership.",
    ]
    (structured,) = plugged.upgrade("--set=tag=2", "--output=structured").json()
    place = {"path": "spec.template.spec.containers[0]", "field": "image"}
    assert structured["changes"] == [{**place, "change": "replace", "oldValue": "web:1", "newValue": "web:2"}]
    assert "HELM_DIFF_TPL" in plugged.upgrade("--output=template", status=1, HELM_DIFF_TPL="mine.tpl").stderr

    assert "\x1b[" in plugged.upgrade("--set=tag=2", HELM_DIFF_COLOR="true").stdout
    assert "\x1b[" not in plugged.upgrade("--set=tag=2", "--no-color", HELM_DIFF_COLOR="true").stdout
    assert "no flag --novel" in plugged.upgrade("--novel", "x", status=1).stderr
    plugged.upgrade("--novel", "x", "--wait", "--timeout", "1m", status=0, HELM_DIFF_IGNORE_UNKNOWN_FLAGS="true")


def test_a_post_renderer_is_what_that_helm_takes_it_for(plugged: Plugged, tmp_path: Path) -> None:
    script = tmp_path / "paint/paint"
    script.parent.mkdir()
    script.write_text('#!/bin/sh\nsed "s/red/$1/"\n')
    script.chmod(0o755)
    name = str(script)
    if plugged.release.helm_major == 4:
        name = "paint"
        about = {"apiVersion": "v1", "type": "postrenderer/v1", "runtime": "subprocess", "version": "1.0.0"}
        command = {"runtimeConfig": {"platformCommand": [{"command": str(script)}]}}
        (script.parent / "plugin.yaml").write_text(json.dumps({"name": name, **about, **command}))
        plugged.helm("plugin", "install", script.parent)
    flags = ["--post-renderer", name, "--post-renderer-args"]
    plugged.install({**CHART, "templates/hook.yaml": hook("migrate", "pre-upgrade")}, *flags, "pink")
    plugged.upgrade(*flags, "pink", status=0)
    report = plugged.upgrade(*flags, "teal").stdout
    assert "teal" in report
    assert "demo/templates/settings.yaml" in report
    plugged.upgrade("--post-renderer=missing", status=1)


def test_helmfile_diffs_and_applies_with_it(plugged: Plugged, tmp_path: Path) -> None:
    release = plugged.release
    helmfile = replace(plugged.helm, path=tool("helmfile/bin/helmfile"))
    release.write_chart({**CHART, "templates/db.yaml": PASSWORD})
    kubeconfig = yaml.safe_load(release.server.kubeconfig.read_text())
    (tmp_path / "kubeconfig").write_text(json.dumps({**kubeconfig, "current-context": ""}))
    demo = {
        "name": "demo",
        "namespace": release.namespace,
        "chart": "./demo",
        "kubeContext": "local",
        "disableValidationOnInstall": True,
        "disableOpenAPIValidation": True,
        "insecureSkipTLSVerify": True,
        "takeOwnership": True,
        "apiVersions": ["example.com/v1"],
        "suppressOutputLineRegex": ["checksum"],
    }

    def run(password: str, *arguments: str, status: int = 0) -> str:
        (tmp_path / "helmfile.yaml").write_text(yaml.dump({"releases": [{**demo, "values": [{"password": password}]}]}))
        outcome = helmfile("--kubeconfig", tmp_path / "kubeconfig", *arguments, status=status)
        assert password not in outcome.stdout + outcome.stderr
        return outcome.stdout

    assert "will be installed" in run("first-horse", "diff", "--detailed-exitcode", status=2)
    run("first-horse", "apply")
    run("first-horse", "diff", "--detailed-exitcode", "--include-tests", "--strip-trailing-cr", "--context=3")
    run("first-horse", "apply")
    assert release.history() == ["deployed"]

    assert "will be updated" in run(
        "second-horse", "--color", "apply", "--suppress-secrets", "--skip-schema-validation"
    )
    assert release.history() == ["superseded", "deployed"]
    assert release.secret("db") == {"password": "second-horse"}
