"""Ways to reach the cluster, and ways to fail to."""

import json
import socket

from cluster_charts import SETTINGS
from workspace import Workspace, release


def provider(kubernetes: str) -> str:
    return f'provider "chartplan" {{\n  kubernetes = {{ {kubernetes} }}\n}}\n'


def test_a_cluster_that_cannot_be_read_is_an_error_and_keeps_the_state(workspace: Workspace) -> None:
    server = workspace.server
    workspace.chart("demo", SETTINGS)
    demo = release("demo", "demo")
    trusting = f'host = "{server.url}", cluster_ca_certificate = file("{server.authority}")'
    with socket.socket() as dead:  # bound and not listening, so that the port is no one else's
        dead.bind(("127.0.0.1", 0))
        mistakes = {
            "config_path = file(var.kubeconfig)": "looks like the content of a kubeconfig",
            'config_path = "missing"': "the kubeconfig missing does not exist",
            f'{trusting}, token = "wrong-token"': "Unauthorized",
            "": "no cluster is configured",
            f'host = "https://127.0.0.1:{dead.getsockname()[1]}"': "connection refused",
        }
        for settings in mistakes:
            workspace.configure(demo, provider(settings))
            failed = workspace.plan(status=1)
            assert "cannot be planned" in failed
            assert server.token("admin") not in failed

        credential = {"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential"}
        (workspace.folder / "credential").write_text(
            json.dumps({**credential, "status": {"token": server.token("admin")}})
        )
        plugin = f'exec = {{ api_version = "{credential["apiVersion"]}", command = "cat", args = ["credential"] }}'
        workspace.configure(demo, provider(f"{trusting}, {plugin}"))
        workspace.converge()

        for settings, complaint in mistakes.items():
            workspace.configure(demo, provider(settings))
            failed = workspace.run("apply", "-refresh-only", "-auto-approve", status=1)
            assert complaint in failed, failed.text
            assert server.token("admin") not in failed
            assert workspace.state().keys() == {"demo"}


def test_a_kubeconfig_may_be_unknown_at_plan_time(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS)
    workspace.configure(release("demo", "demo"), provider('config_path = local.later ? var.kubeconfig : "never"'))
    first = workspace.converge()
    assert "for a cluster that is not known yet" in first
    assert "colour: red" in first

    workspace.variables["round"] = 2
    assert "chartplan_release.demo will be updated in-place" in workspace.converge()
    assert workspace.revisions() == {"demo": 1}
