"""The parts of a plan, under the names that docs/plan-format.md explains. Kubernetes objects stay plain JSON."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict


class IgnoreRule(TypedDict, total=False):
    """Globs on an object's identity, and a JSON Pointer with globs."""

    kind: str
    namespace: str
    name: str
    path: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    """What an unknown waits for, or what made a field change."""

    kind: Literal["input", "draw", "clock", "cluster", "chart"]
    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class UnknownInput:
    """A value that was not known when a plan was made."""

    name: str
    pointer: str
    type: Literal["string", "string-or-empty", "bool", "number", "list", "map", "any"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Gap:
    """A hidden piece of a string."""

    hidden: Literal["unknown", "sensitive"]


@dataclass(frozen=True, slots=True, kw_only=True)
class _Marked:
    """JSON Pointers into `after` or `text`. What stands at one is for display only."""

    unknown: tuple[str, ...]
    sensitive: tuple[str, ...]
    waits_for: dict[str, tuple[Source, ...]]
    pieces: dict[str, tuple[Gap | str, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class _Sides(_Marked):
    before: Any
    after: Any
    before_sensitive: tuple[str, ...]
    before_pieces: dict[str, tuple[Gap | str, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class ListStep:
    """A list item in a path. `key` and `label` are empty if no field names it."""

    index: int
    key: str
    label: str


@dataclass(frozen=True, slots=True, kw_only=True)
class _Field(_Sides):
    edit: Literal["add", "remove", "change"]
    pointer: str
    path: tuple[ListStep | str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class FieldChange(_Field):
    immutable: bool
    secret_changes: bool
    not_applied: bool = False
    because: tuple[Source, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class ValueChange(_Field):
    """One of the user's values that differs from the deployed revision's. `name` is its path as a key of `--set`."""

    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class SideEffect(_Field):
    """From the live object to the one afterwards: what the apply changes though nobody asked for it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Drift(_Field):
    """From what Helm last applied to the live object."""

    reverted: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Conflict:
    """A field that the apply would change and another manager owns."""

    pointer: str
    path: tuple[ListStep | str, ...]
    manager: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Change(_Sides):
    """One object, changed or not. A part of its identity is None where it is unknown or sensitive."""

    api_version: str | None
    kind: str | None
    namespace: str | None
    name: str | None
    source: str
    action: Literal["create", "update", "replace", "delete", "no-op"]
    conditional: bool
    decided_by: tuple[Source, ...]
    left_behind: bool
    ignored: bool
    fields: tuple[FieldChange, ...]
    live: Literal["unread", "absent", "present", "adopted", "foreign"]
    drift: tuple[Drift, ...]
    conflicts: tuple[Conflict, ...]
    checked_by: Literal["nothing", "model", "server"] = "nothing"
    side_effects: tuple[SideEffect, ...] = ()
    because: tuple[Source, ...] = ()
    omitted: bool = False  # it stays as it is, and `omit_unchanged` left out its `before` and `after`


@dataclass(frozen=True, slots=True, kw_only=True)
class Hook(Change):
    events: tuple[str, ...]
    weight: int
    runs: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Crd(Change):
    applied: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Landing:
    kind: str
    namespace: str
    name: str
    pointer: str
    hook: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Generated:
    label: str
    fate: Literal["create", "keep", "move", "regenerate", "rotate", "refresh"]
    landings: tuple[Landing, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Notes(_Marked):
    text: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Assumption:
    text: str
    sources: tuple[Source, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Notice:
    code: str
    message: str
    subject: str = ""
    pointer: str = ""
    remedy: str = ""
    """The option that would mend it, if any. The message ends with how to give that."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ReleaseInfo:
    name: str
    namespace: str
    operation: Literal["none", "install", "upgrade", "uninstall", "install-or-upgrade"]
    revision: int | None
    status: str | None
    deployed_revision: int | None
    made_outside: bool
    rendered: bool
    rollback_to: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ClusterIdentity:
    uid: str | None
    namespace_uid: str | None
    record_uid: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Signer:
    """The OpenPGP key that signed a chart."""

    name: str
    fingerprint: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ChartInfo:
    name: str | None
    version: str | None
    app_version: str | None
    digest: str | None
    source: str | None
    source_digest: str | None
    signer: Signer | None = None
    deployed_version: str | None
