"""A loaded chart, and the request that loads one."""

import functools
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from chartplan import _native
from chartplan._errors import invalid
from chartplan._plan import json_of
from chartplan._plan_format import Signer
from chartplan._request import Content, StrPath, content, key_of, path_of, plain, request
from chartplan._typed import typed

ChartSource: TypeAlias = StrPath | bytes | Mapping[str, Content]


@dataclass(frozen=True, slots=True, kw_only=True)
class Origin:
    """Where a chart came from, and what the repository or registry calls its archive."""

    reference: str
    digest: str
    signer: Signer | None = None
    """None unless it was loaded with `verify=True`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class _Description:
    metadata: dict[str, Any]
    digest: str
    origin: Origin


class Chart:
    """From `load_chart`. It never changes, so many calls and threads can share it."""

    def __init__(self, context: _native.Context, handle: _native.Chart) -> None:
        self._context = context
        self._handle = handle

    @functools.cached_property
    def _description(self) -> _Description:
        return typed(_Description, json.loads(self._context.describe(self._handle).json()))

    @property
    def metadata(self) -> Mapping[str, Any]:
        """The fields of Chart.yaml."""
        return self._description.metadata

    @property
    def name(self) -> str:
        return str(self.metadata["name"])

    @property
    def version(self) -> str:
        return str(self.metadata["version"])

    @property
    def digest(self) -> str:
        """Of all that a render can see."""
        return self._description.digest

    @property
    def origin(self) -> Origin:
        return self._description.origin

    def __repr__(self) -> str:
        return f"<Chart {self.name} {self.version}>"


@request
def source_request(source: object, options: Mapping[str, object]) -> dict[str, Any]:
    members = {
        name: json_of(value) if name == "plan" else plain(value, name, reveal=True) for name, value in options.items()
    }
    if isinstance(source, str):
        return members | {"reference": path_of(source, "chart")}
    if isinstance(source, os.PathLike):
        return members | {"path": path_of(source, "chart")}
    if isinstance(source, Mapping):
        files = [{"path": key_of(path, "chart"), **content(file, f"chart[{path!r}]")} for path, file in source.items()]
        return members | {"files": files}
    raise invalid("chart", f"must be a str, a Path, bytes or a mapping of files, not {type(source).__name__}")
