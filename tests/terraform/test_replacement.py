"""A release that Terraform replaces under the same name, at an address that has nothing of that name."""

import json
import tempfile
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

import pytest
from cluster_charts import PASSWORD, SETTINGS, WEB
from workspace import Run, Workspace, release

ADDRESS = 'module.apps.chartplan_release.this["a"]'

CLAIM = """\
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ .Release.Name }}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: {{ .Values.class }}
  resources: {requests: {storage: 1Gi}}
"""

MODULE = """\
terraform {
  required_providers {
    chartplan = { source = "example.com/chartplan/chartplan" }
  }
}
variable "namespace" {}
variable "round" {}
resource "terraform_data" "trigger" { triggers_replace = var.round }
resource "chartplan_release" "this" {
  for_each  = { a = "shop", b = "this" }
  name      = each.value
  namespace = var.namespace
  chart     = "./demo"
  wait      = false
  %s
}
"""


def configure(workspace: Workspace, arguments: str) -> None:
    (workspace.folder / "apps/main.tf").write_text(MODULE % arguments)


@pytest.fixture
def apps(workspace: Workspace) -> Workspace:
    workspace.chart("demo", SETTINGS.replace("name: settings", "name: {{ .Release.Name }}"), CLAIM)
    workspace.configure('module "apps" {\nsource = "./apps"\nnamespace = var.namespace\nround = var.round\n}\n')
    (workspace.folder / "apps").mkdir()
    configure(workspace, 'values = ["class: slow"]')
    workspace.run("get")
    workspace.run("apply", "-auto-approve")
    # The test's cluster has no controller to take it away.
    workspace.server(
        "PATCH", workspace.path("persistentvolumeclaims/shop"), [{"op": "remove", "path": "/metadata/finalizers"}]
    )
    return workspace


def saved_changes(workspace: Workspace) -> dict[str, Any]:
    shown = json.loads(workspace.run("show", "-json", "saved.tfplan").text)
    releases = (it["change"]["after"] for it in shown["resource_changes"] if it["type"] == "chartplan_release")
    return {it["name"]: it.get("changes") for it in releases}


def test_replace_shows_both_halves_and_gets_past_an_immutable_field(apps: Workspace) -> None:
    objects = [f"{kind} {apps.namespace}/shop" for kind in ("ConfigMap", "PersistentVolumeClaim")]
    old = apps.get("configmaps/shop")["metadata"]["uid"]
    configure(apps, 'values = [each.key == "a" ? "class: fast" : "class: slow"]')
    assert "plan with -replace=ADDRESS" in apps.plan(status=1)

    assert f'"{objects[1]}" = "delete"' in apps.plan(f"-replace={ADDRESS}")
    changes = saved_changes(apps)
    assert changes["this"] is None
    assert changes["shop"]["uninstall"] == dict.fromkeys(objects, "delete")
    assert {name: it["action"] for name, it in changes["shop"]["objects"].items()} == dict.fromkeys(objects, "create")
    assert "volume_deleted" in changes["shop"]["risks"]
    apps.apply()
    assert apps.get("configmaps/shop")["metadata"]["uid"] != old
    apps.plan(status=0)


def test_a_trigger_shows_the_uninstall_even_if_the_install_is_unknown(apps: Workspace) -> None:
    unknown = 'structured_values = { class = "slow", colour = terraform_data.trigger.id }\n'
    unsettled = 'values = ["class: slow"]\npostrender = { binary_path = "cat" }\n'
    trigger = "lifecycle { replace_triggered_by = [terraform_data.trigger] }\n"
    for number, arguments in enumerate([unknown, unsettled], start=2):
        apps.variables["round"] = number
        configure(apps, arguments + trigger)
        apps.plan()
        for name, changes in saved_changes(apps).items():
            assert changes["uninstall"][f"PersistentVolumeClaim {apps.namespace}/{name}"] == "delete"
        apps.apply()
        apps.plan(status=0)

    apps.variables["round"] = 4
    configure(apps, unsettled + trigger + 'fail_on = ["volume_deleted"]')
    assert "Its plan has what fail_on names" in apps.plan(status=1)


def test_a_tainted_release_shows_both_halves(apps: Workspace) -> None:
    apps.run("taint", ADDRESS)
    tainted = apps.converge()
    assert "risks = (known after apply) + uninstall = (known after apply)" in tainted
    assert "shop will be uninstalled" in tainted
    assert "shop will be installed" in tainted
    assert "exists already" not in tainted, tainted.text


