# Code generated from docs/request.schema.json by ./dev generate. DO NOT EDIT.
"""Keyword arguments. Each has the name and the meaning of a field of a request, and None is the same as absent."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Required, TypedDict

from chartplan._cluster import Cluster
from chartplan._marks import Sensitive
from chartplan._plan import Plan
from chartplan._plan_format import IgnoreRule
from chartplan._request import Content, StrPath
from chartplan._values import Values


class Limits(TypedDict, total=False):
    """What a chart or a server can make the process spend."""

    nesting: int | None
    """Of values, expressions and template calls together. It sizes the stack. The default is `12000`."""
    steps: int | None
    """The work done for one release: actions, loop rounds and visited values. The default is `20000000`."""
    string_bytes: int | None
    """One string, and so what one template file prints. The default is `67108864`."""
    collection_items: int | None
    """One list or map. The default is `2000000`."""
    output_bytes: int | None
    """All that one render prints. The default is `134217728`."""
    memory_bytes: int | None
    """The memory in use at one time for one release. The default is `536870912`."""
    alias_bytes: int | None
    """What the aliases of one YAML document expand to. The default is `67108864`."""
    archive_bytes: int | None
    """A chart unpacked, with the archives inside it; also any one file. The default is `104857600`."""
    reply_bytes: int | None
    """One reply of a server or a callback. The default is `268435456`."""
    branch_runs: int | None
    """Executions of one template file, before a plan widens to unknown. The default is `64`."""


class ChartOptions(TypedDict, total=False):
    """How a chart is found and downloaded."""

    links: Literal["inside", "anywhere"] | None
    """Where symbolic links in a chart's folder may lead: only inside it, or anywhere, as in Helm but with a warning.
    The default is `inside`."""
    repository: str | Sensitive[str] | None
    """The URL of a Helm repository, or `oci://host/path`, in which `reference` is a name."""
    version: str | None
    """A version or a range. The default is the newest that is not a prerelease."""
    devel: bool | None
    """With no `version`, prereleases count too."""
    digest: str | None
    """`sha256:...`, as a loaded chart's origin has it. Any other chart is an error."""
    plan: Plan | None
    """A plan. Pins the version and digest that it was made with, even if a newer chart has appeared. Give `reference`
    and `repository` again."""
    fetch_dependencies: bool | None
    """Adds the dependencies that a folder's `charts/` lacks, by its `Chart.lock`. Nothing is written there."""
    username: str | Sensitive[str] | None
    """For the repository or registry. It wins over stored logins."""
    password: str | Sensitive[str] | None
    """That user's password or token."""
    pass_credentials: bool | None
    """Sends the login and the client certificate to other hosts too."""
    plain_http: bool | None
    """Reaches a registry without TLS."""
    repository_config: StrPath | None
    """The path of Helm's `repositories.yaml`."""
    registry_config: StrPath | None
    """The path of Helm's registry logins."""
    default_config: bool | None
    """Finds those two files, and Docker's logins, where Helm does. Otherwise only named files are read, so `repo/name`
    needs this or `repository_config`."""
    cache: StrPath | None
    """A folder. The default is `$CHARTPLAN_CACHE`, or `chartplan/charts` in `$XDG_CACHE_HOME` or `~/.cache`."""
    refresh: bool | None
    """Asks the server even for an exact version that is in the cache."""
    cache_only: bool | None
    """Uses no network. A chart that is not pinned and cached is the error `not_found`."""
    helm_version: int | str | None
    """As in a release's request. To Helm 3, a `reference` that exists as a path wins over a `repository`."""
    helm: StrPath | None
    """The program that `auto` asks. The default is `helm`."""
    timeout_seconds: int | None
    """How long a server may stay silent. The default is `120`."""
    verify: bool | None
    """Loads the chart only if its provenance file is signed by a key of the keyring. Otherwise the error is
    `provenance`."""
    keyring: StrPath | None
    """The public keys that `verify` trusts. The default is `pubring.gpg`, or else `pubring.kbx`, in `$GNUPGHOME` or
    `~/.gnupg`."""
    certificate_authority: str | None
    """PEM text: the authority that signed the server's certificate."""
    certificate_authority_file: StrPath | None
    """The same, from a file."""
    client_certificate: str | None
    """PEM text: a certificate to show to the server."""
    client_certificate_file: StrPath | None
    """The same, from a file."""
    client_key: str | Sensitive[str] | None
    """PEM text: that certificate's key."""
    client_key_file: StrPath | None
    """The same, from a file."""
    insecure_skip_tls_verify: bool | None
    """Does not check the server's certificate."""


