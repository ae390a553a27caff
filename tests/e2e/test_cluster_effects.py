"""What a plan shows as changing changes, nothing else does, and the next plan is empty.

After a change that was not applied, the next plan is empty all the same. If what stayed is a key of a Secret or a pod's
service account, every plan repeats the warning until it is gone. Ignore rules cover side effects too.
"""

import json
from typing import Any

import pytest
from cluster_charts import database, definition, job, pod_spec, service, settings, thing, workload
from live_cluster import Release, change_of, codes_of, one_helm, only, only_helm3
from trial import true_plan

RBAC = "rbac.authorization.k8s.io/v1"


def not_applied(plan: Any) -> list[str]:
    return [each["pointer"] for each in plan["warnings"] if each["code"] == "not_applied"]


def tokens(**entries: str) -> Any:
    return thing("Secret", "tokens", stringData=entries)


@pytest.mark.parametrize(
    ("old", "new", "name", "leftovers"),
    [
        pytest.param(
            tokens(a="still-good", b="withdrawn"), tokens(a="still-good"), "secrets/tokens", ["/data/b"], id="key"
        ),
        pytest.param(
            workload(pod=pod_spec(serviceAccountName="powerful")),
            workload(),
            "apps/v1/deployments/app",
            ["/spec/template/spec/serviceAccountName", "/spec/template/spec/serviceAccount"],
            id="account",
        ),
    ],
)
def test_a_credential_that_stays_is_told_of_until_it_is_gone(
    release: Release, old: Any, new: Any, name: str, leftovers: list[str]
) -> None:
    release.write(old)
    release.apply()
    assert not_applied(release.plan_from_state([old], [new])) == leftovers[:1]
    plan = true_plan(release)
    assert not_applied(plan) == leftovers[:1]
    assert [field["not_applied"] for field in plan["changes"][0]["fields"]] == [True]

    later = release.plan()
    assert (later["has_changes"], not_applied(later)) == (False, leftovers[:1])
    assert "withdrawn" not in json.dumps([plan, later])
    release.server("PATCH", release.path(name), [{"op": "remove", "path": pointer} for pointer in leftovers])
    assert release.plan()["warnings"] == []


def test_a_field_that_another_manager_shares_outlasts_only_an_apply(release: Release) -> None:
    release.create(settings(colour="red", size="large"))
    release.write(settings(colour="red", size="large"))
    true_plan(release, "--take-ownership")
    release.write(settings(colour="red"))
    assert not_applied(true_plan(release)) == (["/data/size"] if release.helm_major == 4 else [])


def test_a_patch_cannot_add_a_port_that_differs_only_in_protocol(release: Release) -> None:
    tcp, udp = ({"name": protocol.lower(), "port": 514, "protocol": protocol} for protocol in ("TCP", "UDP"))
    release.write(service(tcp))
    release.apply()
    offline = release.plan_from_state([service(tcp)], [service(tcp, udp)])
    assert (
        not_applied(true_plan(release))
        == not_applied(offline)
        == (["/spec/ports/1"] if release.helm_major == 3 else [])
    )


@only_helm3
def test_a_patch_that_erases_an_injected_bundle_says_so(release: Release) -> None:
    target = {"caBundle": "", "service": {"namespace": release.namespace, "name": "none"}}
    webhook = {"name": "a.demo.test", "admissionReviewVersions": ["v1"], "sideEffects": "None", "clientConfig": target}
    configuration = thing(
        "MutatingWebhookConfiguration", release.namespace, "admissionregistration.k8s.io/v1", webhooks=[webhook]
    )
    path = f"/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations/{release.namespace}"
    release.write(configuration, settings(colour="red"))
    release.apply()
    release.server("PATCH", path, [{"op": "add", "path": "/webhooks/0/clientConfig/caBundle", "value": "Y2E="}])
    release.assert_settled()

    release.write(configuration, settings(colour="blue"))
    assert "caBundle" in release.run("plan").stdout
    (effect,) = change_of(true_plan(release), configuration["kind"], release.namespace)["side_effects"]
    assert (effect["edit"], effect["pointer"]) == ("remove", "/webhooks/0/clientConfig/caBundle")


def test_what_was_removed_by_hand_and_leaves_the_chart_is_not_put_back(release: Release) -> None:
    release.write(workload(pod=pod_spec(container={"env": [{"name": name, "value": "on"} for name in "AB"]})))
    release.apply()
    release.edit("apps/v1/deployments/app", "/spec/template/spec/containers/0/env", [{"name": "B", "value": "on"}])
    release.write(workload())
    assert [each["reverted"] for each in true_plan(release)["changes"][0]["drift"]] == [False]


@one_helm
def test_the_status_of_a_claims_template_is_no_drift(release: Release) -> None:
    release.write(database())
    release.apply()
    release.create(database(), "another")
    release.write(database() | {"spec": database()["spec"] | {"replicas": 2}})
    assert true_plan(release)["changes"][0]["drift"] == []


# Conflicts


def test_rules_that_a_controller_aggregates_do_not_fail_an_upgrade(release: Release) -> None:
    role = thing(
        "ClusterRole", release.namespace, RBAC, aggregationRule={"clusterRoleSelectors": [{"matchLabels": {"a": "b"}}]}
    )
    release.write({**role, "rules": []}, settings(colour="red"))
    release.apply()
    release.create(
        {**role, "rules": [{"apiGroups": ["batch"], "resources": ["jobs"], "verbs": ["list"]}]}, "aggregator"
    )
    release.write({**role, "rules": []}, settings(colour="blue"))
    change = change_of(true_plan(release), "ClusterRole", release.namespace)
    assert [each["manager"] for each in change["conflicts"]] == (["aggregator"] if release.helm_major == 4 else [])
    assert release.history()[-1] == "deployed"


