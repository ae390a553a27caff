"""Writes arguments as the JSON of docs/requests.md. The library checks it; this refuses only what JSON would lose."""

import base64
import functools
import json
import math
import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ParamSpec, TypeAlias, TypeGuard

from chartplan._errors import invalid
from chartplan._marks import DiscreetText, Sensitive

FORMAT_VERSION = "1.0"

StrPath: TypeAlias = str | os.PathLike[str]
Content: TypeAlias = str | bytes | os.PathLike[str]
"""A `str` or `bytes` is the content itself. A `Path` is a file to read."""

_P = ParamSpec("_P")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def request(members_of: Callable[_P, dict[str, Any]]) -> Callable[_P, str]:
    """Makes a function return JSON, and keeps its frames, whose variables hold revealed secrets, out of tracebacks."""

    @functools.wraps(members_of)
    def write(*args: _P.args, **kwargs: _P.kwargs) -> str:
        try:
            return DiscreetText(json.dumps({"format_version": FORMAT_VERSION} | members_of(*args, **kwargs)))
        except RecursionError:
            pass
        except BaseException as error:
            raise error.with_traceback(None) from None
        raise invalid("request", "a value holds itself, or is nested too deeply")

    return write


def is_list(value: object) -> TypeGuard[Sequence[object]]:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray | memoryview)


def revealed(value: object) -> object:
    return revealed(value.reveal()) if isinstance(value, Sensitive) else value


def scalar(value: object, field: str) -> object:
    if isinstance(value, float) and not math.isfinite(value):
        raise invalid(field, "a number must be finite")
    if isinstance(value, int) and abs(value) > sys.float_info.max:
        raise invalid(field, "an int is too large for a float64; give it as a str")
    if isinstance(value, str):
        return _unicode(value, field)
    if value is None or isinstance(value, int | float):
        return value
    raise invalid(field, f"cannot be of the type {type(value).__name__}")


def key_of(key: object, field: str) -> str:
    if not isinstance(key, str):
        raise invalid(field, f"a key must be a str, not {type(key).__name__}")
    return _unicode(key, field)


def _unicode(text: str, field: str) -> str:
    if _SURROGATE.search(text):
        raise invalid(field, "holds a lone surrogate, which UTF-8 cannot encode")
    return text


def path_of(path: StrPath, field: str) -> str:
    text = os.fsdecode(path)
    if _SURROGATE.search(text):
        raise invalid(field, "the path is not valid UTF-8")
    return text


def plain(value: object, field: str, *, reveal: bool = False) -> Any:
    """An option as JSON has it. A mark is refused, since the library would not see it.

    `reveal` allows `Sensitive` at any depth, for an option that never reaches a plan.
    """
    if reveal:
        value = revealed(value)
    if isinstance(value, os.PathLike):
        return path_of(value, field)
    if isinstance(value, Mapping):
        return {key_of(key, field): plain(item, f"{field}.{key}", reveal=reveal) for key, item in value.items()}
    if is_list(value):
        return [plain(item, f"{field}[{index}]", reveal=reveal) for index, item in enumerate(value)]
    return scalar(value, field)


def content(value: object, field: str) -> dict[str, Any]:
    if isinstance(value, os.PathLike):
        return {"file": path_of(value, field)}
    if isinstance(value, str):
        value = to_bytes(value, field)
    if not isinstance(value, bytes):
        raise invalid(field, f"must be str, bytes or a Path, not {type(value).__name__}")
    return {"base64": base64.b64encode(value).decode()}


def to_text(data: bytes) -> str:
    """Charts can print any bytes. Those that are not UTF-8 are kept as Python keeps them in file names."""
    return data.decode(errors="surrogateescape")


def to_bytes(text: str, field: str) -> bytes:
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        pass  # that exception holds the text, so it must not become the context of ours
    raise invalid(field, "holds a lone surrogate that stands for no byte")


@request
def settings_request(settings: Mapping[str, object]) -> dict[str, Any]:
    """For settings that never reach a plan, so that any may be `Sensitive`."""
    return {name: plain(value, name, reveal=True) for name, value in settings.items()}


@request
def mask_request(text: str, secrets: Sequence[str]) -> dict[str, Any]:
    if not is_list(secrets):
        raise invalid("secrets", f"must be a sequence of strings, not {type(secrets).__name__}")
    return {"text": content(text, "text"), "secrets": [content(revealed(each), "secrets") for each in secrets]}


@request
def manifests_request(manifests: Mapping[str, object], **options: object) -> dict[str, Any]:
    contents = {name: content(value, name) for name, value in manifests.items()}
    return contents | {name: plain(value, name) for name, value in options.items()}
