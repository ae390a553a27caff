"""A plan, which keeps the library's own JSON so that storing it changes no byte."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from threading import Event
from typing import Literal, TypeAlias

from chartplan import _native
from chartplan._advice import add_advice
from chartplan._errors import InvalidRequestError, invalid
from chartplan._plan_format import (
    Assumption,
    Change,
    ChartInfo,
    ClusterIdentity,
    Crd,
    Generated,
    Hook,
    IgnoreRule,
    Notes,
    Notice,
    ReleaseInfo,
    UnknownInput,
    ValueChange,
)
from chartplan._request import settings_request, to_bytes, to_text
from chartplan._typed import typed

Style: TypeAlias = Literal["text", "markdown", "html"]
Detail: TypeAlias = Literal["summary", "normal", "full"]

_DEFAULT_CONTEXT = _native.Context(settings_request({"interface": "python"}))


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Stored:
    """What the plan of a release and the plan of a set share."""

    _json: str

    def to_json(self) -> str:
        return self._json

    def format(
        self, style: Style = "text", *, detail: Detail = "normal", color: bool = False, page: bool = False
    ) -> str:
        """The plan for people. `color` adds a terminal's escape sequences to text, and `page` makes HTML a document."""
        return report(_DEFAULT_CONTEXT, self._json, report_options(style, detail=detail, color=color, page=page))

    def matching(self, *codes: str) -> tuple[Notice, ...]:
        """The blockers, risks and warnings with these codes, which `fail_on` takes too: `any-risk` and `blocked`."""
        try:
            result = _DEFAULT_CONTEXT.gate(self._json, settings_request({"fail_on": codes}))
        except InvalidRequestError as error:
            raise invalid("matching", str(error).removeprefix(f"{error.field}: ")) from None
        return tuple(typed(Notice, notice) for notice in json.loads(result.json())["notices"])

    def __str__(self) -> str:
        return self.format()

    def _repr_html_(self) -> str:
        return self.format("html")


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Plan(Stored):
    """What an apply would change. It is safe to store and to show: `str(plan)` is the diff."""

    format_version: str
    against: Literal["offline", "state", "manifests", "cluster", "unknown-cluster"]
    helm_version: str
    has_changes: bool
    complete: bool
    cluster: ClusterIdentity | None = None
    release: ReleaseInfo
    chart: ChartInfo
    ignore: tuple[IgnoreRule, ...] = ()
    sensitive_unknowns: tuple[str, ...] = ()
    unknown_inputs: tuple[UnknownInput, ...] = ()
    values: tuple[ValueChange, ...] = ()
    changes: tuple[Change, ...]
    hooks: tuple[Hook, ...]
    crds: tuple[Crd, ...]
    generated: tuple[Generated, ...]
    notes: Notes
    assumptions: tuple[Assumption, ...]
    warnings: tuple[Notice, ...]
    blockers: tuple[Notice, ...]
    risks: tuple[Notice, ...] = ()

    @staticmethod
    def from_json(text: str | bytes) -> "Plan":
        """Reads what `to_json` or `chartplan plan -o json` gave, in any encoding that a values file may have."""
        checked = checked_json(text)
        try:
            return plan_of(checked)
        except KeyError as missing:
            raise invalid("plan", f"lacks the member {missing}") from None

    def __repr__(self) -> str:
        release = f" to {self.release.operation} {self.release.name}" if self.release.name and self.has_changes else ""
        return f"<Plan{release}: {len(self.changes)} objects, has_changes={self.has_changes}>"


def checked_json(text: str | bytes) -> str:
    if not isinstance(text, str | bytes):
        raise invalid("plan", f"must be JSON text as str or bytes, not {type(text).__name__}")
    saved = to_bytes(text, "plan") if isinstance(text, str) else text
    data = _DEFAULT_CONTEXT.decode_text("plan", saved).output()
    checked = data.decode(errors="replace")
    if checked.encode() != data:
        raise invalid("plan", "is not JSON in UTF-8")
    # The library judges what is a plan, and of which version.
    report(_DEFAULT_CONTEXT, checked, report_options("text", detail="summary"))
    return checked


def plan_of(text: str) -> Plan:
    members = json.loads(text)
    add_advice(members, is_of_set=False)
    return typed(Plan, members | {"_json": text.strip()})


def json_of(plan: object) -> str | None:
    if isinstance(plan, Plan):
        return plan.to_json()
    if plan is not None:
        raise invalid("plan", f"must be a Plan, not {type(plan).__name__}; Plan.from_json reads a stored one")
    return None


def titled_json_of(plans: Iterable[Plan] | Mapping[str, Plan]) -> tuple[tuple[bytes, str], ...]:
    if not isinstance(plans, Iterable):
        raise invalid("plans", f"must be Plans, or a mapping from titles to Plans, not {type(plans).__name__}")
    pairs = []
    for index, (title, plan) in enumerate(plans.items() if isinstance(plans, Mapping) else (("", it) for it in plans)):
        field = f"plans[{index}]"
        if not isinstance(plan, Plan):
            raise invalid(field, f"must be a Plan, not {type(plan).__name__}")
        if not isinstance(title, str) or "\0" in title:
            raise invalid(field, "must have a str with no NUL as its title")
        pairs.append((to_bytes(title, field), plan.to_json()))
    return tuple(pairs)


def report_options(style: Style, *, detail: Detail, color: bool = False, page: bool = False) -> str:
    return settings_request({"format": style, "detail": detail, "color": color, "page": page})


def report(context: _native.Context, plan: str, options: str, cancel: Event | None = None) -> str:
    return to_text(context.format(plan, options, _native.Watch(None, cancel)).output())