@one_helm
def test_helm_conflicts_with_what_was_restored_in_its_name(release: Release) -> None:
    release.write(settings(colour="red"))
    release.apply()
    backup = release.get("configmaps/settings")
    backup["metadata"] = {key: backup["metadata"][key] for key in ("name", "labels", "annotations")}
    release.server("DELETE", release.path("configmaps/settings"))
    release.server("POST", release.path("configmaps") + "?fieldManager=helm", backup)
    release.write(settings(colour="blue"))
    assert [each["pointer"] for each in true_plan(release)["changes"][0]["conflicts"]] == ["/data/colour"]


# What leaves


@pytest.mark.parametrize("flags", [[], ["--uninstall"]], ids=["upgrade", "uninstall"])
def test_the_keep_policy_is_helms_own(release: Release, flags: list[str]) -> None:
    def with_policy(name: str, policy: str) -> Any:
        return settings(name, {"helm.sh/resource-policy": policy})

    in_a_list = {"apiVersion": "v1", "kind": "List", "items": [with_policy("listed", "keep")]}
    release.write(
        with_policy("kept", "keep"),
        with_policy("loud", "KEEP"),
        with_policy("odd", "other"),
        settings("late"),
        in_a_list,
    )
    release.apply()
    release.edit("configmaps/late", "/metadata/annotations/helm.sh~1resource-policy", "keep")
    release.write(settings())
    shown = {change["name"] for change in release.plan(*flags)["changes"] if change["left_behind"]}
    release.apply(*flags)
    assert shown == {name for name in ("kept", "loud", "odd", "late", "listed") if release.get(f"configmaps/{name}")}
    assert "kept" in shown


# No reason to apply


def test_a_job_that_has_expired_runs_again_only_with_another_change(release: Release) -> None:
    release.write(job(ttlSecondsAfterFinished=5), settings(colour="red"))
    release.apply()
    release.server("DELETE", release.path("batch/v1/jobs/task") + "?propagationPolicy=Background")
    release.assert_settled()
    release.write(job(ttlSecondsAfterFinished=5), settings(colour="blue"))
    assert change_of(true_plan(release), "Job", "task")["action"] == "create"


def test_an_item_added_to_a_list_whose_key_has_a_default_stays(release: Release) -> None:
    group = f"{release.namespace}.test"
    keys = {"host": {"type": "string"}, "zone": {"type": "string", "default": "main"}}
    peers = {
        "type": "array",
        "x-kubernetes-list-type": "map",
        "x-kubernetes-list-map-keys": list(keys),
        "items": {"type": "object", "required": ["host"], "properties": keys},
    }
    release.create(definition(group, spec={"type": "object", "properties": {"peers": peers}}))
    release.write(thing("Widget", "one", f"{group}/v1", spec={"peers": [{"host": "a"}]}))
    release.apply()
    release.edit(f"{group}/v1/widgets/one", "/spec/peers/-", {"host": "b"})
    assert not true_plan(release, by_model=False)["has_changes"]


def test_an_item_that_was_repeated_by_hand_goes_with_a_server_side_apply(release: Release) -> None:
    release.write(
        workload(pod=pod_spec(container={"env": [{"name": "A", "value": "1"}], "ports": [{"containerPort": 53}]}))
    )
    release.apply()
    udp = {"containerPort": 53, "protocol": "UDP"}  # which is no repeat
    release.edit("apps/v1/deployments/app", "/spec/template/spec/containers/0/ports/0", udp)
    repeated = [{"name": "A", "value": "0"}, {"name": "A", "value": "1"}]
    release.edit("apps/v1/deployments/app", "/spec/template/spec/containers/0/env", repeated)
    drift = change_of(true_plan(release), "Deployment", "app")["drift"]
    assert [each["path"][-1]["label"] for each in drift if each["reverted"]] == ["A"] * (release.helm_major == 4)


@only_helm3
def test_a_program_that_embeds_helm_has_its_own_name_as_manager(release: Release) -> None:
    release.write(database())
    release.helm("install", "demo", "./demo")
    release.edit("apps/v1/statefulsets/app", "/metadata/managedFields/0/manager", "some-operator")
    release.assert_settled()
    release.assert_settled("--server-check=off")


def test_a_release_of_plain_helm_is_rendered_again_for_a_new_api(release: Release) -> None:
    group = f"{release.namespace}.test"
    release.write(f'{{{{ if .Capabilities.APIVersions.Has "{group}/v1" }}}}\n{json.dumps(settings())}\n{{{{ end }}}}')
    release.helm("install", "demo", "./demo")
    release.assert_settled()
    release.create(definition(group))
    assert change_of(true_plan(release), "ConfigMap", "settings")["action"] == "create"


@only_helm3
def test_a_field_that_the_server_drops_is_not_applied_on_an_install_too(release: Release) -> None:
    release.write(workload(replica=2))
    plan = true_plan(release)
    assert (codes_of(plan["warnings"]), only(plan["warnings"], "not_applied")["pointer"]) == (
        {"not_applied"},
        "/spec/replica",
    )
