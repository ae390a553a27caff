"""Small charts in memory, and a cluster that a function serves."""

import json
from pathlib import Path
from typing import Any

from chartplan import ClusterRead, Limits, Plan

ROOT = Path(__file__).resolve().parents[3]
SHOP = ROOT / "examples/charts/shop"


def chart_with(data: str) -> dict[str, str]:
    """A chart of one ConfigMap, whose `data.it` is that template text."""
    return {
        "Chart.yaml": "apiVersion: v2\nname: tiny\nversion: 1.2.3\n",
        "templates/map.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: web\ndata:\n  it: " + data + "\n",
    }


ECHO = chart_with("{{ toJson .Values | quote }}")
ENDLESS = chart_with("{{ $all := until 100000 }}{{ range $all }}{{ range $all }}{{ end }}{{ end }}x")
NO_STEP_LIMIT: Limits = {"steps": 10**15}


def shown(plan: Plan) -> Any:
    return plan.changes[0].after["data"]["it"]


_RESOURCES = [{"name": f"{kind.lower()}s", "kind": kind, "namespaced": True} for kind in ("ConfigMap", "Secret")]
_BODIES = {
    "/version": {"gitVersion": "v1.33.7", "major": "1", "minor": "33"},
    "/api": {"kind": "APIVersions", "versions": ["v1"]},
    "/apis": {"kind": "APIGroupList", "groups": []},
    "/api/v1": {"kind": "APIResourceList", "resources": _RESOURCES},
    "/api/v1/namespaces/default": {"kind": "Namespace", "apiVersion": "v1", "metadata": {"name": "default"}},
    "/api/v1/namespaces/default/secrets": {"kind": "SecretList", "apiVersion": "v1", "metadata": {}, "items": []},
}


def empty_cluster_reply(path: str) -> tuple[int, bytes]:
    body = _BODIES.get(path.partition("?")[0])
    return (200, json.dumps(body).encode()) if body else (404, b'{"kind": "Status", "reason": "NotFound"}')


def read_empty_cluster(read: ClusterRead) -> tuple[int, bytes]:
    return empty_cluster_reply(read.path)
