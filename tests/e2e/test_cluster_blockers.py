"""An apply that is certain to fail is refused, and no other is. Helm is made to try each, to show which it was.

The check sends Helm's own request: the same create, apply, patch or replacement, field manager and ownership labels. So
it changes with --server-side, --force-replace, --take-ownership and --create-namespace. A plan leaves out an unchanged
object unless a webhook or a policy may see it or the model is unsure, and an apply sends all. A plan alone never has
write_forbidden, since someone else may apply it, and the release's own missing namespace blocks only when Helm is about
to run. A pending revision blocks neither an uninstall nor a rollback.
"""

import base64
import json
from random import Random
from typing import Any

import pytest
from cluster_charts import database, definition, hook, job, pod_spec, service, settings, thing, workload
from live_cluster import Release, change_of, codes_of, new_release, one_helm, only, only_helm3
from trial import true_blocker, true_plan

TWICE = pod_spec(container={"env": [{"name": "MODE", "value": "a"}, {"name": "MODE", "value": "b"}]})
MISSPELT = pod_spec(container={"imagePolicy": "Always"})
NAMELESS = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"generateName": "any-"}}
NO_RULES = thing("Ingress", "app", "networking.k8s.io/v1", spec={"rules": []})
CONTAINER = "/spec/template/spec/containers/0"


@pytest.mark.parametrize(
    ("old", "new", "pointer", "refused_by"),
    [
        pytest.param(workload(), workload(strategy={"type": "Recreate"}), "/spec/strategy", {4}, id="default clashes"),
        pytest.param(workload(), workload(pod=TWICE), "/spec/template/spec/containers/0/env", {4}, id="key twice"),
        pytest.param(workload(), workload(pod=MISSPELT), CONTAINER, {4}, id="unknown field"),
        pytest.param(service({"port": 80}), service({"port": 70000}), "/spec/ports/0", {3, 4}, id="out of range"),
        pytest.param(database(), database("2Gi"), "/spec/volumeClaimTemplates", {3, 4}, id="immutable"),
        pytest.param(database(), database(apiVersion="v1", kind="PersistentVolumeClaim"), "", {}, id="spelt out"),
        pytest.param(workload(), NO_RULES, "/spec", {3, 4}, id="no rules"),
        pytest.param(workload(), NAMELESS, "", {3, 4}, id="no name"),
    ],
)
def test_an_object_is_refused_only_if_helm_fails(
    release: Release, old: Any, new: Any, pointer: str, refused_by: set[int]
) -> None:
    release.write(settings(colour="red"), old)
    release.apply()
    offline = release.plan_from_state([settings(colour="red"), old], [settings(colour="blue"), new])
    if release.helm_major in refused_by:
        blocker = true_blocker(release)
        assert blocker["pointer"].startswith(pointer)
        assert blocker["subject"].startswith(new["kind"])
        assert [each["subject"] for each in offline["blockers"]] == [blocker["subject"]]
    else:
        plan = true_plan(release)
        assert plan["blockers"] == offline["blockers"] == []
        assert not any(field["immutable"] for change in plan["changes"] for field in change["fields"])


def test_a_refused_apply_touches_no_other_object(release: Release) -> None:
    release.write(settings(colour="red"), database())
    release.apply()
    release.write(settings(colour="blue"), database("2Gi"))
    said = release.apply(status=1).stderr
    assert "volumeClaimTemplates" in said
    assert "delete it first" in said
    assert release.get("configmaps/settings")["data"] == {"colour": "red"}
    release.apply("--ignore-blockers", status=1)
    assert release.get("configmaps/settings")["data"] == {"colour": "blue"}
    assert release.history() == ["deployed", "failed"]


@one_helm
def test_an_object_with_an_unknown_is_checked_once_that_is_known(release: Release) -> None:
    release.write("apiVersion: v1\nkind: Service\nmetadata: {name: app}\nspec:\n  ports:\n  - port: {{ .Values.port }}")
    saved = release.save_plan("--unknown=port=number")
    plan = json.loads(saved.read_text())
    assert (plan["blockers"], change_of(plan, "Service", "app")["checked_by"]) == ([], "model")
    assert "between 1 and 65535" in release.apply("--plan", saved, "--set=port=70000", status=1).stderr
    assert release.history() == []
    release.apply("--plan", saved, "--set=port=80")