class HelmfileOptions(TypedDict, total=False):
    """How a helmfile is read."""

    content: str | None
    """Stands for what `file` holds. With no `file`, it is a `helmfile.yaml.gotmpl`."""
    directory: StrPath | None
    """Stands for the working directory."""
    environment: str | None
    """Its name. With none, it is `default`."""
    selectors: Sequence[str] | None
    """Such as `tier=web,name!=old`. A release must match one of them."""
    unselected_needs: Literal["skip", "include", "refuse"] | None
    """What becomes of a release that is needed and not selected. The default is `skip`."""
    allow_no_matching_release: bool | None
    """An empty set is no error."""
    skip_values: bool | None
    """Reads no release's `values` or `secrets`. The set can then only be listed or uninstalled."""
    namespace: str | None
    """For every release."""
    kube_context: str | None
    """For every release."""
    chart: str | None
    """For every release."""
    state_values_files: Sequence[StrPath] | None
    """As `--state-values-file`: a path is from the helmfile's folder, and a `.gotmpl` file is a template."""
    state_values: Values | None
    """Laid over those files."""
    state_values_set_string: Sequence[str] | None
    """As `--state-values-set-string`."""
    state_values_set: Sequence[str] | None
    """As `--state-values-set`."""
    set_state_values: Mapping[str, object] | None
    """Single state values, which may be unknown or sensitive. They win over all others."""
    sensitive_state_paths: Sequence[str] | None
    """Marks these state values and all below them, in sub-helmfiles too."""
    environment_variables: Mapping[str, object] | None
    """Laid over those of the process. A path is a name, and a value is a string, which may be unknown or sensitive."""
    sensitive_variables: Sequence[str] | None
    """Marks the environment variables with names such as `*_TOKEN`."""
    guess_secrets: bool | None
    """Marks the environment variables and the releases' values that look like secrets."""
    allow_exec: bool | None
    """Templates may run programs."""
    unknown_secrets: bool | None
    """With no key for a file of `secrets`, or no sops, its values are unknown."""
    sops: StrPath | None
    """The program that decrypts. The default is `sops`."""


class CredentialPlugin(TypedDict, total=False):
    """A program that gives credentials, as in a kubeconfig."""

    command: Required[StrPath]
    """Required. The program."""
    api_version: str | None
    """Of the `ExecCredential` that it prints. The default is `client.authentication.k8s.io/v1`."""
    args: Sequence[str | Sensitive[str]] | Sensitive[Sequence[str]] | None
    """Its arguments."""
    env: Mapping[str, str | Sensitive[str]] | Sensitive[Mapping[str, str]] | None
    """Variables to add to its environment."""
    interactive_mode: str | None
    """Whether it needs standard input, as in a kubeconfig. The default is `Never`."""
    provide_cluster_info: bool | None
    """Tells it about the cluster, in `KUBERNETES_EXEC_INFO`."""


