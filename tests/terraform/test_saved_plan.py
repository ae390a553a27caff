"""What a saved plan holds, and what its apply is held to.

`changes` lists images first, and cuts a value to 100 characters around its difference. For a first install it has what
the chart makes in any cluster. plan_directory gets CLUSTER/NAMESPACE.NAME.json and .md, with .uninstall before the
extension for an uninstall. fail_on also judges an uninstall, and the final plan of a release whose inputs were unknown.
An apply is refused too if someone has undone drift that `changes` listed.
"""

import json
from typing import Any

import pytest
from chart_servers import FileServer
from cluster_charts import PASSWORD, SETTINGS, VOLUME, WEB, job
from workspace import PROVIDER, Run, Workspace, assert_hidden, release

APPS = "apis/apps/v1"
TAGGED = 'variable "tag" { default = "1.0" }' + release("web", "web", "structured_values = { tag = var.tag }")


def planned(workspace: Workspace, name: str) -> Any:
    """A release in the saved plan, as a policy reads it."""
    changes = json.loads(workspace.run("show", "-json", "saved.tfplan").text)["resource_changes"]
    return next(each["change"] for each in changes if each["address"] == f"chartplan_release.{name}")


def scale(workspace: Workspace, replicas: int) -> None:
    edit = {"op": "add", "path": "/spec/replicas", "value": replicas}
    workspace.server("PATCH", workspace.path("deployments/web", APPS), [edit])


def with_settings(settings: str) -> str:
    return PROVIDER.replace("\n}", f"\n  {settings}\n}}")


def test_an_upgrade_is_in_the_saved_plan_by_object_and_field(workspace: Workspace) -> None:
    web = f"Deployment {workspace.namespace}/web"
    workspace.chart("web", WEB, SETTINGS, PASSWORD, VOLUME)
    workspace.configure(TAGGED)
    workspace.converge()
    workspace.run("plan", "-refresh-only", "-detailed-exitcode")

    workspace.variables["tag"] = "1.1"
    workspace.plan()
    shown = workspace.run("show", "saved.tfplan")
    assert "web:1.0 -> web:1.1" in shown
    assert len(shown.text.partition("updated in-place\n")[2].partition("\n\nPlan:")[0].splitlines()) < 30
    after = planned(workspace, "web")["after"]
    assert after["changes"]["objects"] == {
        web: {
            "action": "update",
            "fields": {"spec.template.spec.containers[name=web].image": "web:1.0 -> web:1.1"},
            "drift": None,
        }
    }
    assert after["changes"]["risks"].keys() == {"restart"}
    assert after["chart_digest"] == workspace.state()["web"]["chart_digest"]
    assert (after["metadata"]["revision"], after["version"]) == (2, "1.0.0")
    workspace.apply()
    workspace.run("plan", "-refresh-only", "-detailed-exitcode")

    scale(workspace, 5)
    old = workspace.secret("db")["password"]
    values = 'structured_values = { stateless = true, tag = "1.1" }\nsensitive_values = ["password: correct-horse"]'
    workspace.configure('variable "tag" {}' + release("web", "web", values))
    workspace.plan()
    changes = planned(workspace, "web")["after"]["changes"]
    assert changes["objects"][web]["drift"] == {"spec.replicas": "2 -> 5"}
    assert changes["objects"][f"PersistentVolumeClaim {workspace.namespace}/data"]["action"] == "delete"
    assert {"volume_deleted", "drift_overwritten"} <= changes["risks"].keys()
    for secret in (old, "correct-horse"):
        assert_hidden(secret, json.dumps(changes) + workspace.run("show", "saved.tfplan").text)
    workspace.apply()
    assert workspace.secret("db") == {"password": "correct-horse"}

    workspace.run("apply", "-auto-approve")
    assert workspace.state()["web"]["changes"] is None


