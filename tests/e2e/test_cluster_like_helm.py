"""Where Helm reaches a cluster in an odd way, or with few rights, so does chartplan."""

import base64
import json
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest
import yaml
from chart_servers import Certificate
from cluster_charts import SETTINGS
from harness import Program
from live_cluster import Release, actions_of, change_of, one_helm, only
from mock_servers import Reply, Request, forward, serving

CHART = {"templates/settings.yaml": SETTINGS}
DEFINITION = """\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: dials.GROUP}
spec:
  group: GROUP
  scope: Namespaced
  names: {kind: Dial, plural: dials}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
"""


def kubeconfig_for(release: Release, cluster: dict[str, str], user: dict[str, Any]) -> str:
    """The flag for one that is written now."""
    content = {
        "current-context": "mine",
        "contexts": [{"name": "mine", "context": {"cluster": "c", "user": "u"}}],
        "clusters": [{"name": "c", "cluster": cluster}],
        "users": [{"name": "u", "user": user}],
    }
    (release.chartplan.folder / "kubeconfig").write_text("# mine\n" + yaml.dump(content))
    return "--kubeconfig=kubeconfig"


def real_cluster(release: Release) -> dict[str, str]:
    return {"server": release.server.url, "certificate-authority": str(release.server.authority)}


def assert_both_get_in(release: Release, *flags: str) -> None:
    release.write_chart(CHART)
    release.helm("upgrade", "--install", "demo", "./demo", *flags)
    assert actions_of(release.plan("--set=colour=blue", *flags)) == {"ConfigMap/settings": "update"}


def token_for_the_namespace(release: Release) -> str:
    """Of a service account that may do anything in the release's namespace, and nothing outside it."""
    rbac, name = "rbac.authorization.k8s.io", {"metadata": {"name": "deployer"}}
    rules = [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]}]
    binding = {
        "roleRef": {"apiGroup": rbac, "kind": "Role", "name": "deployer"},
        "subjects": [{"kind": "ServiceAccount", "name": "deployer", "namespace": release.namespace}],
    }
    release.create({"apiVersion": "v1", "kind": "ServiceAccount", **name})
    release.create({"apiVersion": f"{rbac}/v1", "kind": "Role", **name, "rules": rules})
    release.create({"apiVersion": f"{rbac}/v1", "kind": "RoleBinding", **name, **binding})
    return str(release.server("POST", release.path("serviceaccounts/deployer") + "/token", {})["status"]["token"])


def test_an_upgrade_needs_no_right_to_read_the_definitions_in_crds(release: Release) -> None:
    release.install({**CHART, "crds/dials.yaml": DEFINITION.replace("GROUP", f"{release.namespace}.test")})
    flag = f"--kube-token={token_for_the_namespace(release)}"
    assert_both_get_in(release, flag)
    assert (
        "crds/ was not compared" in only(release.plan("--set=colour=blue", flag)["warnings"], "not_checked")["message"]
    )
    release.apply("--set=colour=blue", flag)
    assert release.get("configmaps/settings")["data"] == {"colour": "blue"}


@one_helm
def test_a_proxy_may_have_a_certificate_of_the_clusters_authority(release: Release) -> None:
    authority = release.server.authority
    with serving(lambda _: Reply(), Certificate(authority, authority.with_suffix(".key"))) as proxy:
        user = {"token": release.server.token("admin")}
        assert_both_get_in(release, kubeconfig_for(release, {**real_cluster(release), "proxy-url": proxy.url}, user))
    assert {request.target for request in proxy.requests} == {urlsplit(release.server.url).netloc}


@one_helm
@pytest.mark.parametrize("status", [500, 403])
def test_a_group_that_fails_unaggregated_discovery_is_skipped(release: Release, status: int) -> None:
    def answer(request: Request) -> Reply:
        if request.path == "/apis/batch/v1":
            return Reply(status)
        return forward(
            release.server, request, **({"accept": "application/json"} if request.path in ("/api", "/apis") else {})
        )

    with serving(answer) as front:
        flag = kubeconfig_for(release, {"server": front.url}, {})
        assert_both_get_in(release, flag)
        release.write("apiVersion: batch/v1\nkind: Job\nmetadata: {name: once}")
        assert "batch/v1" in release.run("plan", flag, status=1).stderr


@one_helm
def test_null_among_a_plugins_arguments_is_an_empty_one(release: Release) -> None:
    version = "client.authentication.k8s.io/v1beta1"
    credential = {"apiVersion": version, "kind": "ExecCredential", "status": {"token": release.server.token("admin")}}
    arguments = ["-c", '[ "$1" = "" ] && echo "$2"', "sh", None, json.dumps(credential)]
    user = {"exec": {"apiVersion": version, "command": "sh", "args": arguments}}
    assert_both_get_in(release, kubeconfig_for(release, real_cluster(release), user))


def json_web_token(lifetime: int, serial: int) -> str:
    claims = json.dumps({"exp": int(time.time()) + lifetime, "serial": serial}).encode()
    return f"e30.{base64.urlsafe_b64encode(claims).decode().rstrip('=')}.c2ln"


