"""Times a plan with nothing to do, of ten releases, with chartplan_release and with helm_release's manifest experiment.

usage: ./dev bench-terraform [CHART]

The default chart has a Deployment, a Service and a ConfigMap for each of three components. Another must generate no
values and name its cluster-scoped objects after the release, or helm_release never settles.
Fails unless chartplan is three times as fast.
"""

import os
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from cluster_charts import SETTINGS, WEB
from live_cluster import ApiServer
from workspace import PROVIDER, Workspace

RUNS = 3
GOAL = 3

SERVICE = "apiVersion: v1\nkind: Service\nmetadata:\n  name: web\nspec:\n  ports: [{port: 80}]\n"

# Helm adds this label itself, which makes an apply of helm_release fail unless the chart has it.
LABELS = "labels: {app.kubernetes.io/managed-by: Helm}"

PROVIDERS = {
    "chartplan_release": PROVIDER,
    "helm_release": """
provider "helm" {
  kubernetes  = { config_path = var.kubeconfig }
  experiments = { manifest = true }
}
""",
}

RELEASES = """
resource "%(kind)s" "each" {
  count     = 10
  name      = "${var.namespace}-${count.index}"
  namespace = var.namespace
  chart     = "%(chart)s"
  wait      = false
}
"""


class Timing(NamedTuple):
    wall: float
    cpu: float  # of Terraform and its providers, without the API server


def templates() -> list[str]:
    return [
        text.replace(f"\n  name: {name}\n", f"\n  name: {{{{ .Release.Name }}}}-{component}\n  {LABELS}\n")
        for component in ("api", "worker", "proxy")
        for text, name in ((WEB, "web"), (SERVICE, "web"), (SETTINGS, "settings"))
    ]


def install(kind: str, folder: Path, chart: str) -> Workspace:
    folder.mkdir()
    workspace = Workspace("terraform", folder, ApiServer(Path(os.environ["KUBECONFIG"])))
    workspace.chart("demo", *templates())
    workspace.configure(RELEASES % {"kind": kind, "chart": chart}, PROVIDERS[kind])
    workspace.run("apply", "-auto-approve")
    return workspace


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_empty_plan(workspace: Workspace) -> Timing:
    wall, cpu = time.monotonic(), children_cpu()
    workspace.plan(status=0)
    return Timing(time.monotonic() - wall, children_cpu() - cpu)


def main() -> int:
    chart = str(Path(sys.argv[1]).resolve()) if len(sys.argv) > 1 else "./demo"
    with tempfile.TemporaryDirectory() as folder:
        workspaces = [install(kind, Path(folder) / kind, chart) for kind in PROVIDERS]
        # In turns, so that other load on the machine falls on both alike.
        rounds = [[time_empty_plan(workspace) for workspace in workspaces] for _ in range(RUNS)]
    ours, theirs = (Timing(*map(statistics.median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True))
    for kind, timing in zip(PROVIDERS, (ours, theirs), strict=True):
        print(f"{kind:18} {timing.wall:6.2f} s wall {timing.cpu:6.2f} s CPU")
    print(f"{'ratio':18} {theirs.wall / ours.wall:6.1f}        {theirs.cpu / ours.cpu:6.1f}")
    return 0 if theirs.wall >= GOAL * ours.wall else 1


if __name__ == "__main__":
    sys.exit(main())
