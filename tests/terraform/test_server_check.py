"""Blockers, and what else the API server has to say about Helm's writes."""

import json

import pytest
import yaml
from cluster_charts import SETTINGS, WEB, WIDGET, widget_definition
from live_cluster import wait_until
from workspace import PROVIDER, Run, Workspace, release

pytestmark = pytest.mark.parametrize("program", ["terraform"])

ADVICE = "To go ahead anyway, set ignore_blockers = true."
DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
RBAC = "/apis/rbac.authorization.k8s.io/v1"

KEYS = """\
apiVersion: v1
kind: Secret
metadata:
  name: keys
stringData: {{ toJson .Values.keys }}
"""


def is_served(workspace: Workspace) -> bool:
    return workspace.server("GET", f"/apis/{workspace.namespace}.test/v1") is not None


def test_a_lasting_blocker_is_an_error_in_the_plan_or_else_before_helm(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS, WEB)
    workspace.configure(release("demo", "demo"))
    workspace.converge()

    breaking = 'structured_values = { colour = "blue", app = %s }\n'
    workspace.configure(release("demo", "demo", breaking % '"other"'))
    error = Run(1, workspace.plan(status=1).text.partition("Error: ")[2])
    assert "spec.selector" in error
    assert ADVICE in error

    # Only the apply can tell.
    workspace.variables["round"] = 2
    workspace.configure(release("demo", "demo", breaking % 'local.later ? "other" : "web"'))
    assert "is blocked" not in workspace.plan()
    assert "Helm is certain to fail" in workspace.apply(status=1)
    assert workspace.revisions() == {"demo": 1}
    assert workspace.get("configmaps/settings")["data"] == {"colour": "red"}

    workspace.configure(release("demo", "demo", breaking % '"other"' + "ignore_blockers = true"))
    workspace.plan()
    assert ADVICE not in workspace.apply(status=1)
    assert workspace.revisions() == {"demo": 2}


def test_the_server_is_asked_unless_the_provider_or_the_release_says_not(workspace: Workspace) -> None:
    workspace.chart("demo", WEB.replace("        env:", "        lifecycle: {preStop: {}}\n        env:"))
    releases = "".join(
        release(name, "demo", f"server_check = {value}")
        for name, value in {
            "plain": "null",
            "off": '"off"',
            "auto": '"auto"',
            "open": 'local.later ? "off" : "auto"',
        }.items()
    )
    for setting, blocked in (("null", ["plain", "auto"]), ('"off"', ["auto"])):
        workspace.configure(releases, PROVIDER.replace("\n}", f"\n  server_check = {setting}\n}}"))
        planned = workspace.plan(status=1)
        assert [name for name in ("plain", "off", "auto") if "must specify a handler" in planned.about(name)] == blocked
        assert "depends on: server_check" in planned.about("open")
    assert workspace.get("deployments/web", "apis/apps/v1") is None