class ClusterOptions(TypedDict, total=False):
    """How a cluster is reached."""

    unknown: bool | None
    """For a cluster that is not known yet. What depends on it is unknown in the plan. Takes no other field."""
    kubeconfig_paths: Sequence[StrPath] | None
    """Files, merged in order. Each must exist."""
    kubeconfig_content: str | Sensitive[str] | None
    """The text of a kubeconfig."""
    default_kubeconfig: bool | None
    """Reads `$KUBECONFIG`, or else `~/.kube/config`, if no kubeconfig is given."""
    context: str | None
    """Instead of the kubeconfig's current one."""
    in_cluster: bool | None
    """Uses the service account of the pod that the program runs in."""
    timeout_seconds: int | None
    """How long the server may stay silent. The default is `30`."""
    server: str | None
    """The API server's URL."""
    tls_server_name: str | None
    """The name to expect in the server's certificate."""
    proxy_url: str | Sensitive[str] | None
    """A proxy to reach the server through."""
    token: str | Sensitive[str] | None
    """A bearer token."""
    token_file: StrPath | None
    """The same, from a file."""
    username: str | Sensitive[str] | None
    """For basic authentication."""
    password: str | Sensitive[str] | None
    """That user's password."""
    exec: CredentialPlugin | Sensitive[CredentialPlugin] | None
    """A program that gives credentials."""
    as_user: str | None
    """A user to impersonate."""
    as_uid: str | None
    """That user's UID."""
    as_groups: Sequence[str] | None
    """Groups to impersonate."""
    storage: Literal["secret", "configmap"] | None
    """Where Helm keeps its records, as `HELM_DRIVER` says. The default is `secret`."""
    namespace: str | None
    """For releases that name none."""
    certificate_authority: str | None
    """PEM text: the authority that signed the server's certificate."""
    certificate_authority_file: StrPath | None
    """The same, from a file."""
    client_certificate: str | None
    """PEM text: a certificate to show to the server."""
    client_certificate_file: StrPath | None
    """The same, from a file."""
    client_key: str | Sensitive[str] | None
    """PEM text: that certificate's key."""
    client_key_file: StrPath | None
    """The same, from a file."""
    insecure_skip_tls_verify: bool | None
    """Does not check the server's certificate."""


class ReleaseOptions(TypedDict, total=False):
    """What rendering and planning share."""

    namespace: str | None
    """The default is the cluster's, or else `default`."""
    helm_version: int | str | None
    """The Helm to behave as: a version such as `4.3.2`, or `auto` for that of the program `helm`. One that the library
    does not describe gets the nearest, and a warning. `4`, the default, and `3` always mean 4.2.0 and 3.19.0."""
    kube_version: str | None
    """`.Capabilities.KubeVersion`, where there is no cluster to say."""
    api_versions: Sequence[str] | None
    """Added to `.Capabilities.APIVersions`, where there is no cluster to say."""
    is_upgrade: bool | None
    """Sets `.Release.IsUpgrade`, where there is no cluster or state to say."""
    no_hooks: bool | None
    """Leaves out the hooks."""
    skip_schema_validation: bool | None
    """Does not check the values against `values.schema.json`."""
    fetch_schemas: bool | None
    """Downloads the HTTP and HTTPS addresses that a chart's schema refers to. Otherwise such a reference is an
    error."""
    values: Values | None
    """Merged as `-f` files are."""
    set_json: Sequence[str] | None
    """Parsed as Helm's `--set-json`."""
    set: Sequence[str] | None
    """Parsed as Helm's `--set`."""
    set_string: Sequence[str] | None
    """Parsed as Helm's `--set-string`."""
    set_file: Sequence[str] | None
    """Parsed as Helm's `--set-file`."""
    set_literal: Sequence[str] | None
    """Parsed as Helm's `--set-literal`."""
    set_values: Mapping[str, object] | None
    """Values at paths, which are never parsed."""
    sensitive_paths: Sequence[str] | None
    """Paths such as `auth.password`. All below one is sensitive, wherever it is set, the chart's defaults included."""
    sensitive_keys: Sequence[str] | None
    """Patterns such as `*password*`, for a key at any depth and in any letter case. One that matches nothing gets a
    warning."""
    guess_secrets: bool | None
    """Also marks what looks like a secret in the user's values, such as `DB_PASSWORD` or the password in a URL."""


