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
    Limits,
    PlanOptions,
    ReleaseOptions,
    RenderOptions,
    RevisionsOptions,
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
    Source,
    UnknownInput,
    ValueChange,
)
from chartplan._planner import Planner, Progress
from chartplan._release import Release
from chartplan._request import Content
from chartplan._results import Applied, Canonical, CanonicalObject, Instructions, Manifest, Rendering, Resolution
from chartplan._support import Formats, HelmVersion, RequestField, Support, describe
from chartplan._values import Document, Values

__version__ = _native.version()

_default = Planner()
apply = _default.apply
canonicalize = _default.canonicalize
compare = _default.compare
diff = _default.diff
diff_revisions = _default.diff_revisions
explain = _default.explain
load_chart = _default.load_chart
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
    "Planner",
    "Progress",
    "Reader",
    "RefusedError",
    "Release",
    "ReleaseError",
    "ReleaseInfo",
    "ReleaseOptions",
    "RenderOptions",
    "Rendering",
    "RequestField",
    "Resolution",
    "RevisionsOptions",
    "SchemaError",
    "Sensitive",
    "Setter",
    "SideEffect",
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
    "mask",
    "open_cluster",
    "open_reader",
    "plan",
    "plan_many",
    "render",
    "resolve",
]
