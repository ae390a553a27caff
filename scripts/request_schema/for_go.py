"""The structs of the Go package that are written as requests, and the constants of their enums."""

import re
import textwrap
from dataclasses import dataclass

from definitions import NOTICE, Definition, Field, Schema, sentences

_HEAD = f"""\
// {NOTICE}

package chartplan

import (
\t"net/http"
\t"time"
)

// The version of requests that this package writes. An older library refuses it.
const formatVersion = "{{version}}"
"""


@dataclass(frozen=True)
class _Struct:
    name: str
    definitions: tuple[str, ...]  # whose own fields it has
    summary: str
    others: tuple[tuple[str, str], ...] = ()  # members that are no field of the schema: the declaration and the text
    order: str = ""  # the members that come first, since a literal with no keys relies on the released order


_TLS = ('TLS TLS `request:"inline"`', "The certificates for the server.")

_STRUCTS = (
    _Struct("Options", ("context",), "Options configure a [Planner]."),
    _Struct(
        "Limits",
        ("limits",),
        "Limits bound what a chart or a server can make the process spend. Reaching one is [ErrLimit].",
    ),
    _Struct(
        "TLS",
        ("tls",),
        "TLS has the certificates for a cluster, a repository or a registry, each as PEM text or a path.",
    ),
    _Struct(
        "ChartSource",
        ("chart_source", "download"),
        "A ChartSource says where a chart is. Set one of Path, Files and Reference. [FilesOf] makes Files.",
        (_TLS,),
        order="Path Files Reference Links Repository Version Devel Digest Plan FetchDependencies Username Password "
        "PassCredentials TLS PlainHTTP RepositoryConfig RegistryConfig DefaultConfig Cache Refresh CacheOnly "
        "Timeout",
    ),
    _Struct(
        "ClusterSettings",
        ("cluster", "records"),
        "ClusterSettings say how to reach a cluster. They need a kubeconfig, a Server, InCluster or Unknown: no "
        "address is guessed. The server, the credentials and TLS are laid over the kubeconfig, if there is one.",
        (_TLS,),
        order="Unknown KubeconfigPaths KubeconfigContent DefaultKubeconfig Context InCluster Storage Namespace "
        "Timeout Server TLSServerName TLS ProxyURL Token TokenFile Username Password Exec AsUser AsUID "
        "AsGroups",
    ),
    _Struct("Helmfile", ("helmfile",), "A Helmfile says which helmfile is read, and how."),
    _Struct("ExecPlugin", ("exec_plugin",), "An ExecPlugin is a program that gives credentials, as in a kubeconfig."),
    _Struct(
        "TransportSettings",
        ("reader", "records"),
        "TransportSettings say how the program itself reads a cluster. With client-go, Transport is "
        "rest.TransportFor(config), and Server is the URL from rest.DefaultServerUrlFor(config).",
        (
            ("Server string", "The API server's URL, which may have a path."),
            (
                "Transport http.RoundTripper",
                "Many goroutines use it. Outside an apply it gets only GET requests, unless DryRuns is set.",
            ),
            ("Timeout time.Duration", "For one whole request. The default is a minute."),
            ("DryRuns bool", "Transport also gets the server check's writes, each with dryRun=All. They hold secrets."),
        ),
        order="Server Transport Timeout Storage Namespace",
    ),
    _Struct(
        "Release",
        ("release", "values", "plan"),
        "A Release is a chart with its inputs, and what to compare it with: one of Cluster, PreviousState and "
        "PreviousManifests, or else nothing. From Values to SetValues, later fields win over earlier ones, as in Helm, "
        "and so do later items of one list. Render refuses Cluster, PostRender, and the fields from PreviousState on.",
        (
            ("Chart *Chart", "May be nil for an uninstall or a rollback."),
            ("Cluster *Cluster", "To compare with. With none, a plan works offline."),
            ("PostRender PostRenderer", "Changes the manifests before they are compared or installed."),
            ('Helm HelmOptions `request:"inline"`', "How an apply runs Helm."),
        ),
    ),
    _Struct("HelmOptions", ("installer",), "HelmOptions say how [Planner.Apply] runs Helm. None changes a plan."),
    _Struct(
        "SetOptions",
        ("set_options", "values", "set_plan"),
        "SetOptions hold for every release of a [ReleaseSet]. Their values are laid over each release's own. RenderSet "
        "refuses Clusters, Helm, and the fields from ClusterSettings on.",
        (
            (
                "Clusters map[string]*Cluster",
                'By kube context, with "" for the releases that name none. An unknown one there stands for all that '
                "are missing. With neither these nor ClusterSettings, a plan works offline.",
            ),
            ('Helm HelmOptions `request:"inline"`', "What is set here wins over a release's own flags."),
        ),
    ),
    _Struct("SetRenderOptions", ("set_render",), "SetRenderOptions choose what [Planner.RenderSet] prints."),
    _Struct("RevisionsRequest", ("revisions",), "A RevisionsRequest names two revisions for [Planner.DiffRevisions]."),
    _Struct("maskRequest", ("mask",), "A maskRequest has the arguments of [Planner.Mask]."),
    _Struct(
        "RenderOptions",
        ("render",),
        "RenderOptions are the flags of `helm template` that choose what it prints.",
        order="IncludeCRDs SkipTests ShowOnly ListDocuments ListFiles",
    ),
    _Struct("FormatOptions", ("format",), "FormatOptions choose how a plan is printed. The zero value is plain text."),
    _Struct(
        "CanonicalizeRequest", ("canonicalize",), "A CanonicalizeRequest has the manifests for [Planner.Canonicalize]."
    ),
    _Struct("DiffRequest", ("diff",), "A DiffRequest has the two sets of YAML or JSON documents for [Planner.Diff]."),
)

