"""A create that is refused, or follows a failed install, loses neither the release nor its place in the state."""

import json

import pytest
from cluster_charts import PASSWORD, SETTINGS, VOLUME, WEB
from workspace import PROVIDER, Workspace, release

only_terraform = pytest.mark.parametrize("program", ["terraform"])

OWN_SETTINGS = SETTINGS.replace("name: settings", "name: {{ .Release.Name }}")
LATE_CLUSTER = PROVIDER.replace("var.kubeconfig", 'local.later ? var.kubeconfig : ""')
FIRST_THE_NEW = "lifecycle { create_before_destroy = true }\n"
BUILD = """
resource "terraform_data" "build" {
  triggers_replace = var.round
  provisioner "local-exec" { command = "echo ${var.round} > demo/built.txt" }
}
"""


def renamed(resource: str) -> str:
    return resource.replace('name  = "demo"', 'name = "other"')


def instances(workspace: Workspace) -> list[tuple[str, bool]]:
    """The name of each release in the state, and whether it is deposed."""
    resources = json.loads((workspace.folder / "terraform.tfstate").read_text())["resources"]
    releases = (resource for resource in resources if resource["type"] == "chartplan_release")
    return [(it["attributes"]["name"], "deposed" in it) for resource in releases for it in resource["instances"]]


@pytest.fixture
def failed(workspace: Workspace) -> Workspace:
    """The first install has failed, and the configuration is mended."""
    workspace.chart("demo", PASSWORD, WEB)
    workspace.configure(release("demo", "demo", 'structured_values = { app = "not a label" }\nignore_blockers = true'))
    workspace.run("apply", "-auto-approve", status=1)
    workspace.configure(release("demo", "demo"))
    return workspace


@only_terraform
def test_a_failed_install_is_uninstalled_for_a_new_name(failed: Workspace) -> None:
    failed.configure(renamed(release("demo", "demo")))
    failed.converge()
    assert failed.revisions() == {"other": 1}


@pytest.mark.parametrize("cause", ["edited chart", "blocker"])
def test_a_failed_install_stays_in_the_state_if_its_retry_is_refused(failed: Workspace, cause: str) -> None:
    if cause == "edited chart":
        failed.plan()
        failed.chart("demo", PASSWORD, WEB, SETTINGS)
        assert "the chart has changed" in failed.apply(status=1)
    else:
        failed.server("POST", failed.path("configmaps"), {"metadata": {"name": "settings"}})
        failed.chart("demo", PASSWORD, WEB, SETTINGS)
        assert "settings" in failed.run("apply", "-auto-approve", status=1)
    assert instances(failed) == [("demo", False)]
    failed.run("destroy", "-auto-approve")
    assert failed.revisions() == {}


@only_terraform
def test_a_failed_install_that_helm_has_mended_is_still_ours(failed: Workspace) -> None:
    failed.helm("upgrade", "demo", "./demo", "-n", failed.namespace, "--reset-values")
    password = failed.secret("db")["password"]
    failed.converge()
    assert failed.secret("db")["password"] == password
    failed.run("destroy", "-auto-approve")
    assert failed.revisions() == {}


@pytest.mark.parametrize("how", ["rename", "replace", "unknown cluster"])
def test_an_edited_chart_deposes_nothing(workspace: Workspace, how: str) -> None:
    resource = release("demo", "demo", FIRST_THE_NEW)
    workspace.chart("demo", OWN_SETTINGS)
    workspace.configure(resource)
    workspace.run("apply", "-auto-approve")
    workspace.variables["round"] = 2
    provider = LATE_CLUSTER if how == "unknown cluster" else PROVIDER
    workspace.configure(resource if how == "replace" else renamed(resource), provider)
    workspace.plan("-replace=chartplan_release.demo")
    workspace.chart("demo", OWN_SETTINGS, WEB)
    workspace.apply(status=1)
    assert instances(workspace) == [("demo", False)]
    assert workspace.revisions() == {"demo": 1}


@only_terraform
def test_a_chart_that_the_same_apply_edits(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS)
    workspace.configure(BUILD + release("demo", "demo", "lifecycle { replace_triggered_by = [terraform_data.build] }"))
    assert "the chart has changed since the plan" in workspace.run("apply", "-auto-approve", status=1)
    workspace.run("apply", "-auto-approve")
    old = workspace.get("configmaps/settings")["metadata"]["uid"]

    # The edit comes after the uninstall, so the reviewed chart is installed.
    workspace.variables["round"] = 2
    workspace.run("apply", "-auto-approve")
    assert workspace.get("configmaps/settings")["metadata"]["uid"] != old


