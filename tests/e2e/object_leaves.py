"""Objects as flat tables of their scalars, and the places in them that a plan names.

It knows far less of Kubernetes than chartplan does, so that the two are not wrong in the same way.
"""

import base64
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

BOOKKEEPING = {
    "apiVersion",
    "status",
    *(f"metadata/{key}" for key in ("generation", "managedFields", "name", "namespace", "resourceVersion", "uid")),
    "metadata/labels/app.kubernetes.io/managed-by",
    "metadata/annotations/meta.helm.sh/release-name",
    "metadata/annotations/meta.helm.sh/release-namespace",
    "metadata/annotations/deprecated.daemonset.template.generation",
    "metadata/annotations/kubectl.kubernetes.io/last-applied-configuration",
}


@dataclass(frozen=True)
class Item:
    """A step into a list: to the item of that name, or else to that position."""

    name: str | None
    number: int  # among those of the same name
    content: Any = field(compare=False, repr=False)


Leaf = tuple[str | Item, ...]
Leaves = dict[Leaf, Any]


def name_of(item: Any, list_name: object) -> str | None:
    keys = {"ports": ("containerPort", "port"), "volumeMounts": ("mountPath",)}.get(str(list_name), ("name",))
    return next((str(item[key]) for key in keys if key in item), None) if isinstance(item, dict) else None


def walk(value: Any, path: Leaf) -> Iterator[tuple[Leaf, Any]]:
    is_bookkeeping = len(path) <= 3 and "/".join(map(str, path)) in BOOKKEEPING
    if value is None or is_bookkeeping or path[-2:] == ("metadata", "creationTimestamp"):
        return
    if value and isinstance(value, dict):
        for key, child in value.items():
            yield from walk(child, (*path, str(key)))
    elif value and isinstance(value, list):
        seen: Counter[str | None] = Counter()
        for item in value:
            name = name_of(item, path[-1])
            yield from walk(item, (*path, Item(name, seen[name], item)))
            seen[name] += 1
    elif path:
        yield path, value


def leaves_of(document: Any) -> Leaves:
    if document and document["kind"] == "Secret" and "stringData" in document:
        encoded = {
            key: base64.b64encode(str(text or "").encode()).decode()
            for key, text in (document["stringData"] or {}).items()
        }
        document = {**document, "data": {**(document.get("data") or {}), **encoded}, "stringData": None}
    return dict(walk(document, ()))


def is_same(a: Any, b: Any) -> bool:
    """The server leaves out zeros."""
    return bool(a == b or (not a and not b))


def describe(leaf: Leaf) -> str:
    return "".join(f".{step}" if isinstance(step, str) else f"[{step.name or step.number}]" for step in leaf)


def is_within(leaf: Leaf, path: list[Any]) -> bool:
    """Of a path in a plan. Positions shift, so an item that it does not name stands for its whole list."""
    for own, step in zip(leaf, path, strict=False):
        if isinstance(own, str):
            if own != step:
                return False
        elif isinstance(step, str) or not step["key"] or not isinstance(own.content, dict):
            return True
        elif str(own.content.get(step["key"])) != step["label"]:
            return False
    return len(leaf) >= len(path)


def path_of_pointer(pointer: str) -> list[str]:
    return [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]
