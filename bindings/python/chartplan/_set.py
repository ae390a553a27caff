"""Releases that are planned and applied together."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from threading import Event
from typing import Any, Unpack

from chartplan import _native
from chartplan._cluster import handle_of
from chartplan._errors import invalid
from chartplan._options import SetPlanOptions, SetRenderOptions
from chartplan._release import members_of
from chartplan._request import StrPath, key_of, request, to_text
from chartplan._results import files_of
from chartplan._set_plan import SetPlan, set_plan_of
from chartplan._typed import typed
from chartplan._watch import OnProgress, watching


@dataclass(frozen=True, slots=True, kw_only=True)
class SetRelease:
    """One release of a set, as its files have it."""

    id: str
    name: str
    namespace: str
    kube_context: str
    chart: str
    version: str
    needs: tuple[str, ...]
    installed: bool
    labels: dict[str, str]
    values: Any = field(repr=False)
    """With secrets as they really are."""
    flags: tuple[str, ...]
    """For `helm upgrade`."""
    unknown_values: tuple[str, ...]
    """JSON Pointers into `values`, as are the sensitive ones."""
    sensitive_values: tuple[str, ...]
    unsupported: str | None = None
    """Why it cannot be planned, if it cannot."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SetRendering:
    """`text`, which is also its `str`, is what `helmfile template` prints."""

    text: str = field(repr=False)
    releases: dict[str, str] = field(repr=False)
    """What `helm template` prints for each, by id."""
    files: dict[str, dict[str, str]] = field(repr=False)
    """With `list_files`: by id, and then by path."""
    warnings: tuple[str, ...]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True, kw_only=True)
class AppliedRelease:
    id: str
    revision: int | None
    """The newest, or None if the release is gone."""
    notes: str


@dataclass(frozen=True, slots=True, kw_only=True)
class AppliedSet:
    """What the apply of a set did. It holds no secret."""

    has_changes: bool
    plan: SetPlan
    """The final plan, with nothing unknown."""
    releases: tuple[AppliedRelease, ...]


class ReleaseSet:
    """What `load_helmfile` read. It never changes. Its methods load each chart once, and work on all cores."""

    def __init__(self, context: _native.Context, handle: _native.Set) -> None:
        self._context = context
        self._handle = handle

    def releases(self) -> tuple[SetRelease, ...]:
        """With their values, as `chartplan helmfile build` prints them."""
        members = json.loads(self._context.describe_set(self._handle).json())
        return tuple(typed(SetRelease, release) for release in members["releases"])

    def render(
        self, *, cancel: Event | None = None, progress: OnProgress | None = None, **options: Unpack[SetRenderOptions]
    ) -> SetRendering:
        """What `helmfile template` prints. It takes no unknown value, and the result holds secrets."""
        result = self._context.render_set(self._handle, _offline_request(options), watching(cancel, progress))
        members, output = json.loads(result.json()), result.output()
        texts, start = {}, 0
        for release in members["releases"]:
            texts[release["id"]] = to_text(output[start : start + release["size"]])
            start += release["size"] + 1
        files = {release["id"]: files_of(release) for release in members["releases"]}
        return SetRendering(text=to_text(output), releases=texts, files=files, warnings=tuple(members["warnings"]))

    def plan(
        self, *, cancel: Event | None = None, progress: OnProgress | None = None, **options: Unpack[SetPlanOptions]
    ) -> SetPlan:
        """What an apply would change, each release against its cluster as those before it will leave it.

        With no `cluster`, `clusters` or `cluster_settings`, it works offline.
        """
        watch = watching(cancel, progress)
        return set_plan_of(self._context.plan_set(self._handle, _request(options), _clusters(options), watch).json())

    def compare(
        self,
        base: "ReleaseSet",
        *,
        cancel: Event | None = None,
        progress: OnProgress | None = None,
        **options: Unpack[SetPlanOptions],
    ) -> SetPlan:
        """What a pull request changes: the plan of this set as if `base` had been applied, with no cluster."""
        if not isinstance(base, ReleaseSet):
            raise invalid("base", f"must be a ReleaseSet, not {type(base).__name__}")
        watch = watching(cancel, progress)
        return set_plan_of(
            self._context.compare_sets(base._handle, self._handle, _offline_request(options), watch).json()
        )

    def apply(
        self,
        *,
        plan: SetPlan | None = None,
        final_plan: Callable[[SetPlan], object] | None = None,
        output: Callable[[str], object] | None = None,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
        **options: Unpack[SetPlanOptions],
    ) -> AppliedSet:
        """Checks every release against `plan`, and then applies each in its turn. `destroy=True` uninstalls them.

        `final_plan` is called once all is checked, and can prevent the apply by raising. An error after that says which
        releases were applied, and the same call goes on from there. `output` gets each line of Helm's, masked.
        """
        if not isinstance(plan, SetPlan | None):
            raise invalid("plan", f"must be a SetPlan, not {type(plan).__name__}; SetPlan.from_json reads a stored one")
        watch = watching(cancel, progress)
        watch.listen(None if final_plan is None else lambda text: final_plan(set_plan_of(text)), output)
        stored = None if plan is None else plan.to_json()
        result = self._context.apply_set(self._handle, _request(options), _clusters(options), stored, watch)
        members = json.loads(result.json())
        releases = tuple(typed(AppliedRelease, release) for release in members["releases"])
        return AppliedSet(has_changes=result.has_changes(), plan=set_plan_of(members["plan"]), releases=releases)


@request
def helmfile_request(file: StrPath | None, options: Mapping[str, object]) -> dict[str, Any]:
    return members_of({"file": file, **options})


_request = request(members_of)


def _offline_request(options: Mapping[str, object]) -> str:
    if _clusters(options):
        raise invalid("cluster", "is only for a plan and an apply")
    return _request(options)


def _clusters(options: Mapping[str, Any]) -> "_native._Clusters":
    by_context = options.get("clusters") or {}
    if not isinstance(by_context, Mapping):
        raise invalid("clusters", "must be a mapping from kube contexts to clusters")
    pairs = [*by_context.items(), *([("", options["cluster"])] if options.get("cluster") is not None else [])]
    return tuple((key_of(context, "clusters"), handle_of(cluster)) for context, cluster in pairs)
