"""Where one field comes from, under the names that docs/request.schema.json gives."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from chartplan import _native
from chartplan._plan_format import Source
from chartplan._request import to_text
from chartplan._typed import typed


@dataclass(frozen=True, slots=True, kw_only=True)
class Setter:
    """What gave a value. `name` is that of the file or the flag."""

    kind: Literal["unset", "default", "file", "flag", "release"]
    name: str
    line: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class UsedValue:
    """A value that a field depends on. A `switch` decides whether the field is there at all."""

    name: str
    value: Any
    unknown: bool
    sensitive: bool
    set_by: Setter
    switch: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class TemplateLine:
    file: str
    line: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """It is safe to show: `str(explanation)` is what `chartplan explain` prints."""

    object: str
    pointer: str
    value: Any
    unknown: bool
    sensitive: bool
    waits_for: tuple[Source, ...]
    values: tuple[UsedValue, ...]
    complete: bool
    written_by: tuple[TemplateLine, ...]
    because: tuple[Source, ...]
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


def explanation_of(result: _native.Result) -> Explanation:
    return typed(Explanation, json.loads(result.json()) | {"_text": to_text(result.output())})
