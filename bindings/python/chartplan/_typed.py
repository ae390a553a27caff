"""Reads a result's JSON into dataclasses, by their annotations. Members that a newer library adds are skipped."""

import dataclasses
import functools
from collections.abc import Callable
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

_T = TypeVar("_T")


def typed(kind: type[_T], members: dict[str, Any]) -> _T:
    made: _T = _reader(kind)(members)
    return made


def _reader(kind: Any) -> Callable[[Any], Any]:
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return _dataclass_reader(kind)
    if get_origin(kind) is tuple:
        read_item = _reader(get_args(kind)[0])
        return lambda items: tuple(map(read_item, items))
    if get_origin(kind) is dict:
        read_value = _reader(get_args(kind)[1])
        return lambda members: {key: read_value(value) for key, value in members.items()}
    if get_origin(kind) is UnionType:
        read_object = _reader(get_args(kind)[0])
        return lambda value: read_object(value) if isinstance(value, dict) else value
    return lambda value: value


@functools.cache
def _dataclass_reader(kind: Any) -> Callable[[Any], Any]:
    fields = dataclasses.fields(kind)
    readers = {field.name: _reader(field.type) for field in fields}
    required = {field.name for field in fields if field.default is field.default_factory is dataclasses.MISSING}
    return lambda members: kind(
        **{name: read(members[name]) for name, read in readers.items() if name in required or name in members}
    )