class RenderOptions(ReleaseOptions, total=False):
    """What a render prints."""

    include_crds: bool | None
    """Prints the chart's `crds/` too."""
    skip_tests: bool | None
    """Leaves out the test hooks."""
    show_only: Sequence[str] | None
    """Prints only these templates, such as `templates/service.yaml`."""
    context_namespace: bool | None
    """With no `namespace`, takes that of a kubeconfig's context. If that cannot be read, it is `default`, with a
    warning."""
    kubeconfig: StrPath | None
    """That kubeconfig. The default is `KUBECONFIG`, or else `~/.kube/config`."""
    kube_context: str | None
    """That context. The default is the current one."""
    list_documents: bool | None
    """Adds the manifests, hooks and CRDs to the result, each with its source."""
    list_files: bool | None
    """Adds the files that `helm template --output-dir` writes to the result."""


class RevisionsOptions(TypedDict, total=False):
    """How two revisions are compared."""

    namespace: str | None
    """The default is the cluster's, or else `default`."""
    ignore: Sequence[IgnoreRule] | None
    """Objects and fields to keep out of the comparison."""
    ignore_hooks: Literal["none", "tests", "all"] | None
    """The hooks to keep out of it. The default is `none`."""
    sensitive_paths: Sequence[str] | None
    """Values to take for secrets, besides those that were marked when each revision was made."""
    sensitive_keys: Sequence[str] | None
    """The same, by patterns for keys."""
    guess_secrets: bool | None
    """The same, for what looks like a secret."""
    show_old_values: bool | None
    """In a revision of plain Helm, also shows the values that might be secret."""


class PlanOptions(ReleaseOptions, total=False):
    """What a release is compared with, and how Helm will be run."""

    cluster: Cluster | None
    """To compare with. With none, a plan works offline."""
    post_render: Callable[[str], str] | None
    """Takes and returns YAML documents. It runs on a thread of the library's, maybe more than once."""
    previous_state: Content | Sensitive[Content] | None
    """To compare with: the state of an earlier resolution."""
    previous_manifests: Content | None
    """To compare with: YAML documents, as `helm template` prints them."""
    uninstall: bool | None
    """Plans the release's removal. It needs no chart."""
    rollback: bool | None
    """Plans a rollback to the revision before the newest. It needs a cluster, and uses no chart and no values."""
    rollback_to: int | None
    """The same, to this revision."""
    force_render: bool | None
    """Renders and makes a revision even if no input changed."""
    redraw: bool | None
    """Always renders, and draws every generated value again, as plain Helm does. For a plan that plain Helm will
    apply."""
    ignore_hooks: Literal["none", "tests", "all"] | None
    """The hooks whose differences are no change. Whether they run is up to `no_hooks`. The default is `none`."""
    old_values: Literal["reuse_if_none_given", "reset", "reuse", "reset_then_reuse"] | None
    """What becomes of the installed release's values, as under the flags of `helm upgrade`. The default is
    `reuse_if_none_given`."""
    ignore: Sequence[IgnoreRule] | None
    """Objects and fields to keep out of the comparison."""
    rotate: Sequence[str] | None
    """Generated values to draw again: globs on a label, or on `Kind/name` of an object that holds one."""
    show_old_values: bool | None
    """For a release of plain Helm, or previous manifests: also shows the old values that might be secret. A Secret's
    data and marked values stay masked."""
    omit_unchanged: bool | None
    """Leaves the bodies of unchanged objects out of the plan. It can still be shown and applied."""
    today: str | None
    """The date in UTC, such as `2031-05-17`. With it, a plan warns of remembered certificates that end within 30
    days."""
    skip_crds: bool | None
    """Helm will not install the chart's `crds/`."""
    take_ownership: bool | None
    """Helm will take over objects that exist but belong to no release, or to another."""
    server_side: bool | None
    """Whether Helm will apply on the server. If it is absent, Helm chooses."""
    force_replace: bool | None
    """Helm will replace objects and not patch them. It cannot do that server-side."""
    create_namespace: bool | None
    """Helm will create the release's namespace if it is missing."""
    field_manager: str | None
    """The name under which Helm will write, which is that of its program. The default is the one that wrote the
    release's objects, or `helm`."""
    runs_helm: bool | None
    """Helm runs next, with just these options and the cluster's credentials. A write that those may not make is then a
    blocker, and so is a missing namespace."""
    server_check: Literal["off", "auto", "required"] | None
    """Whether the API server is asked, by dry runs, how Helm's writes would end: not at all, as far as the credentials
    may, or with an error if they may not. The default is `off`."""
    cluster_may_change: bool | None
    """Other tools may change the cluster before the apply. The plan has the warning `depends_on_cluster` if the chart
    could then render other objects, and such parts of its notes are unknown."""
    ignore_blockers: bool | None
    """`resolve` goes ahead although the apply is certain to fail."""
    fail_on: Sequence[str] | None
    """`resolve` refuses if the plan has a notice with one of these codes. `any-risk` stands for every risk, and
    `blocked` for every blocker."""
    helm: StrPath | None
    """The Helm 3 or 4 that an apply runs: a path, or a name on `PATH`. The default is `helm`."""
    wait: bool | None
    """Helm waits until the objects are ready, or gone."""
    wait_strategy: Literal["watcher", "legacy"] | None
    """How Helm 4 waits. Helm 3 has only the legacy way. The default is `watcher`."""
    wait_for_jobs: bool | None
    """With `wait`, also until Jobs are complete."""
    timeout: str | None
    """How long Helm waits for any one thing, as Go writes a duration. Helm's default is `5m`."""
    rollback_on_failure: bool | None
    """Helm rolls back an upgrade that fails, and uninstalls an install that fails."""
    cleanup_on_fail: bool | None
    """Helm deletes the objects that a failed upgrade or rollback created."""
    force_conflicts: bool | None
    """A server-side apply takes fields from other managers, even if the plan names none."""
    disable_openapi_validation: bool | None
    """Helm does not check objects against the server's schemas."""
    history_max: int | None
    """How many revisions Helm keeps. 0 keeps all, and Helm's default is 10."""
    description: str | None
    """For `helm history`."""
    labels: Mapping[str, str] | None
    """For the release's record."""
    keep_history: bool | None
    """An uninstall keeps the release's records."""
    cascade: Literal["background", "foreground", "orphan"] | None
    """What an uninstall does with the dependents of an object, such as a Deployment's pods. The default is
    `background`."""
    qps: int | None
    """Helm's requests a second."""
    burst_limit: int | None
    """Helm's requests in a burst."""


