"""A release that Terraform replaces under the same name, at an address that has nothing of that name."""

import json
from typing import Any

import pytest
from cluster_charts import SETTINGS
from workspace import Workspace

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
    assert "To replace the release, use -replace" in apps.plan(status=1)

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


def test_creating_before_destroying_is_refused_in_our_words(apps: Workspace) -> None:
    configure(apps, 'values = ["class: slow"]\nlifecycle { create_before_destroy = true }')
    apps.plan(f"-replace={ADDRESS}")
    assert "can be replaced only with a new name" in apps.apply(status=1)
    assert "can be replaced only with a new name" in apps.run("apply", "-auto-approve", "-replace", ADDRESS, status=1)
    assert apps.revisions() == {"shop": 1, "this": 1}