_OBJECTS = {
    "chart_file": "ChartFile",
    "content": "Content",
    "document": "Document",
    "ignore_rule": "IgnoreRule",
    "setting": "Setting",
} | {each.definitions[0]: each.name for each in _STRUCTS}

_WORDS = {
    word.lower(): word
    for word in ("API", "ConfigMap", "CRDs", "HTML", "HTTP", "JSON", "OpenAPI", "QPS", "TLS", "UID", "URL")
}

# Where a name or a type does not follow from the schema.
_NAMES = {"helm": "Program", "insecure_skip_tls_verify": "InsecureSkipVerify", "timeout_seconds": "Timeout"}
_TYPES = {
    "cluster.exec": "*ExecPlugin",
    "context.threads": "int",
    "download.plan": "*Plan",
    "exec_plugin.interactive_mode": "string",
    "installer.timeout": "time.Duration",
    "marking.type": "UnknownType",
    "plan.rollback_to": "int",
    "revisions.after": "int",
    "revisions.before": "int",
    "release.helm_version": "string",
    "download.helm_version": "string",
    "set_options.helm_version": "string",
    "set_plan.cluster_settings": "*ClusterSettings",
    "set_plan.concurrency": "int",
}
_CONSTANTS = {
    "OldValuesReuseIfNoneGiven": "ReuseValuesIfNoneGiven",
    "OldValuesReset": "ResetValues",
    "OldValuesReuse": "ReuseValues",
    "OldValuesResetThenReuse": "ResetThenReuseValues",
}


def options(schema: Schema) -> str:
    fields = [field for definition in schema.values() for field in definition.own_fields]
    enums: dict[str, str] = {}  # two requests may have the same field
    for field in fields:
        if field.choices and _type(field) != "string":
            enums.setdefault(_type(field), _enum(field))
    structs = [_struct(each, [schema[name] for name in each.definitions]) for each in _STRUCTS]
    (version,) = schema["request"].own_fields
    return "\n".join([_HEAD.format(version=version.default), *structs, *enums.values()])


def _struct(made: _Struct, definitions: list[Definition]) -> str:
    fields = [field for definition in definitions for field in definition.own_fields]
    members = [*made.others, *(_member(field, {each.name for each in fields}) for field in fields)]
    order = made.order.split()
    places = {name: place for place, name in enumerate(order)}
    members.sort(key=lambda member: places.get(member[0].split()[0], len(order)))
    # With a blank line between members, gofmt has no columns to align.
    body = "\n".join(_comment(text, "\t") + f"\t{declaration}\n" for declaration, text in members)
    return f"{_comment(made.summary)}type {made.name} struct {{\n{body}}}\n"


def _member(field: Field, siblings: set[str]) -> tuple[str, str]:
    text = sentences(field)
    if field.name.endswith("_seconds"):
        text = f"{field.description} It is rounded up to seconds, and the default is {field.default}."
    others = siblings - {field.name}  # its own name is its default, as in `helm`
    text = re.sub(r"`([^`]*)`", lambda code: _name(code[1]) if code[1] in others else code[1], text)
    return f'{_name(field.name)} {_type(field)} `request:"{field.name}"`', text


def _enum(field: Field) -> str:
    kind = _type(field)
    names = [kind.removesuffix("Type") + _name(choice) for choice in field.choices]
    names = [_CONSTANTS.get(name, name) for name in names]
    width = max(map(len, names))
    rows = "".join(f'\t{name:{width}} {kind} = "{choice}"\n' for name, choice in zip(names, field.choices, strict=True))
    summary = f"{kind} has the choices of a request's {field.name}. {sentences(field)}".replace("`", "")
    return f"{_comment(summary)}type {kind} string\n\nconst (\n{rows})\n"


def _comment(text: str, indent: str = "") -> str:
    return "".join(f"{indent}// {line}\n" for line in textwrap.wrap(text, 113, break_on_hyphens=False))


def _name(name: str) -> str:
    return _NAMES.get(name) or "".join(_WORDS.get(word, word.capitalize()) for word in re.split("[_-]", name))


def _type(field: Field) -> str:
    if field.key in _TYPES:
        return _TYPES[field.key]
    members = field.members and _OBJECTS[field.members]
    return {
        "boolean": "*bool" if field.default is None else "bool",
        "integer": "time.Duration" if field.name.endswith("_seconds") else "int64" if field.minimum else "*int64",
        "string": _name(field.name) if field.choices else "string",
        "strings": "[]string",
        "string_map": "map[string]string",
        "object": members,
        "objects": f"[]{members}",
        "any": "any",
    }[field.kind]