def test_two_services_cannot_have_one_node_port_but_one_can_hand_it_on(release: Release) -> None:
    def holding(name: str, port: int) -> Any:
        return service({"port": 80, "nodePort": 30010 + 10 * release.helm_major + port}, name=name, type="NodePort")

    release.write(holding("a", 0), holding("b", 1))
    release.apply()
    release.write(holding("a", 2), holding("b", 0))
    assert "may_fail" in codes_of(true_plan(release)["warnings"])
    assert release.history()[-1] == "deployed"
    release.write(holding("a", 3), holding("b", 3))
    assert true_blocker(release)["subject"].endswith("/b")


@only_helm3
def test_an_object_that_is_rendered_twice_fails_only_its_creation(release: Release) -> None:
    release.write(settings(colour="red"), settings(colour="blue"))
    assert "more than once" in true_blocker(release)["message"]
    release.edit("configmaps/settings", "/data/colour", "red")  # Helm creates both at once, so either may have won
    assert true_plan(release)["blockers"] == []
    assert release.get("configmaps/settings")["data"] == {"colour": "blue"}


@one_helm
def test_a_claim_may_grow_if_its_class_comes_to_allow_that_first(release: Release) -> None:
    def write(size: str, may_grow: bool) -> None:
        name = f"{release.namespace}-disks"
        spec = {
            "accessModes": ["ReadWriteOnce"],
            "resources": {"requests": {"storage": size}},
            "storageClassName": name,
        }
        disks = thing("StorageClass", name, "storage.k8s.io/v1", provisioner="none", allowVolumeExpansion=may_grow)
        release.write(disks, thing("PersistentVolumeClaim", "data", spec=spec))

    write("1Gi", may_grow=False)
    release.apply()
    bind = [{"op": "add", "path": "/status/phase", "value": "Bound"}]
    release.server("PATCH", release.path("persistentvolumeclaims/data") + "/status", bind)
    write("2Gi", may_grow=True)
    plan = release.plan()
    assert plan["blockers"] == []
    assert "unless the change to StorageClass" in only(plan["warnings"], "may_fail")["message"]
    write("2Gi", may_grow=False)
    assert "must support resize" in true_blocker(release, by_model=False)["message"]


def test_replacing_is_judged_as_a_replacement(release: Release) -> None:
    flags = ["--force-replace", *(["--server-side=false"] if release.helm_major == 4 else [])]
    release.write(settings(colour="red"), job())
    release.apply(*flags)
    release.edit("configmaps/settings", "/data/added", "by hand")
    release.write(settings(colour="blue"), job())
    assert true_blocker(release, *flags)["subject"].startswith("Job")  # it would lose the selector that it was given

    release.edit("configmaps/settings", "/data/added", "by hand")
    release.write(settings(colour="green"))
    change = change_of(true_plan(release, *flags), "ConfigMap", "settings")
    assert [(each["edit"], each["pointer"]) for each in change["side_effects"]] == [("remove", "/data/added")]


def test_adopting_is_judged_as_an_update(release: Release) -> None:
    release.create(job("app:1"))
    release.write(job("app:2"))
    assert true_blocker(release, "--take-ownership")["code"] == "immutable_field"


@one_helm
def test_an_object_of_another_release_names_that_release(release: Release) -> None:
    role = thing("ClusterRole", release.namespace, "rbac.authorization.k8s.io/v1")
    release.write(role)
    release.apply()
    other = new_release(release.server, release.chartplan, release.helm_program, release.helm_major)
    message = true_blocker(other)["message"]
    assert f"the release demo in the namespace {release.namespace}" in message
    assert f"in the namespace {release.namespace}. If that is the release you mean" in message

    renamed = release.chartplan("plan", "second", "./demo", "-n", release.namespace, "-o", "json").json()
    assert "the release demo" in renamed["blockers"][0]["message"]
    assert "-n " not in renamed["blockers"][0]["message"]


