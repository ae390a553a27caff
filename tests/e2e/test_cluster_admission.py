"""The server check under webhooks, policies and limited rights, on a server of its own that keeps an audit log."""

import json
import socket
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

import pytest
from cluster_charts import hook, job, pod_spec, service, settings, thing, workload
from harness import ROOT
from live_cluster import ApiServer, Release, change_of, codes_of, one_helm, only, start_server, wait_until
from trial import true_blocker, true_plan

ADMISSION = "admissionregistration.k8s.io/v1"
RBAC = "rbac.authorization.k8s.io/v1"


@pytest.fixture(scope="module")
def api_server(tmp_path_factory: pytest.TempPathFactory) -> ApiServer:
    switches = {f"LOCAL_CLUSTER_{name}": "1" for name in ("WEBHOOKS", "AUDIT", "ACCOUNTS")}
    return start_server(tmp_path_factory, "admitting", **switches)


@pytest.fixture(scope="module")
def webhook() -> Iterator[dict[str, str]]:
    with subprocess.Popen([sys.executable, ROOT / "tests/support/webhook.py"], stdout=subprocess.PIPE) as server:
        yield json.loads(server.stdout.readline())
        server.kill()


def matching(release: Release, resource: str) -> tuple[Any, Any]:
    """The rules and the selectors for that resource in the release's namespace, Helm's records aside."""
    rules = [{"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["CREATE", "UPDATE"], "resources": [resource]}]
    return rules, {
        "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": release.namespace}},
        "objectSelector": {"matchExpressions": [{"key": "owner", "operator": "DoesNotExist"}]},
    }


def wait_for_objection(release: Release, probe: Any, words: str) -> None:
    """The server takes up a configuration some time after it has stored it."""
    path = f"{release.server.path_of(probe['apiVersion'], probe['kind'], release.namespace)}?dryRun=All"
    wait_until(lambda: words in json.dumps(release.server.request("POST", path, probe)[1]))


def register(release: Release, webhook: dict[str, str], path: str, shows_by: str, resource: str = "configmaps") -> None:
    rules, selectors = matching(release, resource)
    entry = {
        "name": "check.demo.test",
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "clientConfig": {"url": webhook["url"] + path, "caBundle": webhook["caBundle"]},
        "rules": rules,
        **selectors,
    }
    kind = "Mutating" if path in ("/mutate", "/stamp") else "Validating"
    release.create(thing(f"{kind}WebhookConfiguration", release.namespace, ADMISSION, webhooks=[entry]))
    probe = thing(
        "Secret" if resource == "secrets" else "ConfigMap", "probe", annotations={"deny": "no"}, data={"a": "YQ=="}
    )
    wait_for_objection(release, probe, shows_by)


def enforce(release: Release, expression: str, **more: Any) -> None:
    """A policy on Services. A port of 1 must break it."""
    rules, selectors = matching(release, "services")
    validation = {
        "expression": expression,
        "messageExpression": "'port ' + string(object.spec.ports[0].port) + ' is too low'",
    }
    spec = {"matchConstraints": {"resourceRules": rules, **selectors}, "validations": [validation], **more}
    binding = {"policyName": release.namespace, "validationActions": ["Deny"]}
    if "paramKind" in more:
        binding["paramRef"] = {"name": "settings", "parameterNotFoundAction": "Deny"}
    release.create(thing("ValidatingAdmissionPolicy", release.namespace, ADMISSION, spec=spec))
    release.create(thing("ValidatingAdmissionPolicyBinding", release.namespace, ADMISSION, spec=binding))
    wait_for_objection(release, service({"port": 1}, name="probe"), "too low")


# Refusals


def test_a_webhooks_denial_is_a_blocker_even_for_an_object_that_does_not_change(release: Release, webhook: Any) -> None:
    old = settings("old", {"deny": "these are banned now"})
    release.write(old, settings(colour="red"))
    release.apply()
    register(release, webhook, "/validate", "denied")
    release.assert_settled()
    release.write(old, settings(colour="blue"))
    plan = true_plan(release, by_model=False)
    assert ["banned now" in each["message"] for each in plan["blockers"]] == [True]


def test_a_policys_denial_is_a_blocker(release: Release) -> None:
    enforce(release, "object.spec.ports[0].port >= 1024")
    release.write(service({"port": 80}))
    assert "port 80 is too low" in true_blocker(release, by_model=False)["message"]
    release.write(service({"port": 8080}))
    assert true_plan(release)["blockers"] == []


@one_helm
def test_a_policy_whose_parameters_change_first_blocks_nothing(release: Release) -> None:
    release.write(settings(lowest="1024"))
    release.apply()
    enforce(
        release,
        "object.spec.ports[0].port >= int(params.data.lowest)",
        paramKind={"apiVersion": "v1", "kind": "ConfigMap"},
    )
    release.write(settings(lowest="2"), service({"port": 80}))
    plan = release.plan()
    assert plan["blockers"] == []
    assert "unless the change to ConfigMap" in only(plan["warnings"], "may_fail")["message"]


