"""What rendering, resolving, applying and canonicalizing give. A repr leaves out what can hold secrets."""

import base64
import json
from dataclasses import dataclass, field
from typing import Any, Literal

from chartplan import _native
from chartplan._plan import Plan, plan_of
from chartplan._request import to_text
from chartplan._typed import typed


@dataclass(frozen=True, slots=True, kw_only=True)
class Manifest:
    """One YAML document, and the chart's file that it came from."""

    source: str
    text: str = field(repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rendering:
    """`text`, which is also its `str`, is what `helm template` prints.

    `manifests`, `hooks` and `crds` are empty without `list_documents`, and `files` without `list_files`.
    """

    text: str = field(repr=False)
    notes: str = field(repr=False)
    warnings: tuple[str, ...]
    manifests: tuple[Manifest, ...]
    hooks: tuple[Manifest, ...]
    crds: tuple[Manifest, ...]
    files: dict[str, str] = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True, kw_only=True)
class Instructions:
    """What an installer must be told, so that it does what the plan says."""

    command: Literal["none", "install", "upgrade", "rollback", "uninstall"]
    server_side: bool
    force_conflicts: bool
    force_replace: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Resolution:
    """What to hand to an installer of your own. All but `plan` and `instructions` holds secrets."""

    has_changes: bool
    plan: Plan
    instructions: Instructions = Instructions(
        command="none", server_side=False, force_conflicts=False, force_replace=False
    )
    archive: bytes = field(repr=False)
    """The frozen chart, a .tgz file. It is empty unless there is something to install."""
    values: str = field(repr=False)
    """The complete values to install it with, as JSON."""
    state: str = field(repr=False)
    """To keep for `previous_state`."""
    memory: str = field(repr=False)
    secrets: tuple[str, ...] = field(repr=False)
    """For `mask`."""
    manifests: tuple[Manifest, ...]
    hooks: tuple[Manifest, ...]
    crds: tuple[Manifest, ...]
    notes: str = field(repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Applied:
    """What an apply did. It holds no secret. Unless it has changes, Helm did not run."""

    has_changes: bool
    plan: Plan
    """The final plan, with nothing unknown."""
    revision: int | None
    """The release's newest, or None if it is gone."""
    notes: str


@dataclass(frozen=True, slots=True, kw_only=True)
class CanonicalObject:
    api_version: str
    kind: str
    namespace: str
    name: str
    object: Any = field(repr=False)
    sensitive: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Canonical:
    """`text`, which is also its `str`, has the objects as YAML."""

    text: str = field(repr=False)
    objects: tuple[CanonicalObject, ...]

    def __str__(self) -> str:
        return self.text


def rendering_of(result: _native.Result) -> Rendering:
    members = json.loads(result.json())
    return Rendering(
        text=to_text(result.output()),
        notes=_text(members["notes"]),
        warnings=tuple(members["warnings"]),
        files=files_of(members),
        **_documents(members),
    )


def files_of(members: dict[str, Any]) -> dict[str, str]:
    return {file["path"]: _text(file) for file in members.get("files", ())}


def resolution_of(result: _native.Result) -> Resolution:
    members = json.loads(result.json())
    return Resolution(
        has_changes=result.has_changes(),
        plan=plan_of(members["plan"]),
        instructions=typed(Instructions, members["instructions"]),
        archive=result.output(),
        values=members["values"],
        state=members["state"],
        memory=members["memory"],
        secrets=tuple(map(_text, members["secrets"])),
        notes=_text(members["notes"]),
        **_documents(members),
    )


def applied_of(result: _native.Result) -> Applied:
    members = json.loads(result.json())
    plan = plan_of(members["plan"])
    return Applied(has_changes=plan.has_changes, plan=plan, revision=members["revision"], notes=members["notes"])


def canonical_of(result: _native.Result) -> Canonical:
    return typed(Canonical, json.loads(result.json()) | {"text": to_text(result.output())})


def _text(content: dict[str, str]) -> str:
    return content["text"] if "text" in content else to_text(base64.b64decode(content["base64"]))


def _documents(members: dict[str, Any]) -> dict[str, tuple[Manifest, ...]]:
    return {
        group: tuple(Manifest(source=document["source"], text=_text(document)) for document in members.get(group, ()))
        for group in ("manifests", "hooks", "crds")
    }