class SetOptions(TypedDict, total=False):
    """What holds for every release of a set."""

    helm_version: int | str | None
    """As for one release."""
    kube_version: str | None
    """Instead of each release's own, where there is no cluster to say."""
    api_versions: Sequence[str] | None
    """Added to each release's own."""
    no_hooks: bool | None
    """Leaves out the charts' hooks."""
    skip_schema_validation: bool | None
    """As for one release."""
    fetch_schemas: bool | None
    """As for one release."""
    skip_dependencies: bool | None
    """Takes a local chart's `charts/` as it is."""
    links: Literal["inside", "anywhere"] | None
    """As for one chart. The default is `inside`."""
    plain_http: bool | None
    """As for one chart."""
    repository_config: StrPath | None
    """As for one chart."""
    registry_config: StrPath | None
    """As for one chart."""
    default_config: bool | None
    """As for one chart."""
    cache: StrPath | None
    """As for one chart."""
    refresh: bool | None
    """As for one chart."""
    cache_only: bool | None
    """As for one chart."""
    timeout_seconds: int | None
    """How long a server of charts may stay silent. The default is `120`."""
    values: Values | None
    """Merged as `-f` files are."""
    set_json: Sequence[str] | None
    """Parsed as Helm's `--set-json`."""
    set: Sequence[str] | None
    """Parsed as Helm's `--set`."""
    set_string: Sequence[str] | None
    """Parsed as Helm's `--set-string`."""
    set_file: Sequence[str] | None
    """Parsed as Helm's `--set-file`."""
    set_literal: Sequence[str] | None
    """Parsed as Helm's `--set-literal`."""
    set_values: Mapping[str, object] | None
    """Values at paths, which are never parsed."""
    sensitive_paths: Sequence[str] | None
    """Paths such as `auth.password`. All below one is sensitive, wherever it is set, the chart's defaults included."""
    sensitive_keys: Sequence[str] | None
    """Patterns such as `*password*`, for a key at any depth and in any letter case. One that matches nothing gets a
    warning."""
    guess_secrets: bool | None
    """Also marks what looks like a secret in the user's values, such as `DB_PASSWORD` or the password in a URL."""