@one_helm
def test_a_denial_is_only_a_risk_if_something_comes_first_that_may_mend_it(release: Release, webhook: Any) -> None:
    register(release, webhook, "/validate", "denied")
    denied = settings(annotations={"deny": "there is no licence-key"})
    for first, is_certain in (
        (job(annotations=hook("pre-install")), False),
        (thing("Secret", "licence-key"), False),
        (thing("Secret", "licence"), True),
        (job(annotations=hook("post-install")), True),
    ):
        release.write(first, denied)
        plan = release.plan()
        assert (bool(plan["blockers"]), "may_fail" in codes_of(plan["warnings"])) == (is_certain, not is_certain)


@one_helm
def test_a_webhook_that_is_down_is_no_blocker(release: Release, webhook: Any) -> None:
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        register(
            release, {**webhook, "url": f"https://127.0.0.1:{dead.getsockname()[1]}"}, "/validate", "failed calling"
        )
        release.write(settings())
        plan = release.plan("--server-check=required")
    assert (plan["blockers"], plan["changes"][0]["checked_by"]) == ([], "model")
    assert "may fail the apply" in only(plan["warnings"], "not_checked")["message"]


@one_helm
def test_a_webhook_that_takes_no_dry_runs_is_no_blocker(release: Release, webhook: Any) -> None:
    register(release, webhook, "/only-real", "denied")
    release.write(settings())
    assert codes_of(true_plan(release)["warnings"]) == {"not_checked"}
    assert release.history() == ["deployed"]


def test_a_pod_may_have_a_service_account_that_comes_with_it(release: Release) -> None:
    pod = thing("Pod", "app", spec=pod_spec(serviceAccountName="runner"))
    release.write(pod)
    plan = release.plan()
    assert (plan["blockers"], codes_of(plan["warnings"])) == ([], {"may_fail"})
    release.write(thing("ServiceAccount", "runner"), pod)
    plan = true_plan(release)
    assert plan["blockers"] == plan["warnings"] == []


# Mutations


def test_what_a_webhook_adds_is_shown_once(release: Release, webhook: Any) -> None:
    release.write(settings(), workload())
    release.apply()
    register(release, webhook, "/mutate", "mutated")
    release.write(settings(), workload(replicas=2))
    change = change_of(true_plan(release, by_model=False), "ConfigMap", "settings")
    assert [(each["edit"], each["pointer"]) for each in change["side_effects"]] == [("add", "/metadata/labels/mutated")]
    release.write(settings(), workload(replicas=3))
    assert change_of(release.plan(), "ConfigMap", "settings")["side_effects"] == []


@one_helm
def test_neither_a_time_nor_a_secret_that_a_webhook_writes_gets_into_a_plan(release: Release, webhook: Any) -> None:
    register(release, webhook, "/stamp", "stamp")
    release.write("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {key: {{ .Values.key }} }")
    for _ in ("install", "upgrade"):
        plans = {
            release.run("plan", "-o", "json", f"--set-sensitive=key={key}").stdout
            for key in ("apple", "apple", "banana-split")
        }
        (text,) = plans
        assert "/metadata/annotations/stamp" in text
        assert "cherry" not in text
        release.apply("--set-sensitive=key=cherry")
    release.assert_settled("--set-sensitive=key=cherry")


# Secrets in refusals

SECRETS = ["Hunter_2", "an invalid, secret value: denied!", 'x"y\\z{', "Tr0ub4dor&3 " * 3 + "."]


@one_helm
@pytest.mark.parametrize(
    "template",
    [
        pytest.param(
            "kind: Secret\nmetadata: {name: db}\nstringData:\n  password: {{ quote .Values.key }}", id="webhook"
        ),
        pytest.param(
            "kind: ConfigMap\nmetadata:\n  name: db\n  labels:\n    a: {{ print .Values.key `!` | quote }}", id="value"
        ),
        pytest.param(
            "kind: ConfigMap\nmetadata: {name: db}\ndata:\n  {{ print .Values.key `!` | quote }}: a", id="key"
        ),
        pytest.param("kind: ConfigMap\nmetadata: {name: db}\nimmutable: {{ quote .Values.key }}", id="type"),
    ],
)
def test_a_refusal_that_quotes_a_secret_reads_the_same_for_any(release: Release, webhook: Any, template: str) -> None:
    register(release, webhook, "/gossip", "denied", "secrets")
    release.write(f"apiVersion: v1\n{template}")
    for check in ["auto"] if "Secret" in template else ["auto", "off"]:
        plans = [release.plan(f"--server-check={check}", f"--set-sensitive=key={secret}") for secret in SECRETS]
        assert len(plans[0]["blockers"]) == 1
        assert [plan["blockers"] for plan in plans] == [plans[0]["blockers"]] * len(SECRETS)
        assert plans == [plans[0]] * len(SECRETS)


