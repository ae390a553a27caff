"""Secrets that no mark covers: those that the command guesses, and those that stray in the cluster."""

import json
from typing import Any

import pytest
from harness import ChartWriter, Program
from live_cluster import Release, change_of, one_helm

SETTINGS = """\
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data:
  settings.yaml: {{ toYaml .Values | quote }}
"""

WORKER = """\
apiVersion: apps/v1
kind: Deployment
metadata: {name: worker}
spec:
  selector: {matchLabels: {app: worker}}
  template:
    metadata: {labels: {app: worker}}
    spec:
      containers:
      - {name: worker, image: worker, command: [work, {{ .Values.legacy | ternary .Values.pin "--sso" }}]}
"""


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ({"SMTP_PASSWORD": "tiger42"}, "SMTP_PASSWORD: (sensitive)"),
        ({"env": [{"name": "API_TOKEN", "value": "tiger42"}]}, "value: (sensitive)"),
        ({"queue": "amqp://shop:tiger42@broker"}, "amqp://shop:(sensitive)@broker"),
        ({"ini": "user = mail\npassword = tiger42\n"}, "user = mail"),
    ],
)
def test_the_command_guesses_unless_told_not_to(
    chartplan: Program, write_chart: ChartWriter, values: dict[str, Any], shown: str
) -> None:
    plan = ["plan", "web", str(write_chart({"templates/a.yaml": SETTINGS})), "--offline", "-o", "json", "-f", "-"]
    stdin = json.dumps({**values, "automountServiceAccountToken": False, "existingSecret": "mail"}).encode()
    guessed = chartplan(*plan, stdin=stdin).stdout
    assert "tiger42" not in guessed
    assert all(text in guessed for text in (shown, "automountServiceAccountToken: false", "existingSecret: mail"))
    assert "tiger42" in chartplan(*plan, "--guess-secrets=false", stdin=stdin).stdout


def test_a_pattern_that_matches_only_under_another_is_used(chartplan: Program, write_chart: ChartWriter) -> None:
    chart = write_chart({"templates/a.yaml": SETTINGS})
    patterns = [f"--sensitive-key={pattern}" for pattern in ("login", "pin", "login,pin")]
    plan = chartplan("plan", "web", chart, "--offline", "--set=login.pin=1", *patterns, "-o", "json").json()
    assert [each["message"].split("`")[1] for each in plan["warnings"]] == ["login,pin"]


@one_helm
def test_a_secret_that_an_undone_rollout_brings_back_is_masked(release: Release) -> None:
    path, field = "apps/v1/deployments/worker", "/spec/template/spec/containers/0/command"
    pin = "--set-sensitive=pin=tiger42"
    release.install({"templates/worker.yaml": WORKER}, pin, "--set=legacy=true")
    release.apply(pin, "--set=legacy=false")
    release.edit(path, field, ["work", "tiger42"])
    plan = release.plan(pin, "--set=legacy=false")
    assert change_of(plan, "Deployment", "worker")["drift"]
    assert "tiger42" not in json.dumps(plan)
