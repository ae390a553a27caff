"""Tells what a Helm release will change, and then holds the apply to that.

    values = {"database": {"host": Unknown(), "password": Sensitive(password)}}
    plan = chartplan.plan("shop", "./chart", values=values)
    print(plan)

The functions here are the methods of a `Planner` with the default limits.
"""

from chartplan import _native
from chartplan._chart import Chart, ChartSource, Origin
from chartplan._cluster import Cluster, ClusterRead, ClusterWrite, Reader, Writer
from chartplan._errors import (
    BadReplyError,
    CancelledError,
    ChartError,
    DigestMismatchError,
    Error,
    FileError,
    ForbiddenError,
    HelmError,
    InternalError,
    InvalidRequestError,
    KubeconfigError,
    LimitError,
    ManifestError,
    NotFoundError,
    ProvenanceError,
    RefusedError,
    ReleaseError,
    SchemaError,
    TemplateExecutionError,
    TemplateSyntaxError,
    TlsError,
    UnauthorizedError,
    UnreachableError,
    ValuesError,
    YamlError,
)
from chartplan._explanation import Explanation, Setter, TemplateLine, UsedValue
from chartplan._marks import Concatenation, Sensitive, Unknown, concat
from chartplan._options import (
    ChartOptions,
    ClusterOptions,
    CredentialPlugin,
    HelmfileOptions,
    Limits,
    PlanOptions,
    ReleaseOptions,
    RenderOptions,
    RevisionsOptions,
    SetOptions,
    SetPlanOptions,
    SetRenderOptions,
)
from chartplan._plan import Detail, Plan, Style
from chartplan._plan_format import (
    Assumption,
    Change,
    ChartInfo,
    ClusterIdentity,
    Conflict,
    Crd,
    Drift,
    FieldChange,
    Gap,
    Generated,
    Hook,
    IgnoreRule,
    Landing,
    ListStep,
    Notes,
    Notice,
    ReleaseInfo,
    SideEffect,
    Signer,
    Source,
    UnknownInput,
    ValueChange,
)
from chartplan._planner import Planner
from chartplan._release import Release
from chartplan._request import Content
from chartplan._results import Applied, Canonical, CanonicalObject, Instructions, Manifest, Rendering, Resolution
from chartplan._set import AppliedRelease, AppliedSet, ReleaseSet, SetRelease, SetRendering
from chartplan._set_plan import PlannedHook, PlannedRelease, SetPlan
from chartplan._support import Formats, HelmVersion, RequestField, Support, describe
from chartplan._values import Document, Url, Values
from chartplan._watch import Progress

__version__ = _native.version()

_default = Planner()
apply = _default.apply
canonicalize = _default.canonicalize
compare = _default.compare
diff = _default.diff
diff_revisions = _default.diff_revisions
explain = _default.explain
load_chart = _default.load_chart
load_helmfile = _default.load_helmfile
mask = _default.mask
open_cluster = _default.open_cluster
open_reader = _default.open_reader
plan = _default.plan
plan_many = _default.plan_many
format_many = _default.format_many
render = _default.render
resolve = _default.resolve

__all__ = [
    "Applied",
    "AppliedRelease",
    "AppliedSet",
    "Assumption",
    "BadReplyError",
    "CancelledError",
    "Canonical",
    "CanonicalObject",
    "Change",
    "Chart",
    "ChartError",
    "ChartInfo",
    "ChartOptions",
    "ChartSource",
    "Cluster",
    "ClusterIdentity",
    "ClusterOptions",
    "ClusterRead",
    "ClusterWrite",
    "Concatenation",
    "Conflict",
    "Content",
    "Crd",
    "CredentialPlugin",
    "Detail",
    "DigestMismatchError",
    "Document",
    "Drift",
    "Error",
    "Explanation",
    "FieldChange",
    "FileError",
    "ForbiddenError",
    "Formats",
    "Gap",
    "Generated",
    "HelmError",
    "HelmVersion",
    "HelmfileOptions",
    "Hook",
    "IgnoreRule",
    "Instructions",
    "InternalError",
    "InvalidRequestError",
    "KubeconfigError",
    "Landing",
    "LimitError",
    "Limits",
    "ListStep",
    "Manifest",
    "ManifestError",
    "NotFoundError",
    "Notes",
    "Notice",
    "Origin",
    "Plan",
    "PlanOptions",
    "PlannedHook",
    "PlannedRelease",
    "Planner",
    "Progress",
    "ProvenanceError",
    "Reader",
    "RefusedError",
    "Release",
    "ReleaseError",
    "ReleaseInfo",
    "ReleaseOptions",
    "ReleaseSet",
    "RenderOptions",
    "Rendering",
    "RequestField",
    "Resolution",
    "RevisionsOptions",
    "SchemaError",
    "Sensitive",
    "SetOptions",
    "SetPlan",
    "SetPlanOptions",
    "SetRelease",
    "SetRenderOptions",
    "SetRendering",
    "Setter",
    "SideEffect",
    "Signer",
    "Source",
    "Style",
    "Support",
    "TemplateExecutionError",
    "TemplateLine",
    "TemplateSyntaxError",
    "TlsError",
    "UnauthorizedError",
    "Unknown",
    "UnknownInput",
    "UnreachableError",
    "Url",
    "UsedValue",
    "ValueChange",
    "Values",
    "ValuesError",
    "Writer",
    "YamlError",
    "apply",
    "canonicalize",
    "compare",
    "concat",
    "describe",
    "diff",
    "diff_revisions",
    "explain",
    "format_many",
    "load_chart",
    "load_helmfile",
    "mask",
    "open_cluster",
    "open_reader",
    "plan",
    "plan_many",
    "render",
    "resolve",
]
