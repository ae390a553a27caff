"""Turns Python values into documents and settings, with each `Unknown` and `Sensitive` as a mark beside the value."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias

from chartplan._errors import invalid
from chartplan._marks import Concatenation, Sensitive, Unknown, stand_in_within
from chartplan._request import Content, StrPath, content, is_list, key_of, path_of, plain, revealed, scalar


@dataclass(frozen=True, slots=True)
class Document:
    """Values as YAML or JSON text, or with a `name` for errors and for "known after apply"."""

    source: Content | Mapping[Any, object] | Unknown = field(repr=False)
    _: KW_ONLY
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Url:
    """A values file to download. Its server may stay silent for `timeout_seconds`, or else for two minutes."""

    address: str = field(repr=False)
    _: KW_ONLY
    timeout_seconds: int | None = None


_Source: TypeAlias = Mapping[Any, object] | os.PathLike[str] | Document | Url | Unknown
_Layer: TypeAlias = _Source | Sensitive[_Source] | StrPath
Values: TypeAlias = _Layer | Sequence[_Layer]
"""One or more sources, merged in order as Helm's -f files are. A bare `str` is a file's path or its URL."""


def documents(values: object, option: str) -> list[dict[str, Any]]:
    layers = values if is_list(values) else [values]
    return [_document(layer, f"{option}[{index}]") for index, layer in enumerate(layers)]


def settings(values: object, option: str) -> list[dict[str, Any]]:
    if not isinstance(values, Mapping):
        raise invalid(option, "must be a mapping from paths to values")
    return [{"path": key_of(path, option), **_setting(value, f"{option}[{path!r}]")} for path, value in values.items()]


def unformatted(value: object, place: str) -> object:
    """Refuses a string into which a `Sensitive` was formatted, since that would be deployed in the secret's place."""
    if isinstance(value, str) and (stand_in := stand_in_within(value)):
        raise invalid(
            place,
            f"holds the text {stand_in}, which is what a Sensitive becomes in an f-string. Build the string with "
            "chartplan.concat(); if that text is meant, give the values as bytes or in a file",
        )
    return value


def _document(layer: object, place: str) -> dict[str, Any]:
    if isinstance(layer, str):
        return {"url" if layer.startswith(("http://", "https://")) else "file": path_of(layer, place)}
    if isinstance(layer, Sensitive):
        # If it were text, taking it for a path would print it in the error about a missing file.
        if isinstance(revealed(layer), str):
            raise invalid(place, "say whether a sensitive str is a file or YAML, with Path(...) or Document(...)")
        return _source(revealed(layer), place, is_secret=True) | {"sensitive": True}
    return _source(layer, place, is_secret=False)


def _source(source: object, place: str, *, is_secret: bool) -> dict[str, Any]:
    if isinstance(source, Document):
        return _source(source.source, place, is_secret=is_secret) | {"name": plain(source.name, f"{place}.name")}
    if isinstance(source, Url):
        timeout = plain(source.timeout_seconds, f"{place}.timeout_seconds")
        return {"url": plain(source.address, place), "timeout_seconds": timeout}
    if isinstance(source, Unknown):
        return {"unknown": True}
    if isinstance(source, Mapping):
        return _marked(source, place, is_secret=is_secret)
    if isinstance(source, str | bytes | os.PathLike):
        return content(unformatted(source, place), place)
    raise invalid(place, f"must be a mapping, a path, a Document, a Url or an Unknown, not {type(source).__name__}")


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


def _is_string(part: object) -> bool:
    part = revealed(part)
    return part.type.startswith("string") if isinstance(part, Unknown) else isinstance(part, str | Concatenation)


def _key(key: object, place: str) -> str:
    """As Helm reads `80:` and `true:` in a file."""
    if isinstance(key, bool):
        return "true" if key else "false"
    return str(int(key)) if isinstance(key, int) else key_of(unformatted(key, place), place)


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

        if isinstance(value, Concatenation):
            marks.setdefault(pointer, {})["concat"] = True
            value = value.parts
            if not all(map(_is_string, value)):
                raise invalid(
                    place, "each part of concat() must be a str, an Unknown string, or one of those in Sensitive"
                )
        if isinstance(value, Mapping):
            members = {_key(key, place): item for key, item in value.items()}
            if len(members) < len(value):
                raise invalid(place, "has a key twice, as a str and as an int or a bool")
            return {key: part(item, key, f".{key}") for key, item in members.items()}
        if is_list(value):
            return [part(item, str(index), f"[{index}]") for index, item in enumerate(value)]
        return scalar(unformatted(value, place), place)

    value = unmarked(root, "", root_place, is_secret)
    return {"value": value, "marks": [{"pointer": pointer, **mark} for pointer, mark in marks.items()]}
