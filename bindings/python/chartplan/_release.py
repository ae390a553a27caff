"""A release's arguments, in the form that the extension takes."""

from collections.abc import Callable, Mapping
from typing import Any, Unpack

from chartplan._chart import Chart, ChartSource
from chartplan._errors import invalid
from chartplan._marks import DiscreetText
from chartplan._options import PlanOptions
from chartplan._request import content, is_list, plain, request, revealed, to_bytes, to_text
from chartplan._values import documents, settings, unformatted


class Release:
    """The arguments of one `plan`, for `plan_many` and `compare`."""

    def __init__(self, name: str, chart: Chart | ChartSource | None, **options: Unpack[PlanOptions]) -> None:
        self.name = name
        self.chart = chart
        self.options = options

    def __repr__(self) -> str:
        return f"<Release {self.name}>"


@request
def release_request(name: str, options: Mapping[str, object]) -> dict[str, Any]:
    return {"name": plain(name, "name")} | members_of(options)


def members_of(options: Mapping[str, object]) -> dict[str, Any]:
    """Of the options of a release or a set, without those that are no JSON."""
    members: dict[str, Any] = {}
    for option, value in options.items():
        if value is None or option in ("cluster", "clusters", "post_render"):
            continue
        match option:
            case "values" | "state_values":
                members[option] = documents(value, option)
            case "set_values" | "set_state_values" | "environment_variables":
                members[option] = settings(value, option)
            case "cluster_settings":
                members[option] = plain(value, option, reveal=True)
            case "set" | "set_json" | "set_string" | "set_literal" | "state_values_set" | "state_values_set_string" if (
                is_list(value)
            ):
                members[option] = plain([unformatted(each, option) for each in value], option)
            case "previous_state":
                members[option] = content(revealed(value), option)
            case "previous_manifests":
                members[option] = content(value, option)
            case _:
                members[option] = plain(value, option)
    return members


def native_post_renderer(post_render: Callable[[str], object]) -> Callable[[bytes], bytes]:
    def answer(data: bytes) -> bytes:
        manifests = DiscreetText(to_text(data))
        del data  # a traceback may print this frame's variables
        return _as_bytes(post_render(manifests))

    return answer


def _as_bytes(manifests: object) -> bytes:
    if isinstance(manifests, str):
        manifests = DiscreetText(manifests)
        return to_bytes(manifests, "post_render")
    manifests = type(manifests).__name__
    raise invalid("post_render", f"must return a str, not {manifests}")
