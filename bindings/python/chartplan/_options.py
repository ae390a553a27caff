"""Keyword arguments. Each has the name and the meaning of a field in docs/requests.md."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, Required, TypeAlias, TypedDict

from chartplan._cluster import Cluster
from chartplan._marks import Sensitive
from chartplan._plan import Plan
from chartplan._plan_format import IgnoreRule
from chartplan._request import Content, StrPath
from chartplan._values import Values

_Secret: TypeAlias = str | Sensitive[str]


class Progress(NamedTuple):
    """`done` of `total` units of a `stage` are finished. `total` is 0 if it is not known."""

    stage: str
    subject: str
    done: int
    total: int


class Limits(TypedDict, total=False):
    nesting: int
    steps: int
    string_bytes: int
    collection_items: int
    output_bytes: int
    memory_bytes: int
    alias_bytes: int
    archive_bytes: int
    reply_bytes: int
    branch_runs: int


class _ServerOptions(TypedDict, total=False):
    username: _Secret | None
    password: _Secret | None
    certificate_authority: str | None
    certificate_authority_file: StrPath | None
    client_certificate: str | None
    client_certificate_file: StrPath | None
    client_key: _Secret | None
    client_key_file: StrPath | None
    insecure_skip_tls_verify: bool
    timeout_seconds: int | None


class ChartOptions(_ServerOptions, total=False):
    links: Literal["inside", "anywhere"]
    repository: _Secret | None
    version: str | None
    devel: bool
    digest: str | None
    plan: Plan | None
    fetch_dependencies: bool
    pass_credentials: bool
    plain_http: bool
    repository_config: StrPath | None
    registry_config: StrPath | None
    default_config: bool
    cache: StrPath | None
    refresh: bool
    cache_only: bool


class CredentialPlugin(TypedDict, total=False):
    command: Required[StrPath]
    api_version: str
    args: Sequence[_Secret] | Sensitive[Sequence[str]]
    env: Mapping[str, _Secret] | Sensitive[Mapping[str, str]]
    interactive_mode: str
    provide_cluster_info: bool


class ClusterOptions(_ServerOptions, total=False):
    unknown: bool
    kubeconfig_paths: Sequence[StrPath] | None
    kubeconfig_content: _Secret | None
    default_kubeconfig: bool
    context: str | None
    in_cluster: bool
    storage: Literal["secret", "configmap"] | None
    namespace: str | None
    server: str | None
    tls_server_name: str | None
    proxy_url: _Secret | None
    token: _Secret | None
    token_file: StrPath | None
    exec: CredentialPlugin | Sensitive[CredentialPlugin] | None
    as_user: str | None
    as_uid: str | None
    as_groups: Sequence[str] | None


class ReleaseOptions(TypedDict, total=False):
    """What rendering and planning share."""

    namespace: str | None
    values: Values | None
    set_json: Sequence[str]
    set: Sequence[str]
    set_string: Sequence[str]
    set_file: Sequence[str]
    set_literal: Sequence[str]
    set_values: Mapping[str, object] | None
    sensitive_paths: Sequence[str]
    sensitive_keys: Sequence[str]
    helm_version: int | str | None
    kube_version: str | None
    api_versions: Sequence[str]
    is_upgrade: bool
    skip_schema_validation: bool
    no_hooks: bool
    fetch_schemas: bool


class RenderOptions(ReleaseOptions, total=False):
    include_crds: bool
    skip_tests: bool
    show_only: Sequence[str]
    list_documents: bool
    list_files: bool


class PlanOptions(ReleaseOptions, total=False):
    """`post_render` takes and returns YAML documents. It runs on a thread of the library's, maybe more than once."""

    cluster: Cluster | None
    post_render: Callable[[str], str] | None
    previous_state: Content | Sensitive[Content] | None
    previous_manifests: Content | None
    uninstall: bool
    force_render: bool
    old_values: Literal["reuse_if_none_given", "reset", "reuse", "reset_then_reuse"]
    ignore: Sequence[IgnoreRule]
    rotate: Sequence[str]
    skip_crds: bool
    take_ownership: bool
    server_side: bool | None