@pytest.mark.parametrize(("size", "fits"), [(360_000, True), (440_000, False)])
@one_helm
def test_a_record_must_fit_in_a_secret(release: Release, size: int, fits: bool) -> None:
    release.write("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: big}\ndata: {noise: x{{ .Values.noise }}}")
    release.write_chart({"values.yaml": f"noise: x{base64.b64encode(Random(1).randbytes(size)).decode()}"})
    assert codes_of(true_plan(release)["blockers"]) == (set() if fits else {"record_too_large"})


def test_a_service_keeps_the_family_of_its_address(release: Release) -> None:
    release.write(service({"port": 80}))
    release.apply()
    release.write(service({"port": 80}, ipFamilies=["IPv4"]))
    assert true_plan(release)["blockers"] == []
    release.write(service({"port": 80}, ipFamilies=["IPv6", "IPv4"], ipFamilyPolicy="PreferDualStack"))
    assert true_blocker(release)["subject"].startswith("Service")


# Kinds


def widget(group: str, version: str = "v1", annotations: Any = None, **spec: Any) -> Any:
    return thing("Widget", "one", f"{group}/{version}", annotations, spec=spec)


def test_a_definition_must_be_in_crds_to_serve_its_own_chart(release: Release) -> None:
    group = f"{release.namespace}.test"
    release.write(definition(group), widget(group))
    assert "Install the definition first" in true_blocker(release)["message"]
    release.write(widget(group))
    release.write_chart({"crds/widget.yaml": json.dumps(definition(group))})
    assert true_plan(release)["blockers"] == []


def test_a_resource_is_not_held_to_a_definition_that_changes_first(release: Release) -> None:
    def up_to(most: int) -> Any:
        return definition(group, spec={"type": "object", "properties": {"size": {"type": "integer", "maximum": most}}})

    group = f"{release.namespace}.test"
    release.write(up_to(1))
    release.apply()
    release.server.wait_for_kind(f"{group}/v1", "Widget")
    release.write(up_to(9), widget(group, size=5))
    assert release.plan()["blockers"] == []  # whether Helm then wins its race with the server is chance
    release.write(up_to(1), widget(group, size=5))
    assert true_blocker(release, by_model=False)["pointer"] == "/spec/size"


def test_crds_meet_an_installed_definition_with_a_version_that_they_lack(release: Release) -> None:
    group = f"{release.namespace}.test"
    release.create(definition(group, versions=["v1"]))
    release.write(settings())
    release.write_chart({"crds/widget.yaml": json.dumps(definition(group, versions=["v2"]))})
    plan = true_plan(release, by_model=False)
    assert bool(plan["blockers"]) == (release.helm_major == 4)  # Helm 3 leaves it alone


def test_helm_cannot_read_a_stored_manifest_whose_version_is_gone(release: Release) -> None:
    group = f"{release.namespace}.test"
    both = definition(group, versions=["v1", "v1alpha1"])
    release.create(both)
    release.write(widget(group, "v1alpha1"))
    release.apply()
    both["spec"]["versions"][1]["served"] = False
    release.create(both)
    release.write(widget(group))
    assert true_blocker(release)["code"] == "old_kind_not_served"


@one_helm
def test_a_version_of_kubernetes_tells_which_apis_are_gone(release: Release) -> None:
    release.write(thing("PodDisruptionBudget", "app", "policy/v1beta1"))
    assert release.plan("--offline")["blockers"] == release.plan("--offline", "--kube-version=1.24")["blockers"] == []
    message = only(release.plan("--offline", "--kube-version=1.25")["blockers"], "kind_not_served")["message"]
    assert "1.25 removed in favour of policy/v1" in message
    assert "definition" not in message
    assert true_blocker(release)["code"] == "kind_not_served"


# Namespaces