@pytest.mark.parametrize("program", ["terraform"])
def test_objects_that_only_get_a_new_version_label_take_one_line(workspace: Workspace) -> None:
    def labelled(template: str) -> str:
        return template.replace(
            "\nmetadata:\n", "\nmetadata:\n  labels: {app.kubernetes.io/version: v{{ .Values.tag }}}\n"
        )

    workspace.chart("web", *map(labelled, (WEB, SETTINGS, PASSWORD, VOLUME)))
    workspace.configure(TAGGED)
    workspace.run("apply", "-auto-approve")
    workspace.server(
        "PATCH", workspace.path("configmaps/settings"), [{"op": "add", "path": "/data/colour", "value": "x"}]
    )
    workspace.variables["tag"] = "1.1"
    workspace.plan()
    changes, namespace = planned(workspace, "web")["after"]["changes"], workspace.namespace
    assert changes["objects"].keys() == {f"Deployment {namespace}/web", f"ConfigMap {namespace}/settings"}
    assert changes["relabelled"] == {
        "app.kubernetes.io/version: v1.0 -> v1.1": f"Secret {namespace}/db, PersistentVolumeClaim {namespace}/data"
    }
    workspace.apply()


def test_an_edited_chart_and_a_hotfix_are_refused(workspace: Workspace) -> None:
    workspace.chart("web", WEB, SETTINGS)
    workspace.configure(TAGGED)
    workspace.converge()
    workspace.variables["tag"] = "1.1"

    workspace.plan()
    (workspace.folder / "web/templates/1.yaml").write_text("")
    assert "the chart has changed since the plan was made" in workspace.apply(status=1)
    (workspace.folder / "web/templates/1.yaml").write_text(SETTINGS)

    workspace.plan()
    scale(workspace, 5)
    assert "has been changed outside Helm, in spec.replicas" in workspace.apply(status=1)

    workspace.plan()
    scale(workspace, 6)
    assert "has been changed outside Helm, in spec.replicas" in workspace.apply(status=1)
    assert workspace.revisions() == {"web": 1}
    assert workspace.get("configmaps/settings")

    # What the apply leaves in place does not stop it.
    workspace.plan()
    note = {"op": "add", "path": "/metadata/annotations/note", "value": "by hand"}
    workspace.server("PATCH", workspace.path("deployments/web", APPS), [note])
    workspace.apply()
    assert workspace.get("deployments/web", APPS)["spec"]["replicas"] == 2


def test_a_plan_without_a_refresh_is_not_held_to_an_earlier_one(workspace: Workspace) -> None:
    workspace.chart("web", SETTINGS)
    workspace.configure(release("web", "web"))
    workspace.converge()
    workspace.apply()  # which stores the refresh
    workspace.chart("web", SETTINGS.replace("red", "blue"))
    edit = {"op": "add", "path": "/data/colour", "value": "green"}
    workspace.server("PATCH", workspace.path("configmaps/settings"), [edit])
    workspace.plan("-refresh=false")
    assert "apply it with that flag too" in workspace.apply(status=1)
    workspace.plan("-refresh=false")
    workspace.run("apply", "-refresh=false", "saved.tfplan")
    assert workspace.get("configmaps/settings")["data"] == {"colour": "blue"}


@pytest.mark.parametrize("program", ["terraform"])
def test_what_comes_and_goes_by_itself_does_not_stop_the_apply(workspace: Workspace) -> None:
    expiring = json.dumps(job(ttlSecondsAfterFinished=60))
    workspace.chart("web", WEB, expiring, expiring.replace('"task"', '"task-{{ .Values.tag }}"'))
    workspace.chart("rendered", SETTINGS)
    script = workspace.folder / "script.sed"
    script.write_text("s/red/pink/")
    workspace.configure(
        TAGGED + release("rendered", "rendered", 'postrender = { binary_path = "sed", args = ["-f", "script.sed"] }')
    )
    workspace.converge()

    workspace.variables["tag"] = "1.1"
    script.write_text("s/red/blue/")
    workspace.plan()
    script.write_text("s/red/green/")
    for name in ("task", "task-1.0"):
        workspace.server("DELETE", workspace.path(f"jobs/{name}?propagationPolicy=Background", "apis/batch/v1"))
    workspace.apply()
    assert workspace.revisions() == {"web": 2, "rendered": 2}
    assert workspace.get("configmaps/settings")["data"] == {"colour": "green"}