def test_nothing_is_uninstalled_for_a_plan_that_is_out_of_date(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS)
    workspace.configure(release("demo", "demo"))
    workspace.run("apply", "-auto-approve")
    old = workspace.get("configmaps/settings")["metadata"]["uid"]

    workspace.plan("-replace=chartplan_release.demo")
    workspace.chart("demo", SETTINGS, WEB)
    assert "the chart that was to replace it has changed" in workspace.apply(status=1)

    for flag in ("-replace=chartplan_release.demo", "-destroy"):
        workspace.plan(flag)
        workspace.helm("upgrade", "demo", "./demo", "-n", workspace.namespace)
        assert "has changed since: plan again" in workspace.apply(status=1)
    assert workspace.get("configmaps/settings")["metadata"]["uid"] == old
    workspace.run("destroy", "-auto-approve")
    assert workspace.revisions() == {}


@pytest.mark.parametrize("how", ["rename", "taint", "another chart"])
def test_no_replacement_uninstalls_for_a_chart_that_was_edited(workspace: Workspace, how: str) -> None:
    chart = "other" if how == "another chart" else "demo"
    workspace.chart("demo", SETTINGS)
    workspace.chart("other", SETTINGS)
    workspace.configure(release("demo", "demo"))
    workspace.run("apply", "-auto-approve")
    old = workspace.get("configmaps/settings")["metadata"]["uid"]

    name = "renamed" if how == "rename" else "demo"
    workspace.configure(release("demo", chart).replace('name  = "demo"', f'name = "{name}"'))
    if how == "taint":
        workspace.run("taint", "chartplan_release.demo")
    flags = ["-replace=chartplan_release.demo"] if how == "another chart" else []
    workspace.plan(*flags)
    workspace.chart(chart, SETTINGS, WEB)
    assert "the chart that was to replace it has changed" in workspace.apply(status=1)
    assert workspace.get("configmaps/settings")["metadata"]["uid"] == old

    # The refusal leaves nothing in the state that a destroy would be held to.
    assert workspace.state().keys() == {"demo"}
    workspace.run("destroy", "-auto-approve")
    assert workspace.revisions() == {}


def test_a_release_is_uninstalled_by_the_resource_that_last_took_it(workspace: Workspace) -> None:
    def resource(label: str, arguments: str = "") -> str:
        return release(label, "demo", "upgrade_install = true\n" + arguments).replace(f'= "{label}"', '= "demo"')

    def configure(*resources: str) -> Run:
        workspace.configure("".join(resources))
        return workspace.run("apply", "-auto-approve")

    workspace.chart("demo", SETTINGS)
    configure(resource("first"))
    configure(resource("first"), resource("second"))
    configure(resource("first", "max_history = 5"), resource("second"))
    assert "demo stays installed" in configure(resource("first", "max_history = 5"))
    assert workspace.revisions() == {"demo": 1}

    workspace.program("state", "rm", "chartplan_release.first")
    workspace.run("import", "chartplan_release.first", f"{workspace.namespace}/demo")
    workspace.run("destroy", "-auto-approve")
    assert workspace.revisions() == {}


def test_a_trigger_past_an_immutable_field_is_told_both_ways(apps: Workspace) -> None:
    trigger = "lifecycle { replace_triggered_by = [terraform_data.trigger] }\n"
    fast = 'values = [each.key == "a" ? "class: fast" : "class: slow"]\n'
    apps.variables["round"] = 2
    configure(apps, fast + trigger)
    refused = apps.plan(status=1)
    assert "needed even if replace_triggered_by replaces it" in refused
    assert "set ignore_blockers = true" in refused
    apps.plan(f"-replace={ADDRESS}")

    configure(apps, fast + trigger + "ignore_blockers = true")
    apps.run("apply", "-auto-approve", "-target", ADDRESS)
    assert apps.get("persistentvolumeclaims/shop")["spec"]["storageClassName"] == "fast"


CREATE_FIRST = "lifecycle {\ncreate_before_destroy = true\nreplace_triggered_by = [terraform_data.later]\n}\n"


def both_ways(workspace: Workspace, prepare: Callable[[], object], *flags: str, status: int) -> Iterator[Run]:
    """Applies with a saved plan, and without one."""
    prepare()
    workspace.plan(*flags)
    yield workspace.apply(status=status)
    prepare()
    yield workspace.run("apply", "-auto-approve", *flags, status=status)


