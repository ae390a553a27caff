"""The keyword arguments of the Python package, as a TypedDict for each request."""

import textwrap
from dataclasses import dataclass

from definitions import NOTICE, Field, Schema, sentences

_HEAD = f'''\
# {NOTICE}
"""Keyword arguments. Each has the name and the meaning of a field of a request, and None is the same as absent."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Required, TypedDict

from chartplan._cluster import Cluster
from chartplan._marks import Sensitive
from chartplan._plan import Plan
from chartplan._plan_format import IgnoreRule
from chartplan._request import Content, StrPath
from chartplan._values import Values
'''


@dataclass(frozen=True)
class _Class:
    name: str
    definition: str
    summary: str
    base: tuple[str, str] = ("TypedDict", "request")  # a class, and the definition whose fields it brings
    handles: tuple[tuple[str, str, str], ...] = ()  # arguments that are no JSON: the name, the type and the text


_CLASSES = (
    _Class("Limits", "limits", "What a chart or a server can make the process spend."),
    _Class("ChartOptions", "chart_source", "How a chart is found and downloaded."),
    _Class("HelmfileOptions", "helmfile", "How a helmfile is read."),
    _Class("CredentialPlugin", "exec_plugin", "A program that gives credentials, as in a kubeconfig."),
    _Class("ClusterOptions", "cluster", "How a cluster is reached."),
    _Class("ReleaseOptions", "release", "What rendering and planning share."),
    _Class("RenderOptions", "render", "What a render prints.", base=("ReleaseOptions", "release")),
    _Class("RevisionsOptions", "revisions", "How two revisions are compared."),
    _Class(
        "PlanOptions",
        "plan",
        "What a release is compared with, and how Helm will be run.",
        base=("ReleaseOptions", "release"),
        handles=(
            ("cluster", "Cluster", "To compare with. With none, a plan works offline."),
            (
                "post_render",
                "Callable[[str], str]",
                "Takes and returns YAML documents. It runs on a thread of the library's, maybe more than once.",
            ),
        ),
    ),
    _Class("SetOptions", "set_options", "What holds for every release of a set."),
    _Class("SetRenderOptions", "set_render", "What a set's render prints.", base=("SetOptions", "set_options")),
    _Class(
        "SetPlanOptions",
        "set_plan",
        "What a set is compared with, and how it will be applied.",
        base=("SetOptions", "set_options"),
        handles=(
            ("cluster", "Cluster", "For the releases that name no kube context."),
            ("clusters", "Mapping[str, Cluster]", "By kube context."),
        ),
    ),
)

_POSITIONAL = {
    "chart_source.path",
    "chart_source.files",
    "chart_source.reference",
    "helmfile.file",
    "release.name",
    "revisions.name",
    "revisions.before",
    "revisions.after",
}
_OBJECTS = {"content": "Content", "ignore_rule": "IgnoreRule"} | {each.definition: each.name for each in _CLASSES}

# Where the type does not follow from the schema.
_TYPES = {
    "download.plan": "Plan",
    "exec_plugin.args": "Sequence[str | Sensitive[str]] | Sensitive[Sequence[str]]",
    "exec_plugin.env": "Mapping[str, str | Sensitive[str]] | Sensitive[Mapping[str, str]]",
    "exec_plugin.interactive_mode": "str",
    "helmfile.environment_variables": "Mapping[str, object]",
    "helmfile.set_state_values": "Mapping[str, object]",
    "helmfile.state_values": "Values",
    "release.helm_version": "int | str",
    "download.helm_version": "int | str",
    "set_options.helm_version": "int | str",
    "values.values": "Values",
    "values.set_values": "Mapping[str, object]",
}


def options(schema: Schema) -> str:
    return "\n\n".join([_HEAD, *(_class(schema, each) for each in _CLASSES)])


def _class(schema: Schema, made: _Class) -> str:
    base, inherited = made.base
    text = f'class {made.name}({base}, total=False):\n    """{made.summary}"""\n\n'
    for name, annotation, description in made.handles:
        text += _attribute(name, f"{annotation} | None", description)
    for field in schema[made.definition].fields:
        if field not in schema[inherited].fields and field.key not in _POSITIONAL:
            annotation = f"Required[{_type(field)}]" if field.is_required else f"{_type(field)} | None"
            text += _attribute(field.name, annotation, sentences(field))
    return text


def _attribute(name: str, annotation: str, description: str) -> str:
    lines = textwrap.wrap(f'"""{description}"""', 116, break_on_hyphens=False)
    return "".join(f"    {line}\n" for line in (f"{name}: {annotation}", *lines))


def _type(field: Field) -> str:
    if field.key in _TYPES:
        return _TYPES[field.key]
    text = "StrPath" if field.is_path else "str"
    if field.choices:
        text = "Literal[" + ", ".join(f'"{choice}"' for choice in field.choices) + "]"
    members = field.members and _OBJECTS[field.members]
    plain = {
        "boolean": "bool",
        "integer": "int",
        "string": text,
        "strings": f"Sequence[{text}]",
        "string_map": "Mapping[str, str]",
        "object": members,
        "objects": f"Sequence[{members}]",
        "any": "object",
    }[field.kind]
    return f"{plain} | Sensitive[{plain}]" if field.is_secret else plain
