"""Reaching the cluster: plan and Helm take the same way in, and no failure passes for an empty plan."""

import json
import socket
from dataclasses import replace
from pathlib import Path

from cluster_charts import SETTINGS
from live_cluster import Release, one_helm


def with_variables(release: Release, **variables: str) -> Release:
    environment = {**release.chartplan.environment, **variables}
    return replace(release, chartplan=replace(release.chartplan, environment=environment))


@one_helm
def test_each_failure_has_its_own_error_with_no_credential_in_it(release: Release, tmp_path: Path) -> None:
    release.write_chart({"templates/settings.yaml": SETTINGS})
    server = release.server
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        cases = {
            "--kubeconfig=" + server.kubeconfig.read_text(): "was given where its path belongs",
            f"--kubeconfig={tmp_path}/missing": "No such file",
            "--kubeconfig=/dev/null": "no cluster is configured",
            "--kube-context=prod": 'no context named "prod"',
            f"--kube-apiserver=https://127.0.0.1:{dead.getsockname()[1]}": "cannot reach",
            f"--kube-ca-file={server.kubeconfig.parent}/client.crt": "certificate",
            "--kube-token=not-a-token": "(401)",
            f"--kube-token={server.token('guest')}": "(403)",
        }
        for flag, words in cases.items():
            for command in ("plan", "apply"):
                outcome = release.run(command, flag, status=1)
                assert outcome.stdout == ""
                assert words in outcome.stderr
                assert not [
                    each
                    for each in (server.token("admin"), server.token("guest"), "not-a-token")
                    if each in outcome.stderr
                ]


def test_explicit_credentials_and_the_configmap_driver_serve_helm_too(release: Release) -> None:
    server = release.server
    release = with_variables(release, KUBECONFIG="/dev/null", HELM_DRIVER="configmap")
    flags = [
        f"--kube-apiserver={server.url}",
        f"--kube-ca-file={server.authority}",
        "--kube-token",
        server.token("admin"),
    ]
    release.install({"templates/settings.yaml": SETTINGS}, *flags)
    assert release.get("configmaps/sh.helm.release.v1.demo.v1")
    release.assert_settled(*flags)


@one_helm
def test_a_piped_kubeconfig_with_a_plugin_and_a_namespace_serves_helm_too(release: Release) -> None:
    server = release.server
    version = "client.authentication.k8s.io/v1beta1"
    credential = {"apiVersion": version, "kind": "ExecCredential", "status": {"token": server.token("admin")}}
    kubeconfig = {
        "apiVersion": "v1",
        "kind": "Config",
        "contexts": [{"name": "mine", "context": {"cluster": "c", "user": "u", "namespace": release.namespace}}],
        "clusters": [{"name": "c", "cluster": {"server": server.url, "certificate-authority": str(server.authority)}}],
        "users": [
            {
                "name": "u",
                "user": {"exec": {"apiVersion": version, "command": "echo", "args": [json.dumps(credential)]}},
            }
        ],
    }
    release.write_chart({"templates/settings.yaml": SETTINGS})
    flags = ["--kubeconfig=/dev/stdin", "--kube-context=mine"]
    outcome = release.chartplan("apply", "demo", "./demo", *flags, stdin=json.dumps(kubeconfig).encode())
    assert release.history() == ["deployed"]
    assert server.token("admin") not in outcome.stdout + outcome.stderr


@one_helm
def test_apply_names_a_missing_helm_and_a_flag_that_does_not_fit(release: Release, tmp_path: Path) -> None:
    release.write_chart({"templates/settings.yaml": SETTINGS})
    assert "`helm` cannot be started" in with_variables(release, PATH=str(tmp_path)).apply(status=1).stderr
    assert "--keep-history needs --uninstall" in release.apply("--keep-history", status=1).stderr
    assert release.history() == []
