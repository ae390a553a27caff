"""What the library says that it supports."""

import json
from dataclasses import dataclass

from chartplan import _native
from chartplan._typed import typed


@dataclass(frozen=True, slots=True, kw_only=True)
class HelmVersion:
    """A Helm that charts can be rendered as. `helm_version=` takes its `version` or one of its `aliases`."""

    version: str
    aliases: tuple[str, ...]
    is_default: bool
    applies_server_side: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Formats:
    """The version of requests that the library reads, and those of the documents that it writes."""

    request: str
    plan: str
    set_plan: str
    memory: str
    state: str


@dataclass(frozen=True, slots=True, kw_only=True)
class RequestField:
    choices: tuple[str, ...] = ()
    """Empty unless the field takes one of a few names."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Support:
    version: str
    helm_versions: tuple[HelmVersion, ...]
    """Newest first."""
    formats: Formats
    report_formats: tuple[str, ...]
    fail_on_codes: tuple[str, ...]
    requests: dict[str, dict[str, RequestField]]
    """The fields of each request, as in `requests["plan"]["old_values"]`."""
    features: tuple[str, ...]
    advice: dict[str, dict[str, str]]
    """The sentence for each remedy of a notice, as in `advice["python"]["rotate"]`. {} stands for its subject."""
    advice_in_sets: dict[str, dict[str, str]]
    """The same, for the releases of a helmfile."""


def describe() -> Support:
    """What this chartplan supports: Helm versions, formats, the fields of each request, and features."""
    return typed(Support, json.loads(_native.describe().json()))
