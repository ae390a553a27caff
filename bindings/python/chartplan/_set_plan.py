"""The plan of a release set."""

import json
from dataclasses import dataclass

from chartplan._advice import add_advice
from chartplan._errors import invalid
from chartplan._plan import Plan, Stored, checked_json
from chartplan._plan_format import Notice
from chartplan._typed import typed


@dataclass(frozen=True, slots=True, kw_only=True)
class PlannedRelease:
    id: str
    kube_context: str
    needs: tuple[str, ...]
    installed: bool
    """Whether it is, afterwards."""
    plan: Plan


@dataclass(frozen=True, slots=True, kw_only=True)
class PlannedHook:
    """A program that the set's files name. It is no hook of Helm's."""

    release: str
    """Its id, or empty for a hook of the set itself."""
    name: str
    event: str
    command: tuple[str, ...]
    known: bool
    runs: bool
    """In this apply, if that allows hooks."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class SetPlan(Stored):
    """What applying a set would change. It is safe to store and to show: `str(plan)` is the report."""

    format_version: str
    comparison: bool
    has_changes: bool
    releases: tuple[PlannedRelease, ...]
    """In the order of the apply."""
    hooks: tuple[PlannedHook, ...]
    warnings: tuple[Notice, ...]

    @staticmethod
    def from_json(text: str | bytes) -> "SetPlan":
        """Reads what `to_json` or `chartplan helmfile plan -o json` gave, as `Plan.from_json` does."""
        checked = checked_json(text)
        try:
            return set_plan_of(checked)
        except KeyError as missing:
            raise invalid("plan", f"is not the plan of a set: it lacks the member {missing}") from None

    def __repr__(self) -> str:
        return f"<SetPlan: {len(self.releases)} releases, has_changes={self.has_changes}>"


def set_plan_of(text: str) -> SetPlan:
    members = json.loads(text)
    for release in members["releases"]:
        release["plan"]["_json"] = json.dumps(release["plan"], ensure_ascii=False, separators=(",", ":"))
        add_advice(release["plan"], is_of_set=True)
    add_advice(members, is_of_set=True)
    return typed(SetPlan, members | {"_json": text.strip()})