def test_a_sensitive_entry_of_set_hides_no_other_change(workspace: Workspace) -> None:
    def configure(entries: dict[str, str]) -> None:
        listed = (f"{{ name = {json.dumps(name)}, value = {value} }}" for name, value in entries.items())
        workspace.configure(release("web", "web", f"set = [{', '.join(listed)}]"))

    def secrets(word: str) -> dict[str, str]:
        """Only Terraform knows them for secrets. One lands in a Secret, and one nowhere."""
        return {name: f'sensitive("{word}-{name}")' for name in ("plain", "unused")}

    listed = SETTINGS + "  zones: {{ toJson .Values.zones | quote }}\n  notes: {{ toJson .Values.notes | quote }}\n"
    workspace.chart("web", WEB, listed, PASSWORD.replace(".Values.password", ".Values.plain"))
    configure({"tag": '"1.0"', "zones[0].id": '"east"', "colour": '"blue"', **secrets("correct-horse")})
    printed = workspace.converge().text

    entries = {"tag": '"1.1"', "zones[0].id": '"west"', r"notes.a\.b": '"hello"', **secrets("battery-staple")}
    configure(entries)
    printed += workspace.plan().text
    assert planned(workspace, "web")["after"]["changes"]["set"] == {
        "tag": "1.0 -> 1.1",
        "zones[0].id": "east -> west",
        r"notes.a\.b": "(none) -> hello",
        "colour": "blue -> (none)",
        "plain": "(sensitive) -> (sensitive)",
        "unused": "(sensitive) -> (sensitive)",
    }
    shown = workspace.run("show", "saved.tfplan")
    assert '"tag" = "1.0 -> 1.1"' in shown
    printed += shown.text + workspace.apply().text + workspace.run("show").text
    assert "correct-horse" not in printed
    assert "battery-staple" not in printed

    configure({**entries, "typo": '"1"'})
    assert '"typo" = "(none) -> ' in workspace.converge()
    assert workspace.revisions() == {"web": 2}


@pytest.mark.parametrize("program", ["terraform"])
def test_the_other_entries_of_set_show_on_an_install_and_beside_unknowns(workspace: Workspace) -> None:
    def plan(colour: str, arguments: str = "", provider: str = PROVIDER) -> Run:
        entries = {"colour": f'"{colour}"', "plain": f'sensitive("correct-horse-{colour}")'}
        listed = ", ".join(f'{{ name = "{name}", value = {value} }}' for name, value in entries.items())
        workspace.variables["round"] = len(colour)
        workspace.configure(release("web", "web", f"set = [{listed}]\n{arguments}"), provider)
        run = workspace.plan()
        assert "correct-horse" not in run
        return run

    insistent = SETTINGS.replace('default "red"', 'required "a colour is required"')
    workspace.chart("web", insistent, PASSWORD.replace(".Values.password", ".Values.plain"))
    assert "colour: (none) -> blue" in plan("blue", "structured_values = { other = local.later }")
    assert "blue" not in plan("blue", 'sensitive_paths = ["colour"]')
    plan("blue")
    entries = planned(workspace, "web")["after"]["changes"]["set"]
    assert entries == {"colour": "(none) -> blue", "plain": "(none) -> (sensitive)"}
    workspace.apply()

    unknown_cluster = PROVIDER.replace("var.kubeconfig", 'local.later ? var.kubeconfig : ""')
    assert "colour: blue -> green" in plan("green", provider=unknown_cluster)
    assert "colour: blue -> green" in plan("green", "structured_values = { other = local.later }")
    assert "colour: changed" in plan("green", 'version = local.later ? "1.0.0" : ""')