@one_helm
def test_an_oidc_token_is_refreshed_once_and_stored(release: Release, certificate: Certificate, tmp_path: Path) -> None:
    issued: list[str] = []

    def answer(request: Request) -> Reply:
        """As an issuer that takes each refresh token once, and as a cluster that trusts it."""
        if request.path == "/issuer/.well-known/openid-configuration":
            return Reply.json({"token_endpoint": f"{front.url}/issuer/token"})
        if request.path != "/issuer/token":
            return forward(release.server, request) if request.authorization[7:] in issued else Reply(401)
        wanted = {"refresh_token": f"hunter2-{len(issued)}", "client_id": "me", "client_secret": "a&b"}
        if any(request.fields.get(name) != [value] for name, value in wanted.items()):
            return Reply.json({"error": "invalid_grant"}, 400)
        issued.append(json_web_token(3600, len(issued)))
        return Reply.json({"access_token": "x", "id_token": issued[-1], "refresh_token": f"hunter2-{len(issued)}"})

    def expired(refresh_token: str) -> str:
        issuer = {"idp-issuer-url": f"{front.url}/issuer/", "idp-certificate-authority": str(certificate.path)}
        tokens = {"id-token": json_web_token(-60, 0), "refresh-token": refresh_token}
        config = {**issuer, **tokens, "client-id": "me", "client-secret": "a&b"}
        cluster = {"server": front.url, "certificate-authority": str(certificate.path)}
        return kubeconfig_for(release, cluster, {"auth-provider": {"name": "oidc", "config": config}})

    def stored() -> tuple[str, str]:
        config = yaml.safe_load((tmp_path / "kubeconfig").read_text())["users"][0]["user"]["auth-provider"]["config"]
        return config["id-token"], config["refresh-token"]

    release.write_chart(CHART)
    with serving(answer, certificate) as front:
        release.helm("list", expired("hunter2-0"))
        assert stored() == (issued[0], "hunter2-1")

        flag = expired("hunter2-1")
        with ThreadPoolExecutor() as pool:
            assert len({outcome.stdout for outcome in pool.map(lambda _: release.run("plan", flag), range(3))}) == 1
        assert stored() == (issued[1], "hunter2-2")
        assert (tmp_path / "kubeconfig").read_text().startswith("# mine\n")
        release.helm("list", flag)

        release.apply(expired("hunter2-2"))
        assert (release.history(), len(issued)) == (["deployed"], 3)
        refused = release.run("plan", expired("hunter2-0"), status=1).stderr
        assert "log in again" in refused
        assert "hunter2" not in refused


def test_a_pod_gets_in_with_its_service_account(release: Release, tmp_path: Path) -> None:
    if subprocess.run(["unshare", "--map-root-user", "--mount", "true"], check=False).returncode != 0:
        pytest.skip("there are no mount namespaces here in which to stand in for a pod")
    account = tmp_path / "run/secrets/kubernetes.io/serviceaccount"
    account.mkdir(parents=True)
    (account / "token").write_text(token_for_the_namespace(release))
    (account / "namespace").write_text(release.namespace)
    (account / "ca.crt").write_bytes(release.server.authority.read_bytes())
    service = {
        "KUBERNETES_SERVICE_HOST": "127.0.0.1",
        "KUBERNETES_SERVICE_PORT": str(urlsplit(release.server.url).port),
    }

    def in_pod(program: Program, *arguments: str, status: int = 0) -> str:
        """The mount is private to that one process."""
        shell = replace(program, path=Path("unshare"), environment={**program.environment, **service, "KUBECONFIG": ""})
        script = 'mount --no-mtab --bind run /var/run && exec "$0" "$@"'
        outcome = shell("--map-root-user", "--mount", "sh", "-c", script, program.path, *arguments, status=status)
        return outcome.stdout + outcome.stderr

    release.write_chart(CHART)
    in_pod(release.helm_program, "install", "demo", "./demo")
    change = ["demo", "./demo", "--set=colour=blue", f"--helm-version={release.helm_major}"]
    assert "no cluster is configured" in in_pod(release.chartplan, "plan", *change, status=1)
    assert "red -> blue" in in_pod(release.chartplan, "plan", *change, "--in-cluster")
    assert "red -> blue" in in_pod(release.chartplan, "helm-diff", "upgrade", *change)
    in_pod(release.chartplan, "apply", *change, "--in-cluster")
    assert release.history() == ["superseded", "deployed"]


def test_a_very_long_key_is_installed(release: Release, tmp_path: Path) -> None:
    values = {"k" * 1100: {'"\\' * 600: "v" * 1100}}
    (tmp_path / "long.yaml").write_text(yaml.dump(values))
    release.write_chart({**CHART, "values.yaml": yaml.dump({"defaults": values})})
    release.helm("install", "demo", "./demo", "-f", "long.yaml")
    release.apply("-f", "long.yaml", "--set=colour=blue")
    assert release.helm("get", "values", "demo", "-o", "json").json() == {**values, "colour": "blue"}
    release.assert_settled("-f", "long.yaml", "--set=colour=blue")


def test_a_lookup_of_a_kind_that_its_version_lacks(release: Release) -> None:
    calls = {"core": '"v1" "Nope" "" ""', "apps": '"apps/v1" "Nope" "x" ""', "named": '"v1" "Nope" "" "x"'}
    data = "".join(f"  {key}: {{{{ lookup {call} | toJson | quote }}}}\n" for key, call in calls.items())
    release.write(SETTINGS + data)
    planned = change_of(release.plan(), "ConfigMap", "settings")["after"]["data"]
    release.helm("install", "demo", "./demo")
    assert planned == release.get("configmaps/settings")["data"]
