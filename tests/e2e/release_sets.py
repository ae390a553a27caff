"""Helmfiles of small charts, for the tests of what is done with a release set."""

import json
from pathlib import Path
from typing import Any

import yaml
from harness import ROOT, ChartWriter
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

# It renders its value `objects`, which may be a template.
ANYTHING = {"templates/all.yaml": "{{ tpl .Values.objects . }}\n", "values.yaml": "objects: ''\n"}


def config_map(name: str, data: str = "{}", metadata: str = "") -> str:
    return f"---\napiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}, {metadata}}}\ndata: {data}\n"


def entry(name: str, objects: str | None = None, **fields: Any) -> dict[str, Any]:
    """A release of ANYTHING, by default with a ConfigMap of its own name."""
    values = [{"objects": config_map(name) if objects is None else objects}, *fields.pop("values", [])]
    return {"name": name, "chart": "./anything", "values": values, **fields}


def write_helmfile(folder: Path, *releases: dict[str, Any], **fields: Any) -> None:
    ChartWriter(folder)(ANYTHING, "anything")
    (folder / "helmfile.yaml").write_text(yaml.safe_dump({**fields, "releases": list(releases)}, width=10_000))


def checked(plan: Any) -> Any:
    """A set's plan, once it is seen to keep to its schema."""
    of_one, of_set = (json.loads((ROOT / f"docs/{name}.schema.json").read_text()) for name in ("plan", "set-plan"))
    registry = Registry().with_resource("plan.schema.json", Resource.from_contents(of_one))
    Draft202012Validator(of_set, registry=registry).validate(plan)
    assert plan.keys() == of_set["properties"].keys()
    return plan


def plans_of(plan: Any) -> dict[str, Any]:
    """By the names of their releases, in the order of the apply."""
    return {each["plan"]["release"]["name"]: each["plan"] for each in plan["releases"]}


def operations_of(plan: Any) -> dict[str, str]:
    return {name: each["release"]["operation"] for name, each in plans_of(plan).items()}
