"""The three-way diff against objects that a real server has defaulted, and that people and controllers have edited."""

from typing import Any

import pytest
from cluster_charts import HOOK, PASSWORD, SETTINGS, WEB, WEBHOOK, WIDGET, widget_definition
from live_cluster import Release, actions_of, change_of, codes_of, one_helm

DEPLOYMENT = "apps/v1/deployments/web"
CONTAINER = "/spec/template/spec/containers/0"


def drift_of(change: Any) -> dict[str, bool]:
    """Whether the apply reverts it, by field."""
    return {drift["pointer"]: drift["reverted"] for drift in change["drift"]}


def test_what_the_server_normalizes_is_no_drift_even_after_plain_helm(release: Release) -> None:
    role = """\
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: {{ .Release.Namespace }}, namespace: ignored}
rules: []
"""
    release.write_chart({"templates/web.yaml": WEB, "templates/db.yaml": PASSWORD, "templates/role.yaml": role})
    release.helm("install", "demo", "./demo")
    plan = release.plan()
    assert not plan["has_changes"]
    assert [(each["live"], each["drift"]) for each in plan["changes"]] == [("present", [])] * 3


def test_edits_and_deletions_show_apart_from_intended_change_and_are_repaired(release: Release) -> None:
    release.install({"templates/web.yaml": WEB, "templates/settings.yaml": SETTINGS, "templates/db.yaml": PASSWORD})
    password = release.secret("db")
    release.edit(DEPLOYMENT, "/spec/replicas", 5)
    release.edit("secrets/db", "/stringData", {"password": "set-by-hand"})
    release.server("DELETE", release.path("configmaps/settings"))

    plan = release.plan("--set=tag=2")
    web = change_of(plan, "Deployment", "web")
    assert [field["pointer"] for field in web["fields"]] == [f"{CONTAINER}/image"]
    assert drift_of(web) == {"/spec/replicas": True}
    assert [each["manager"] for each in web["conflicts"]] == (["by-hand"] if release.helm_major == 4 else [])
    assert drift_of(change_of(plan, "Secret", "db")) == {"/data/password": True}
    assert "set-by-hand" not in str(plan)
    assert "c2V0LWJ5LWhhbmQ" not in str(plan)
    assert change_of(plan, "ConfigMap", "settings")["live"] == "absent"

    release.apply("--plan", release.save_plan())
    assert release.get(DEPLOYMENT)["spec"]["replicas"] == 2
    assert release.get("configmaps/settings")
    assert release.secret("db") == password
    release.assert_settled()


def test_the_plan_says_truly_whether_an_added_env_entry_is_removed(release: Release) -> None:
    release.install({"templates/web.yaml": WEB})
    release.edit(DEPLOYMENT, f"{CONTAINER}/env/-", {"name": "DEBUG", "value": "1"})
    (is_reverted,) = drift_of(change_of(release.plan(), "Deployment", "web")).values()
    release.apply("--force-render")
    names = [entry["name"] for entry in release.get(DEPLOYMENT)["spec"]["template"]["spec"]["containers"][0]["env"]]
    assert is_reverted == ("DEBUG" not in names)
    release.assert_settled()


WHOLE_VALUES = """\
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: web}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web}
spec: {podSelector: {matchLabels: {app: web}}, ingress: [{ports: [{port: 80}]}]}
"""


def test_the_plan_says_truly_whether_a_key_added_to_a_whole_value_is_removed(release: Release) -> None:
    release.install({"templates/whole.yaml": WHOLE_VALUES, "templates/settings.yaml": SETTINGS})
    earlier = release.save_plan("--set=colour=blue")
    edits = {
        "Service": ("services/web", "/spec/selector/track", "by-hand"),
        "Role": ("rbac.authorization.k8s.io/v1/roles/web", "/rules/0/resourceNames", ["by-hand"]),
        "NetworkPolicy": ("networking.k8s.io/v1/networkpolicies/web", "/spec/podSelector/matchLabels/type", "by-hand"),
    }
    for edit in edits.values():
        release.edit(*edit)
    assert "edited in the cluster" in release.apply("--set=colour=blue", "--plan", earlier, status=1).stderr

    plan = release.plan("--set=colour=blue")
    release.apply("--set=colour=blue")
    for kind, (name, pointer, value) in edits.items():
        is_removed = repr(value) not in repr({**release.get(name), "metadata": None})
        assert drift_of(change_of(plan, kind, "web")) == {pointer: is_removed}
    release.assert_settled("--set=colour=blue")


@pytest.mark.parametrize(
    ("pointer", "value"),
    [
        ("/spec/template/spec/volumes", [{"name": "data", "hostPath": {"path": "/"}}]),
        (f"{CONTAINER}/env", [{"name": "MODE", "valueFrom": {"secretKeyRef": {"name": "a", "key": "b"}}}]),
    ],
    ids=["volume", "env"],
)
def test_the_plan_says_truly_whether_a_swapped_alternative_fails_the_apply(
    release: Release, pointer: str, value: object
) -> None:
    release.install({"templates/web.yaml": WEB + "      volumes: [{name: data, emptyDir: {}}]\n"})
    release.edit(DEPLOYMENT, pointer, value)
    plan = release.plan()
    assert [drift["edit"] for drift in change_of(plan, "Deployment", "web")["drift"]] == ["remove", "add"]
    release.apply(status=1 if "clashing_field" in codes_of(plan["warnings"]) else 0)