class SetRenderOptions(SetOptions, total=False):
    """What a set's render prints."""

    include_crds: bool | None
    """As for one release."""
    skip_tests: bool | None
    """As for one release."""
    show_only: Sequence[str] | None
    """As for one release."""
    list_files: bool | None
    """As for one release."""


class SetPlanOptions(SetOptions, total=False):
    """What a set is compared with, and how it will be applied."""

    cluster: Cluster | None
    """For the releases that name no kube context."""
    clusters: Mapping[str, Cluster] | None
    """By kube context."""
    cluster_settings: ClusterOptions | None
    """Opens each kube context for which no cluster is given. Its own context is for the releases that name none."""
    destroy: bool | None
    """Uninstalls every release."""
    set_name: str | None
    """Names the set in the cluster, so that a release which has left it is found even if none of the others remains."""
    hooks: Literal["refuse", "run", "skip"] | None
    """What an apply does about the set's own hooks, which are programs. It refuses only if one would run. The default
    is `refuse`."""
    concurrency: int | None
    """How many Helms an apply runs at once. The default is `16`."""
    reuse_values: bool | None
    """Whether each release keeps its installed values. If it is absent, the release says."""
    force_render: bool | None
    """As for one release."""
    ignore: Sequence[IgnoreRule] | None
    """As for one release."""
    ignore_hooks: Literal["none", "tests", "all"] | None
    """As for one release. The default is `none`."""
    rotate: Sequence[str] | None
    """As for one release."""
    show_old_values: bool | None
    """As for one release."""
    omit_unchanged: bool | None
    """As for one release."""
    today: str | None
    """As for one release."""
    skip_crds: bool | None
    """As for one release."""
    take_ownership: bool | None
    """As for one release."""
    server_check: Literal["off", "auto", "required"] | None
    """As for one release. The default is `off`."""
    cluster_may_change: bool | None
    """As for one release."""
    ignore_blockers: bool | None
    """As for one release."""
    fail_on: Sequence[str] | None
    """As for one release."""
    helm: StrPath | None
    """The Helm 3 or 4 that an apply runs: a path, or a name on `PATH`. The default is `helm`."""
    wait: bool | None
    """Helm waits until the objects are ready, or gone."""
    wait_strategy: Literal["watcher", "legacy"] | None
    """How Helm 4 waits. Helm 3 has only the legacy way. The default is `watcher`."""
    wait_for_jobs: bool | None
    """With `wait`, also until Jobs are complete."""
    timeout: str | None
    """How long Helm waits for any one thing, as Go writes a duration. Helm's default is `5m`."""
    rollback_on_failure: bool | None
    """Helm rolls back an upgrade that fails, and uninstalls an install that fails."""
    cleanup_on_fail: bool | None
    """Helm deletes the objects that a failed upgrade or rollback created."""
    force_conflicts: bool | None
    """A server-side apply takes fields from other managers, even if the plan names none."""
    disable_openapi_validation: bool | None
    """Helm does not check objects against the server's schemas."""
    history_max: int | None
    """How many revisions Helm keeps. 0 keeps all, and Helm's default is 10."""
    description: str | None
    """For `helm history`."""
    labels: Mapping[str, str] | None
    """For the release's record."""
    keep_history: bool | None
    """An uninstall keeps the release's records."""
    cascade: Literal["background", "foreground", "orphan"] | None
    """What an uninstall does with the dependents of an object, such as a Deployment's pods. The default is
    `background`."""
    qps: int | None
    """Helm's requests a second."""
    burst_limit: int | None
    """Helm's requests in a burst."""