def test_a_chart_that_is_published_after_the_review_is_not_installed(
    workspace: Workspace, repository: FileServer
) -> None:
    def publish(version: str, *templates: str) -> None:
        workspace.chart(f"{version}/live", *templates, files={"Chart.yaml": f"{{name: live, version: {version}}}"})
        workspace.helm("package", f"{version}/live", "--destination", repository.folder)
        workspace.helm("repo", "index", repository.folder)

    source = f'repository = "{repository.url}"\nrepository_ca_file = "{repository.certificate.path}"'
    live = release("live", "live", source).replace('"./live"', '"live"')
    workspace.configure(live)
    publish("1.0.0", WEB, SETTINGS)
    workspace.plan()
    publish("1.0.1", WEB)
    workspace.apply()
    assert workspace.state()["live"]["metadata"]["version"] == "1.0.0"

    publish("1.1.0", WEB, SETTINGS.replace("red", "blue"))
    workspace.plan()
    assert planned(workspace, "live")["after"]["version"] == "1.1.0"
    publish("1.2.0", WEB)
    workspace.apply()
    assert workspace.get("configmaps/settings")["data"] == {"colour": "blue"}
    assert workspace.state()["live"]["metadata"]["version"] == "1.1.0"

    workspace.plan("-replace=chartplan_release.live")
    publish("1.3.0", SETTINGS)
    workspace.apply()
    assert workspace.state()["live"]["metadata"]["version"] == "1.2.0"

    workspace.configure(live.replace("wait  =", 'version = "^1.0"\nwait ='))
    workspace.plan()
    publish("1.4.0", WEB)
    workspace.apply()
    assert workspace.state()["live"]["metadata"]["version"] == "1.3.0"

    workspace.configure(live.replace('name  = "live"', 'name = "renamed"'))
    workspace.plan()
    publish("1.5.0", SETTINGS)
    workspace.apply()
    assert workspace.state()["renamed"]["metadata"]["version"] == "1.4.0"


def test_a_first_install_of_a_chart_that_was_edited_is_refused(workspace: Workspace) -> None:
    workspace.chart("web", WEB)
    workspace.configure(TAGGED)
    workspace.plan()
    workspace.chart("web", WEB, SETTINGS)
    assert "the chart has changed since the plan was made" in workspace.apply(status=1)
    assert workspace.revisions() == {}


@pytest.mark.parametrize("program", ["terraform"])
def test_plans_are_written_for_review_bots_unknown_inputs_included(workspace: Workspace) -> None:
    workspace.chart("web", WEB, PASSWORD)
    workspace.configure(
        release("open", "web", 'structured_values = { tag = local.later ? "2" : "", password = "correct-horse" }')
        + release("waiting", "web", 'version = local.later ? "1.0.0" : ""'),
        with_settings('plan_directory = "plans"'),
    )
    workspace.plan()
    (folder,) = (workspace.folder / "plans").iterdir()
    files = {path.name.removeprefix(f"{workspace.namespace}."): path.read_text() for path in folder.iterdir()}
    assert files.keys() == {"open.json", "open.md", "waiting.md"}
    assert json.loads(files["open.json"])["changes"][1]["unknown"] == ["/spec/template/spec/containers/0/image"]
    assert "known after apply" in files["open.md"]
    assert "cannot be planned until this is known: version" in files["waiting.md"]
    assert_hidden("correct-horse", "".join(files.values()))


@pytest.mark.parametrize("program", ["terraform"])
def test_chosen_risks_are_errors(workspace: Workspace) -> None:
    guarded = with_settings('fail_on = ["volume_deleted"]')
    workspace.chart("web", VOLUME, SETTINGS)
    workspace.configure(release("web", "web"), guarded)
    workspace.converge()
    assert "volume_deleted" in workspace.plan("-destroy", status=1)

    stateless = "structured_values = { stateless = true }\n"
    workspace.configure(release("web", "web", stateless), guarded)
    assert "Its plan has what fail_on names: volume_deleted" in workspace.plan(status=1)
    workspace.configure(release("web", "web", stateless + 'fail_on = ["volume_delete"]'), guarded)
    assert "volume_delete" in workspace.plan(status=1)
    workspace.configure(release("web", "web", stateless + "fail_on = []"), guarded)
    workspace.plan()
