"""Turns Python values into documents and settings, with each `Unknown` and `Sensitive` as a mark beside the value."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias

from chartplan._errors import invalid
from chartplan._marks import Sensitive, Unknown
from chartplan._request import Content, StrPath, content, is_list, key_of, path_of, plain, revealed, scalar


@dataclass(frozen=True, slots=True)
class Document:
    """Values as YAML or JSON text, or with a `name` for errors and for "known after apply"."""

    source: Content | Mapping[str, object] | Unknown = field(repr=False)
    _: KW_ONLY
    name: str | None = None


_Source: TypeAlias = Mapping[str, object] | os.PathLike[str] | Document | Unknown
_Layer: TypeAlias = _Source | Sensitive[_Source] | StrPath
Values: TypeAlias = _Layer | Sequence[_Layer]
"""One or more sources, merged in order as Helm's -f files are. A bare `str` is a file's path."""


def documents(values: object) -> list[dict[str, Any]]:
    layers = values if is_list(values) else [values]
    return [_document(layer, f"values[{index}]") for index, layer in enumerate(layers)]


def settings(values: object) -> list[dict[str, Any]]:
    if not isinstance(values, Mapping):
        raise invalid("set_values", "must be a mapping from paths to values")
    return [
        {"path": key_of(path, "set_values"), **_setting(value, f"set_values[{path!r}]")}
        for path, value in values.items()
    ]


def _document(layer: object, place: str) -> dict[str, Any]:
    if isinstance(layer, str):
        return {"file": path_of(layer, place)}
    if isinstance(layer, Sensitive):
        # If it were text, taking it for a path would print it in the error about a missing file.
        if isinstance(revealed(layer), str):
            raise invalid(place, "say whether a sensitive str is a file or YAML, with Path(...) or Document(...)")
        return _source(revealed(layer), place, is_secret=True) | {"sensitive": True}
    return _source(layer, place, is_secret=False)


def _source(source: object, place: str, *, is_secret: bool) -> dict[str, Any]:
    if isinstance(source, Document):
        return _source(source.source, place, is_secret=is_secret) | {"name": plain(source.name, f"{place}.name")}
    if isinstance(source, Unknown):
        return {"unknown": True}
    if isinstance(source, Mapping):
        return _marked(source, place, is_secret=is_secret)
    if isinstance(source, str | bytes | os.PathLike):
        return content(source, place)
    raise invalid(place, f"must be a mapping, a path, a Document or an Unknown, not {type(source).__name__}")


def _setting(value: object, place: str) -> dict[str, Any]:
    is_secret, value = isinstance(value, Sensitive), revealed(value)
    if isinstance(value, Unknown):
        members = _unknown(value, place)
    elif isinstance(value, bytes | os.PathLike):
        members = content(value, place)
    else:
        members = _marked(value, place, is_secret=is_secret)
    return members | {"sensitive": is_secret}


def _unknown(value: Unknown, place: str) -> dict[str, Any]:
    return {"unknown": True, "type": plain(value.type, place)}


def _marked(root: object, root_place: str, *, is_secret: bool) -> dict[str, Any]:
    marks: dict[str, dict[str, Any]] = {}

    def unmarked(value: object, pointer: str, place: str, is_secret: bool) -> object:
        if isinstance(value, Sensitive):
            marks[pointer] = {"sensitive": True}
            value, is_secret = revealed(value), True
        if isinstance(value, Unknown):
            marks.setdefault(pointer, {}).update(_unknown(value, place))
            return None

        def part(item: object, step: str, written: str) -> object:
            escaped = step.replace("~", "~0").replace("/", "~1")
            # The keys inside a secret are part of it, so an error's place stops above them.
            return unmarked(item, f"{pointer}/{escaped}", place if is_secret else place + written, is_secret)

        if isinstance(value, Mapping):
            return {key: part(item, key_of(key, place), f".{key}") for key, item in value.items()}
        if is_list(value):
            return [part(item, str(index), f"[{index}]") for index, item in enumerate(value)]
        return scalar(value, place)

    value = unmarked(root, "", root_place, is_secret)
    return {"value": value, "marks": [{"pointer": pointer, **mark} for pointer, mark in marks.items()]}