def test_credentials_that_only_read_can_plan_but_not_apply(workspace: Workspace) -> None:
    server, metadata = workspace.server, {"name": "reader"}
    rules = [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list"]}]
    server("POST", f"{RBAC}/namespaces/{workspace.namespace}/roles", {"metadata": metadata, "rules": rules})
    binding = {"roleRef": {"kind": "Role"} | metadata, "subjects": [{"kind": "User", "name": "guest"}]}
    server("POST", f"{RBAC}/namespaces/{workspace.namespace}/rolebindings", {"metadata": metadata} | binding)
    access = f'host = "{server.url}", cluster_ca_certificate = file("{server.authority}")'
    guest = PROVIDER.replace("config_path = var.kubeconfig", f'{access}, token = "{server.token("guest")}"')
    workspace.chart("demo", SETTINGS)

    workspace.configure(release("demo", "demo", 'server_check = "required"'), guest)
    assert "the server check is required, and cannot be made" in workspace.plan(status=1)

    workspace.configure(release("demo", "demo"), guest)
    planned = workspace.plan()
    assert "The API server did not check" in planned
    assert "is blocked" not in planned
    assert "These credentials may not write it" in workspace.apply(status=1)


def test_a_namespace_must_be_there_by_the_time_of_the_apply(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS)
    workspace.chart("space", 'apiVersion: v1\nkind: Namespace\nmetadata: {name: "{{ .Release.Namespace }}-made"}\n')
    workspace.configure(
        release("space", "space")
        + release("guest", "demo", 'namespace = "${var.namespace}-made"\ndepends_on = [chartplan_release.space]')
        + release("own", "demo", 'namespace = "${var.namespace}-own"\ncreate_namespace = true')
        + release("lost", "demo", 'namespace = "${var.namespace}-lost"')
    )
    planned = workspace.plan()
    assert "does not exist" not in planned.about("own")
    assert "To have Helm create it, set create_namespace = true." in planned.about("lost")
    refused = workspace.apply(status=1).about("lost")
    assert "certain to fail" in refused
    assert "To have Helm create it, set create_namespace = true." in refused
    assert workspace.state().keys() == {"space", "guest", "own"}


def test_the_plan_shows_what_a_replacement_erases_and_what_an_apply_leaves(workspace: Workspace) -> None:
    def configure(colour: str, keys: dict[str, str]) -> None:
        workspace.configure(
            release("forced", "settings", f'force_update = true\nstructured_values = {{ colour = "{colour}" }}')
            + release("keys", "keys", f"structured_values = {{ keys = {json.dumps(keys)} }}")
        )

    workspace.chart("settings", SETTINGS)
    workspace.chart("keys", KEYS)
    configure("red", {"current": "a", "revoked": "b"})
    workspace.converge()
    workspace.server(
        "PATCH", workspace.path("configmaps/settings"), [{"op": "add", "path": "/data/by-hand", "value": "x"}]
    )

    configure("blue", {"current": "a"})
    planned = workspace.plan()
    assert "by-hand" in planned.about("forced")
    assert "will stay in the cluster" in planned.about("keys")
    workspace.apply()
    assert workspace.get("configmaps/settings")["data"] == {"colour": "blue"}
    assert "data.revoked" in workspace.plan(status=0).about("keys")


def test_a_conflict_in_crds_is_shown_and_taken_over(workspace: Workspace) -> None:
    workspace.server("POST", DEFINITIONS, yaml.safe_load(widget_definition(workspace.namespace, "old")))
    workspace.chart("demo", SETTINGS, files={"crds/widget.yaml": widget_definition(workspace.namespace, "new")})
    workspace.configure(release("demo", "demo"))
    assert "Conflicts" in workspace.converge().about("demo")
    (version,) = workspace.server("GET", f"{DEFINITIONS}/widgets.{workspace.namespace}.test")["spec"]["versions"]
    assert version["schema"]["openAPIV3Schema"]["description"] == "new"


def test_an_uninstall_that_helm_cannot_do_leaves_the_release_deployed(workspace: Workspace) -> None:
    workspace.server("POST", DEFINITIONS, yaml.safe_load(widget_definition(workspace.namespace)))
    wait_until(lambda: is_served(workspace))
    workspace.chart("demo", WIDGET)
    workspace.configure(release("demo", "demo"))
    workspace.converge()
    workspace.server(
        "PATCH",
        f"{DEFINITIONS}/widgets.{workspace.namespace}.test",
        [{"op": "add", "path": "/spec/versions/0/served", "value": False}],
    )
    wait_until(lambda: not is_served(workspace))

    assert "demo is blocked" in workspace.plan("-destroy")
    assert "Helm cannot read the release's stored manifest" in workspace.apply(status=1)
    assert workspace.get("secrets/sh.helm.release.v1.demo.v1")["metadata"]["labels"]["status"] == "deployed"
