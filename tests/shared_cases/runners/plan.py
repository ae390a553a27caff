#!/usr/bin/env python
"""Usage: plan.py CHART REQUEST [PORT reads|dry-runs]. It plans the request in the binding's own types."""

import http.client
import json
import sys
from contextlib import closing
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


def open_reader(port: str, abilities: str) -> chartplan.Cluster:
    def exchange(method: str, path: str, body: bytes | None, headers: dict[str, str]) -> tuple[int, bytes]:
        with closing(http.client.HTTPConnection("127.0.0.1", int(port), timeout=60)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.read()

    def read(it: chartplan.ClusterRead) -> tuple[int, bytes]:
        return exchange("GET", it.path, None, {"Accept": it.accept})

    def dry_run(it: chartplan.ClusterWrite) -> tuple[int, bytes]:
        return exchange(it.method, it.path, it.body, {"Content-Type": it.content_type})

    return chartplan.open_reader(read, dry_run=dry_run if abilities == "dry-runs" else None)


def main(chart: str, text: str, *reader: str) -> None:
    request = json.loads(text)
    if reader:
        request["cluster"] = open_reader(*reader)
    request["values"] = [document_of(given) for given in request.get("values", [])]
    request["set_values"] = {it["path"]: with_mark(value_of(it), it, []) for it in request.get("set_values", [])}
    if "previous_manifests" in request:
        request["previous_manifests"] = value_of(request["previous_manifests"])
    plan = chartplan.plan(request.pop("name"), chart, **request)
    sys.stdout.buffer.write(plan.to_json().encode() + b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
