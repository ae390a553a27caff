#!/usr/bin/env python
"""Usage: plan.py CHART REQUEST. It says the request again with the binding's own types, and prints the plan."""

import json
import sys
from pathlib import Path
from typing import Any

import chartplan
from chartplan import Document, Sensitive, Unknown


def with_mark(value: Any, mark: dict[str, Any], steps: list[str]) -> Any:
    if not steps:
        value = Unknown(mark.get("type", "string")) if mark.get("unknown") else value
        return Sensitive(value) if mark.get("sensitive") else value
    key = int(steps[0]) if isinstance(value, list) else steps[0].replace("~1", "/").replace("~0", "~")
    value[key] = with_mark(value[key], mark, steps[1:])
    return value


def value_of(given: dict[str, Any]) -> Any:
    value = Path(given["file"]) if "file" in given else given.get("text", given.get("value"))
    for mark in given.get("marks", []):
        value = with_mark(value, mark, mark["pointer"].split("/")[1:])
    return value


def document_of(given: dict[str, Any]) -> Document | Sensitive[Document]:
    document = Document(Unknown() if given.get("unknown") else value_of(given), name=given.get("name"))
    return Sensitive(document) if given.get("sensitive") else document


def main(chart: str, text: str) -> None:
    request = json.loads(text)
    request["values"] = [document_of(given) for given in request.get("values", [])]
    request["set_values"] = {it["path"]: with_mark(value_of(it), it, []) for it in request.get("set_values", [])}
    if "previous_manifests" in request:
        request["previous_manifests"] = value_of(request["previous_manifests"])
    plan = chartplan.plan(request.pop("name"), chart, **request)
    sys.stdout.buffer.write(plan.to_json().encode() + b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