def test_an_edited_custom_resource_is_drift_and_the_plan_says_truly_whether_it_is_repaired(release: Release) -> None:
    files = {"crds/widget.yaml": widget_definition(release.namespace), "templates/widget.yaml": WIDGET}
    release.write_chart(files)
    assert "kind_not_served" not in codes_of(release.plan()["warnings"])
    release.apply("--plan", release.save_plan())
    release.assert_settled()

    widget = f"{release.namespace}.test/v1/widgets/one"
    release.edit(widget, "/spec/size", 9)
    drift = drift_of(change_of(release.plan(), "Widget", "one"))
    release.apply("--force-render")
    assert drift == {"/spec/size": release.get(widget)["spec"]["size"] == 1}

    release.write_chart({"crds/widget.yaml": widget_definition(release.namespace, "second")})
    plan = release.plan()
    assert [(crd["action"], crd["applied"]) for crd in plan["crds"]] == [("update", False)]
    assert "crds_not_applied" in codes_of(plan["warnings"])


@one_helm
def test_a_custom_resource_with_no_definition_is_planned_with_a_warning(release: Release) -> None:
    release.write_chart({"templates/widget.yaml": WIDGET})
    plan = release.plan()
    assert actions_of(plan) == {"Widget/one": "create"}
    assert "kind_not_served" in codes_of(plan["warnings"])


@one_helm
def test_fields_that_the_chart_leaves_to_others_or_that_are_ignored_are_no_change(release: Release) -> None:
    release.install({"templates/web.yaml": WEB, "templates/webhook.yaml": WEBHOOK}, "--set=injected=true")
    flags = ["--set=injected=true,autoscaled=true"]
    release.apply(*flags)
    release.edit(DEPLOYMENT, "/spec/replicas", 7)
    release.server(
        "PATCH",
        f"/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/{release.namespace}",
        [{"op": "add", "path": "/webhooks/0/clientConfig/caBundle", "value": "aW5qZWN0ZWQ="}],
    )
    assert not [each["drift"] for each in release.plan(*flags)["changes"] if each["drift"]]
    release.assert_settled(*flags)

    release.edit(DEPLOYMENT, f"{CONTAINER}/image", "web:pinned")
    release.run("plan", "--detailed-exitcode", *flags, status=2)
    assert (
        "pinned"
        not in release.run("plan", "--detailed-exitcode", *flags, f"--ignore=Deployment/web:{CONTAINER}/image").stdout
    )


@one_helm
def test_an_immutable_field_is_flagged_and_the_rest_still_planned(release: Release) -> None:
    release.install({"templates/web.yaml": WEB, "templates/settings.yaml": SETTINGS})
    plan = release.plan("--set=app=other,colour=blue")
    flagged = [field["pointer"] for field in change_of(plan, "Deployment", "web")["fields"] if field["immutable"]]
    assert flagged == ["/spec/selector/matchLabels/app"]
    assert actions_of(plan) == {"Deployment/web": "update", "ConfigMap/settings": "update"}


def test_someone_elses_object_blocks_the_apply_unless_it_is_taken_over(release: Release) -> None:
    release.server("POST", release.path("configmaps"), {"metadata": {"name": "settings"}, "data": {"colour": "grey"}})
    release.write_chart({"templates/settings.yaml": SETTINGS})
    assert codes_of(release.plan()["blockers"]) == {"foreign_object"}
    release.apply(status=1)
    assert release.history() == []
    release.apply("--take-ownership")
    assert release.get("configmaps/settings")["data"] == {"colour": "red"}
    release.assert_settled()


@one_helm
def test_hooks_alone_are_a_change_only_the_first_time(release: Release) -> None:
    release.write_chart({"templates/hook.yaml": HOOK})
    plan = release.plan()
    assert plan["has_changes"]
    assert [(hook["name"], hook["runs"]) for hook in plan["hooks"]] == [("hook", True)]
    release.apply()
    assert release.get("configmaps/hook")
    release.assert_settled()


@one_helm
def test_line_ends_make_no_change_but_an_edited_template_does(release: Release) -> None:
    release.install({"templates/settings.yaml": SETTINGS.replace("\n", "\r\n")})
    release.write_chart({"templates/settings.yaml": SETTINGS})
    release.assert_settled()
    release.write_chart({"templates/settings.yaml": SETTINGS.replace("red", "tan")})
    assert actions_of(release.plan()) == {"ConfigMap/settings": "update"}


@one_helm
def test_lookup_gets_what_helm_gets(release: Release) -> None:
    service = {"metadata": {"name": "other"}, "spec": {"ports": [{"port": 8080}]}}
    release.server("POST", release.path("services"), service)
    template = """\
{{- $one := lookup "v1" "Service" .Release.Namespace "other" }}
{{- $all := lookup "v1" "Service" .Release.Namespace "" }}
{{- $port := (first $one.spec.ports).port }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: seen
data:
  one: {{ print $one.spec.clusterIP " " $port " " (typeOf $port) " " (eq $port 8080) | quote }}
  all: {{ print $all.kind " " (first $all.items).kind " " (len $all.items) " " (keys $all | sortAlpha) | quote }}
  none: {{ print (lookup "v1" "Service" .Release.Namespace "absent") (lookup "v1" "Nothing" "" "a") | quote }}
  server: {{ print .Capabilities.KubeVersion.Version " " (.Capabilities.APIVersions.Has "apps/v1/Scale") | quote }}
"""
    release.write_chart({"templates/seen.yaml": template})
    ours = change_of(release.plan(), "ConfigMap", "seen")["after"]["data"]
    release.helm("install", "demo", "./demo")
    assert ours == release.get("configmaps/seen")["data"]