def test_a_namespace_that_the_apply_creates_is_no_obstacle(release: Release) -> None:
    elsewhere = settings()
    elsewhere["metadata"]["namespace"] = f"{release.namespace}-more"
    release.write(elsewhere)
    assert true_blocker(release)["code"] == "namespace_missing"
    release.write(thing("Namespace", f"{release.namespace}-more"), elsewhere)
    assert true_plan(release)["blockers"] == []


def test_the_releases_own_namespace_needs_the_flag(release: Release) -> None:
    release.write(settings())
    own = f"--namespace={release.namespace}-new"
    plan = release.plan(own)
    assert (plan["blockers"], codes_of(plan["warnings"])) == ([], {"namespace_missing"})
    assert "certain to fail" in release.apply(own, status=1).stderr
    release.apply(own, "--create-namespace")


# Hooks


def test_only_a_hook_that_will_run_is_checked(release: Release) -> None:
    release.write(settings(colour="red"), settings("Not_A_Name", hook("post-upgrade")))
    assert true_plan(release)["blockers"] == []
    release.write(settings(colour="blue"), settings("Not_A_Name", hook("post-upgrade")))
    assert release.plan("--no-hooks")["blockers"] == []
    assert "Not_A_Name" in true_blocker(release)["subject"]


def test_a_hook_that_is_made_anew_may_change_what_is_immutable(release: Release) -> None:
    events = hook("pre-install,pre-upgrade")
    release.write(thing("Secret", "token", annotations=events, type="example.test/a"))
    release.apply()
    release.write(thing("Secret", "token", annotations=events, type="example.test/b"))
    plan = true_plan(release)
    assert plan["blockers"] == plan["warnings"] == []
    assert not any(field["immutable"] for field in plan["hooks"][0]["fields"])


@only_helm3
def test_a_hook_that_is_not_deleted_first_is_in_its_own_way(release: Release) -> None:
    lasting = settings("once", hook("pre-install,pre-upgrade", "hook-failed"))
    release.write(lasting, settings(colour="red"))
    release.apply()
    release.write(lasting, settings(colour="blue"))
    assert "before-hook-creation" in true_blocker(release, by_model=False)["message"]


@only_helm3
def test_a_last_hook_may_take_the_name_of_an_object_that_leaves(release: Release) -> None:
    release.write(settings())
    release.apply()
    release.write(settings(annotations=hook("post-upgrade", "hook-failed")))
    assert release.plan()["blockers"] == []
    release.apply()


@only_helm3
def test_an_install_cannot_create_what_its_hook_has_left(release: Release) -> None:
    release.write(settings(annotations=hook("pre-install")), settings())
    assert "hook" in true_blocker(release)["message"]


@one_helm
def test_a_job_that_runs_first_may_mend_a_refusal_unless_the_object_is_invalid(release: Release) -> None:
    first = job(annotations=hook("pre-upgrade"))
    release.write(first, database())
    release.apply()
    release.write(first, database("2Gi"))
    for check in ("auto", "off"):
        plan = release.plan(f"--server-check={check}")
        assert plan["blockers"] == []
        assert "unless the hook Job" in only(plan["warnings"], "immutable_field")["message"]
    assert codes_of(release.plan("--no-hooks")["blockers"]) == {"immutable_field"}
    release.write(job(annotations=hook("post-upgrade")), database("2Gi"))
    assert codes_of(release.plan()["blockers"]) == {"immutable_field"}
    release.write(first, database(), service({"port": 70000}))
    assert codes_of(release.plan()["blockers"]) == {"write_refused"}


def test_hooks_are_listed_in_the_order_that_helm_runs_them(release: Release) -> None:
    weights = {"d": -2, "b": 0, "c": 0, "a": 10, "e": 9}
    kinds = {"b": "Secret", "c": "ServiceAccount"}
    release.write(
        *(
            thing(kinds.get(name, "ConfigMap"), name, annotations=hook("pre-install", weight=weight))
            for name, weight in weights.items()
        )
    )
    listed = [(each["kind"], each["name"]) for each in true_plan(release)["hooks"]]
    written = [int(release.get(f"{kind.lower()}s/{name}")["metadata"]["resourceVersion"]) for kind, name in listed]
    assert (len(written), written) == (len(weights), sorted(written))
