"""Unknown and generated values in public charts. They are not in the repository, so these run only on request:

    CHARTPLAN_CORPUS=FOLDER ./dev test terraform

FOLDER holds GROUP/NAME/chart for each chart below.
"""

import os
from pathlib import Path

from workspace import Workspace, assert_hidden

RELEASES = """
variable "corpus" { type = string }
variable "key" { sensitive = true }
variable "tag" { type = string }
locals {
  charts = {
    datadog = { path = "datadog/datadog-2.30.5", values = { agents = { image = { tag = "7.33.${var.tag}" } } } }
    balancer = {
      path   = "eks/aws-load-balancer-controller"
      values = { clusterName = "test", image = { tag = var.tag } }
    }
    grafana = { path = "grafana/grafana", values = { image = { tag = var.tag } } }
  }
}
resource "chartplan_release" "real" {
  for_each          = local.charts
  name              = each.key
  namespace         = var.namespace
  chart             = "${var.corpus}/${each.value.path}/chart"
  wait              = false
  structured_values = each.value.values
  set = each.key != "datadog" ? [] : [{ name = "datadog.apiKey", value = local.later ? var.key : "never" }]
}
"""


def test_public_charts_converge_and_keep_what_they_generate(workspace: Workspace) -> None:
    def generated() -> list[dict[str, str]]:
        return [workspace.secret(name) for name in ("aws-load-balancer-tls", "grafana")]

    key = "0123456789abcdef0123456789abcdef"
    workspace.configure(RELEASES)
    workspace.variables |= {"corpus": str(Path(os.environ["CHARTPLAN_CORPUS"]).resolve()), "key": key, "tag": "1"}
    installed = workspace.converge()
    assert "api-key: (known after apply" in installed.about("datadog")
    assert workspace.secret("datadog")["api-key"] == key
    first = generated()

    workspace.variables["tag"] = "2"
    bumped = workspace.converge()
    assert workspace.revisions() == {"datadog": 2, "balancer": 2, "grafana": 2}
    assert generated() == first
    for secret in (key, first[0]["tls.key"], first[1]["admin-password"]):
        assert_hidden(secret, installed.text + bumped.text)

    workspace.run("destroy", "-auto-approve")  # the charts have cluster-scoped objects, which the next test needs
    assert workspace.revisions() == {}
