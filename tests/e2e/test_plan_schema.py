"""Real plans against docs/plan.schema.json."""

import json
from pathlib import Path
from typing import Any

import pytest
from cluster_charts import LOOKED_UP_PASSWORD, SETTINGS, WEB
from harness import ROOT, ChartWriter, Program
from jsonschema import Draft202012Validator
from live_cluster import Release, change_of, one_helm

SCHEMA = json.loads((ROOT / "docs/plan.schema.json").read_text())

CHART = {
    "templates/web.yaml": WEB,
    "templates/settings.yaml": "{{ if not .Values.bare }}\n" + SETTINGS + "{{ end }}",
    "templates/admin.yaml": LOOKED_UP_PASSWORD,
    "templates/hook.yaml": """\
apiVersion: v1
kind: ConfigMap
metadata:
  name: hook-{{ randAlpha 6 | lower }}
  annotations: {helm.sh/hook: pre-upgrade}
""",
    "templates/NOTES.txt": "The colour is {{ .Values.colour }}.",
}

DEFINITION = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a.demo.test}}"


def inlined(schema: Any) -> Any:
    """The schema with each reference replaced, and each allOf merged into the object that has it."""
    if isinstance(schema, list):
        return [inlined(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return inlined(SCHEMA["$defs"][schema["$ref"].removeprefix("#/$defs/")])
    merged = {key: inlined(value) for key, value in schema.items() if key != "$defs"}
    for base in merged.pop("allOf", []):
        merged["properties"] = base["properties"] | merged["properties"]
    if "required" in merged:
        merged["additionalProperties"] = False
    return merged


def assert_described(plan: Any) -> None:
    """The published schema admits the members of later versions, but today's must all be in it."""
    for schema in (SCHEMA, inlined(SCHEMA)):
        Draft202012Validator(schema).validate(plan)


def test_the_schema_accepts_the_stored_plan_and_rejects_damaged_ones() -> None:
    Draft202012Validator.check_schema(SCHEMA)
    plan = json.loads((ROOT / "tests/plan/format-1.0/plan.json").read_text())
    assert_described(plan)
    change = plan["changes"][0]
    damages: list[dict[str, Any]] = [{"action": "patch"}, {"unknown": ["data"]}, {"fields": [{}]}]
    for damage in damages:
        assert not Draft202012Validator(SCHEMA).is_valid(plan | {"changes": [change | damage]})


@pytest.mark.parametrize(
    "flags",
    [
        "--offline",
        "--offline --unknown tag --unknown bare=bool --set-sensitive colour=x",
        "--offline --unknown-values later.yaml",
        "--offline --post-renderer cat",
        "--unknown-cluster",
        "--previous-state state.json",
        "--previous-state state.json --set bare=true,app=other --unknown tag",
        "--previous-state state.json --set tag=2 --omit-unchanged",
        "--previous-state state.json --rotate *",
        "--previous-state state.json --uninstall",
        "--previous-manifests old.yaml --set tag=2",
    ],
)
def test_plans_without_a_cluster(chartplan: Program, write_chart: ChartWriter, tmp_path: Path, flags: str) -> None:
    chart = write_chart(CHART | {"crds/a.yaml": DEFINITION})
    chartplan("resolve", "demo", chart, "--offline", "--save-state", "state.json")
    (tmp_path / "old.yaml").write_text(chartplan("template", "demo", chart).stdout)
    assert_described(chartplan("plan", "demo", chart, "-o", "json", *flags.split()).json())


@one_helm
def test_a_plan_with_drift_and_conflicts(release: Release) -> None:
    release.install(CHART)
    release.edit("apps/v1/deployments/web", "/spec/template/spec/containers/0/image", "other")
    plan = release.plan()
    deployment = change_of(plan, "Deployment", "web")
    assert deployment["drift"]
    assert deployment["conflicts"]
    assert_described(plan)