# Rights


def grant(release: Release, *writable: str) -> str:
    """Gives the flag for a user who may read all in the namespace, and write those resources."""
    rules = [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list", "watch"]}]
    rules += [{"apiGroups": ["*"], "resources": [resource], "verbs": ["*"]} for resource in writable]
    release.create(thing("Role", "limited", RBAC, rules=rules))
    release.create(binding_to("Role", "limited", release.namespace))
    flag = f"--kube-as-user={release.namespace}"
    wait_until(lambda: release.run("plan", flag, "--server-check=off", status=None).status == 0)
    return flag


def binding_to(kind: str, name: str, user: str) -> Any:
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": kind, "name": name}
    return thing("RoleBinding", name, RBAC, roleRef=role, subjects=[{"kind": "User", "name": user}])


def test_with_rights_to_read_only_the_model_stands_in_and_says_so(release: Release) -> None:
    release.write(job("app:1"))
    release.apply()
    release.write(job("app:2"))
    reader = grant(release)
    plan = release.plan(reader)
    assert (codes_of(plan["blockers"]), plan["changes"][0]["checked_by"]) == ({"immutable_field"}, "model")
    assert "may not write" in only(plan["warnings"], "not_checked")["message"]
    assert "the server check is required" in release.run("plan", reader, "--server-check=required", status=1).stderr
    assert "not_checked" not in codes_of(release.plan(reader, "--server-check=off")["warnings"])


def test_an_apply_that_may_write_only_some_kinds_does_not_start(release: Release) -> None:
    release.write(settings(colour="red"), service({"port": 80}))
    release.apply()
    user = grant(release, "secrets", "configmaps")
    release.write(settings(colour="blue"), service({"port": 81}))
    assert release.plan(user)["blockers"] == []  # someone else may apply it
    assert "Service" in release.apply(user, status=1).stderr
    assert release.history() == ["deployed"]

    release.write(settings(colour="blue"), service({"port": 80}))
    if release.helm_major == 3:  # which sends nothing for an object that does not change
        release.apply(user)
        return
    assert "may not write it" in release.apply(user, status=1).stderr
    assert release.history() == ["deployed"]
    assert "forbidden" in release.apply(user, "--ignore-blockers", status=1).stderr


@one_helm
def test_rights_that_the_chart_grants_first_count(release: Release) -> None:
    release.write(settings())
    user = grant(release, "secrets", "roles", "rolebindings")
    role = thing("Role", "more", RBAC, rules=[{"apiGroups": [""], "resources": ["services"], "verbs": ["*"]}])
    release.write(role, binding_to("Role", "more", release.namespace), service({"port": 80}))
    release.apply(user, status=None)  # the server may be slower to learn of them than Helm is to use them
    assert release.history() != []


# Requests


def requests_of(release: Release, command: str, *flags: str) -> list[tuple[str, str]]:
    log = release.server.kubeconfig.with_name("audit.log")
    start = log.stat().st_size
    release.run(command, f"--kube-token={release.server.token('watched')}", *flags)
    events = map(json.loads, log.read_bytes()[start:].splitlines())
    return sorted(
        (each["verb"], each["requestURI"].replace(release.namespace, "NS").partition("?labelSelector")[0])
        for each in events
        if each["user"]["username"] == "watched"
    )


def test_a_plan_writes_nothing_and_an_empty_one_only_reads_its_objects(release: Release) -> None:
    first = settings("first", hook("pre-install,pre-upgrade"))
    release.write(first, settings(colour="red"), workload())
    release.apply()
    assert requests_of(release, "plan") == [
        ("get", "/api"),
        ("get", "/api/v1/namespaces/NS/configmaps/settings"),
        ("get", "/api/v1/namespaces/NS/secrets/sh.helm.release.v1.demo.v1"),
        ("get", "/apis"),
        ("get", "/apis/apps/v1/namespaces/NS/deployments/app"),
        ("get", "/version"),
        ("list", "/api/v1/namespaces/NS/secrets"),
    ]

    release.write(first, settings(colour="blue"), workload(), service({"port": 80}))
    for command in ("plan", "resolve"):
        writes = [
            uri for verb, uri in requests_of(release, command, "--server-check=required") if verb not in ("get", "list")
        ]
        assert len(writes) >= 3
        assert all("?dryRun=All&" in uri for uri in writes)
    assert {verb for verb, _ in requests_of(release, "plan", "--server-check=off")} <= {"get", "list"}
    assert release.get("services/app") is None
