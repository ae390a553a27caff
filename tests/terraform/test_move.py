"""Moving releases that hashicorp/helm really installed."""

import json

import pytest
from chart_servers import FileServer
from cluster_charts import LOOKED_UP_PASSWORD, PASSWORD, SETTINGS, WEB, WEBHOOK, WIDGET, database, widget_definition
from workspace import HELM_PROVIDER, Workspace, assert_hidden, release

MOVED = "moved {\n from = helm_release.demo\n to = chartplan_release.demo\n}\n"


def install_with_helm_release(workspace: Workspace, resource: str) -> None:
    workspace.configure(resource.replace("chartplan_release", "helm_release"), HELM_PROVIDER)
    workspace.run("apply", "-auto-approve")


def test_moving_from_helm_release_is_a_rename(workspace: Workspace) -> None:
    def generated() -> list[dict[str, str]]:
        return [workspace.secret(name) for name in ("db", "admin", "tls")]

    notes = {"templates/NOTES.txt": "Welcome.\nEnjoy."}
    workspace.chart("demo", PASSWORD, LOOKED_UP_PASSWORD, WEBHOOK, SETTINGS, WEB, json.dumps(database()), files=notes)
    demo = release(
        "demo",
        "demo",
        """
        values        = ["tag: '3'"]
        set           = [{ name = "colour", value = "blue" }, { name = "app", value = "shop", type = "string" }]
        set_list      = [{ name = "unused", value = ["a", "b"] }]
        set_sensitive = [{ name = "hidden", value = "correct-horse" }]
        postrender    = { binary_path = "" }
        """,
    )
    install_with_helm_release(workspace, demo)
    first = generated()

    workspace.configure(demo + MOVED)
    moved = workspace.converge()
    assert "has moved to chartplan_release.demo" in moved, moved.text
    assert "0 to add, 0 to change, 0 to destroy" in moved
    assert "operations have no time limit" in moved
    assert "Warning: Release" not in moved
    assert_hidden("correct-horse", moved.text)
    assert workspace.revisions() == {"demo": 1}

    workspace.configure(demo.replace("blue", "green"))
    changed = workspace.converge()
    assert "blue -> green" in changed.about("demo")
    assert "StatefulSet" not in changed
    assert "notes = (known after apply)" in changed
    assert workspace.state()["demo"]["metadata"]["notes"] == "Welcome.\nEnjoy."
    assert generated() == first
    assert_hidden(first[0]["password"], changed.text)


def test_what_helm_4_renders_differently_waits_for_the_first_change(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS + "  helm: {{ substr 0 2 .Capabilities.HelmVersion.Version }}\n")
    demo = release(
        "demo", "demo", 'set = [{ name = "colour", value = "blue" }, { name = "pin", value = sensitive(1) }]'
    )
    install_with_helm_release(workspace, demo)

    workspace.configure(demo + MOVED)
    assert f"renders as Helm 4, and so also changes ConfigMap {workspace.namespace}/settings" in workspace.converge()
    assert workspace.revisions() == {"demo": 1}

    workspace.configure(demo.replace("blue", "green"))
    workspace.converge()
    assert workspace.get("configmaps/settings")["data"] == {"colour": "green", "helm": "v4"}


@pytest.mark.parametrize("program", ["terraform"])
def test_the_move_says_what_will_differ(workspace: Workspace, repository: FileServer) -> None:
    def publish(version: str) -> None:
        workspace.helm("package", "demo", "--version", version, "--destination", repository.folder)
        workspace.helm("repo", "index", repository.folder)

    workspace.chart("demo", SETTINGS, WIDGET, files={"crds/widget.yaml": widget_definition(workspace.namespace)})
    publish("1.0.0")
    arguments = f"""
        repository         = "{repository.url}"
        repository_ca_file = "{repository.certificate.path}"
        upgrade_install    = true
        values             = ["a: 1\\n---\\nb: 2"]
        set                = [{{ name = "x.y", value = "z", type = "literal" }}]
    """
    demo = release("demo", "demo", arguments).replace('"./demo"', '"demo"').replace("wait  = false", "")
    install_with_helm_release(workspace, demo)
    publish("1.1.0")

    workspace.configure(demo + MOVED)
    differences = workspace.plan()
    assert "wait also waits for custom resources" in differences
    assert 'set has x.y with type = "literal"' in differences
    assert "has several YAML documents" in differences
    assert "the newest chart is planned, which is 1.1.0" in differences


@pytest.mark.parametrize("program", ["terraform"])
def test_a_move_to_a_cluster_without_the_release_is_refused(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS)
    install_with_helm_release(workspace, release("demo", "demo"))
    workspace.configure(release("demo", "demo") + MOVED)
    workspace.environment["KUBE_CONFIG_PATHS"] = str(workspace.folder / "another")
    assert "KUBE_CONFIG_PATHS is set" in workspace.plan(status=None)

    workspace.helm("uninstall", "demo", "-n", workspace.namespace)
    assert "has no such release. Is that the same cluster? KUBE_CONFIG_PATHS" in workspace.plan(status=1)


@pytest.mark.parametrize("program", ["terraform"])
def test_repositories_are_found_as_helm_release_finds_them(workspace: Workspace, repository: FileServer) -> None:
    workspace.chart("demo", SETTINGS)
    workspace.helm("package", "demo", "--destination", repository.folder)
    workspace.helm("repo", "index", repository.folder)
    entry = {"name": "shop", "url": repository.url, "caFile": str(repository.certificate.path)}
    (workspace.folder / "repositories.yaml").write_text(json.dumps({"repositories": [entry]}))
    workspace.environment["HELM_REPOSITORY_CONFIG_PATH"] = str(workspace.folder / "repositories.yaml")
    for chart in ("demo", "shop/demo"):
        workspace.configure(release("demo", "demo", 'repository = "shop"').replace("./demo", chart))
        assert "demo will be installed" in workspace.plan()


@pytest.mark.parametrize("program", ["terraform"])
def test_the_legacy_wait_takes_no_notice_of_custom_resources(workspace: Workspace) -> None:
    unready = WIDGET + 'status: {conditions: [{type: Ready, status: "False"}]}\n'
    workspace.chart("demo", unready, files={"crds/widget.yaml": widget_definition(workspace.namespace)})
    waiting = release("demo", "demo", 'timeout = 3\nwait_strategy = "%s"').replace("wait  = false", "")
    workspace.configure(waiting % "watcher")
    assert "was not installed" in workspace.run("apply", "-auto-approve", status=1)
    workspace.configure(waiting % "legacy")
    workspace.converge()