@pytest.mark.parametrize("takes_over", [False, True])
def test_creating_before_destroying_never_costs_the_release(workspace: Workspace, takes_over: bool) -> None:
    def trigger() -> None:
        workspace.variables["round"] += 1

    def taint() -> None:
        workspace.run("taint", "chartplan_release.demo")

    def assert_untouched() -> None:
        assert workspace.get("secrets/db") == old
        assert workspace.revisions() == {"demo": 1}
        resources = json.loads((workspace.folder / "terraform.tfstate").read_text())["resources"]
        (instances,) = (it["instances"] for it in resources if it["type"] == "chartplan_release")
        assert [it.get("deposed") for it in instances] == [None]
        assert not list(notes.glob("chartplan-*"))

    notes = workspace.folder / "notes"
    notes.mkdir()
    workspace.environment["TMPDIR"] = str(notes)
    workspace.environment["PLUGIN_UNIX_SOCKET_DIR"] = tempfile.gettempdir()  # the path of a socket must be short
    workspace.variables["round"] = 1
    workspace.chart("demo", PASSWORD)
    workspace.configure(release("demo", "demo", CREATE_FIRST + f"upgrade_install = {json.dumps(takes_over)}"))
    workspace.run("apply", "-auto-approve")
    old = workspace.get("secrets/db")

    replaced = both_ways(workspace, lambda: None, "-replace=chartplan_release.demo", status=1)
    for refused in chain(replaced, both_ways(workspace, trigger, status=1)):
        assert "can be replaced only with a new name" in refused, refused.text
        assert_untouched()

    # The plan for a tainted release claims no uninstall.
    for tainted in both_ways(workspace, taint, status=0 if takes_over else 1):
        assert ("demo stays installed" if takes_over else "can be replaced only with a new name") in tainted
        assert_untouched()

    workspace.run("destroy", "-auto-approve", "-target=chartplan_release.demo")
    assert workspace.revisions() == {}


@pytest.mark.parametrize("program", ["tofu"])
def test_an_encrypted_plan_is_refused_in_our_words_too(workspace: Workspace) -> None:
    workspace.environment["TF_ENCRYPTION"] = """
        key_provider "pbkdf2" "key" { passphrase = "correct-horse-battery-staple" }
        method "aes_gcm" "cipher" { keys = key_provider.pbkdf2.key }
        plan { method = method.aes_gcm.cipher }
    """
    workspace.chart("demo", SETTINGS)
    workspace.configure(release("demo", "demo", CREATE_FIRST))
    workspace.run("apply", "-auto-approve")
    workspace.plan("-replace=chartplan_release.demo")
    assert "remove it from the state and import it" in workspace.apply(status=1)
    assert workspace.revisions() == {"demo": 1}


def test_a_mended_install_outlives_its_failure_in_a_later_run(workspace: Workspace) -> None:
    def configure(arguments: str, command: str) -> None:
        step = f'depends_on = [chartplan_release.demo]\nprovisioner "local-exec" {{ command = "{command}" }}'
        demo = release("demo", "demo", CREATE_FIRST + arguments)
        workspace.configure(demo + f'resource "terraform_data" "step" {{\n{step}\n}}\n')

    workspace.chart("demo", PASSWORD, WEB)
    configure('structured_values = { app = "not a label" }\nignore_blockers = true', "true")
    assert "was not installed" in workspace.run("apply", "-auto-approve", status=1)
    generated = workspace.secret("db")

    configure("", "false")
    workspace.run("apply", "-auto-approve", status=1)
    workspace.helm("upgrade", "demo", "./demo", "-n", workspace.namespace, "--set", f"password={generated['password']}")
    configure(f'structured_values = {{ password = "{generated["password"]}" }}', "true")
    finished = workspace.converge()
    assert "deposed object" in finished
    assert "will be uninstalled" not in finished
    assert workspace.secret("db") == generated
    workspace.run("destroy", "-auto-approve")
    assert workspace.revisions() == {}


def test_a_new_name_is_installed_before_the_old_one_goes(workspace: Workspace) -> None:
    def configure(name: str, arguments: str = "") -> None:
        workspace.configure(
            release("demo", "demo", CREATE_FIRST + arguments).replace('name  = "demo"', f"name = {name}")
        )

    workspace.chart("demo", SETTINGS)
    configure('"one"')
    workspace.run("apply", "-auto-approve")
    old = workspace.get("configmaps/settings")["metadata"]["uid"]

    configure('"two"')
    assert "ConfigMap" in workspace.run("apply", "-auto-approve", status=1)
    assert workspace.revisions() == {"one": 1}

    configure('"two"', "take_ownership = true")
    workspace.converge()
    assert workspace.revisions() == {"two": 1}
    assert workspace.get("configmaps/settings")["metadata"]["uid"] == old

    workspace.chart("demo", SETTINGS.replace("name: settings", "name: {{ .Release.Name }}"))
    workspace.variables["round"] = 2
    configure('local.later ? "three" : ""')
    workspace.run("apply", "-auto-approve")
    assert workspace.revisions() == {"three": 1}