@only_terraform
@pytest.mark.parametrize("how", ["helm", "edit"])
def test_a_takeover_does_not_overwrite_a_hotfix(workspace: Workspace, how: str) -> None:
    workspace.chart("demo", SETTINGS)
    workspace.helm("install", "demo", "./demo", "-n", workspace.namespace)
    workspace.configure(release("demo", "demo", "upgrade_install = true"))
    workspace.plan()
    if how == "helm":
        workspace.helm("upgrade", "demo", "./demo", "-n", workspace.namespace, "--set", "colour=hotfix")
    else:
        edit = {"op": "add", "path": "/data/colour", "value": "hotfix"}
        workspace.server("PATCH", workspace.path("configmaps/settings"), [edit])
    assert "plan again" in workspace.apply(status=1)
    assert workspace.get("configmaps/settings")["data"]["colour"] == "hotfix"
    workspace.converge()
    assert workspace.get("configmaps/settings")["data"]["colour"] == "red"


@only_terraform
def test_a_tainted_release_with_a_newer_revision_stays(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS)
    workspace.configure(release("demo", "demo"))
    workspace.run("apply", "-auto-approve")
    workspace.run("taint", "chartplan_release.demo")
    workspace.plan()
    workspace.helm("upgrade", "demo", "./demo", "-n", workspace.namespace, "--set", "colour=hotfix")
    assert "at revision 1 when the plan was made" in workspace.apply(status=1)
    workspace.converge()
    assert workspace.revisions() == {"demo": 1}


@only_terraform
def test_fail_on_judges_an_uninstall_from_a_cluster_that_was_not_known(workspace: Workspace) -> None:
    resource = release("demo", "demo", 'fail_on = ["volume_deleted"]')
    workspace.chart("demo", VOLUME.replace("name: data", "name: {{ .Release.Name }}"))
    workspace.configure(resource, LATE_CLUSTER)
    workspace.run("apply", "-auto-approve")

    workspace.variables["round"] = 2
    workspace.configure(renamed(resource), LATE_CLUSTER)
    assert "demo will be uninstalled" in workspace.plan()
    assert "volume_deleted" in workspace.apply(status=1)
    assert workspace.revisions() == {"demo": 1}

    workspace.variables["round"] = 3
    workspace.configure(renamed(resource).replace('"volume_deleted"', ""), LATE_CLUSTER)
    workspace.run("apply", "-auto-approve")
    assert workspace.revisions() == {"other": 1}


@only_terraform
def test_a_rollback_does_not_give_a_release_back_to_an_earlier_resource(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS)
    workspace.helm("install", "demo", "./demo", "-n", workspace.namespace)
    for colour in ("red", "blue"):
        workspace.configure(release("demo", "demo", f'upgrade_install = true\nvalues = ["colour: {colour}"]'))
        workspace.run("apply", "-auto-approve")
    workspace.program("state", "rm", "chartplan_release.demo")
    workspace.run("apply", "-auto-approve")
    workspace.helm("rollback", "demo", "1", "-n", workspace.namespace)
    workspace.run("destroy", "-auto-approve")
    assert workspace.revisions() == {}


def test_a_rename_that_comes_first_heeds_the_new_fail_on(workspace: Workspace) -> None:
    workspace.chart("demo", VOLUME.replace("name: data", "name: {{ .Release.Name }}"))
    workspace.configure(release("demo", "demo", FIRST_THE_NEW + 'fail_on = ["volume_deleted"]'))
    workspace.run("apply", "-auto-approve")
    workspace.configure(renamed(release("demo", "demo", FIRST_THE_NEW + "fail_on = []")))
    workspace.converge()
    assert workspace.revisions() == {"other": 1}


def test_a_destroy_is_not_stopped_by_an_upgrade_that_cannot_be_planned(workspace: Workspace) -> None:
    workspace.chart("demo", WEB)
    workspace.configure(release("demo", "demo"))
    workspace.run("apply", "-auto-approve")
    workspace.configure(release("demo", "demo", 'structured_values = { app = "another" }'))
    workspace.plan(status=1)
    assert "will be uninstalled" in workspace.plan("-destroy")
    workspace.run("destroy", "-auto-approve")
    assert workspace.revisions() == {}


@only_terraform
def test_an_apply_leaves_no_note_behind(workspace: Workspace) -> None:
    temporary = workspace.folder / "temporary"
    temporary.mkdir()
    workspace.chart("demo", SETTINGS)
    workspace.configure(release("demo", "demo"), LATE_CLUSTER)
    workspace.run("validate")  # which writes the variables
    for flags in ([], ["-replace=chartplan_release.demo"]):
        workspace.program("apply", "-auto-approve", *flags, environment={"TMPDIR": str(temporary)})
        assert list(temporary.glob("chartplan*")) == []
