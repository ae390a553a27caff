// Code generated from docs/request.schema.json by ./dev generate. DO NOT EDIT.

package chartplan

import (
	"net/http"
	"time"
)

// The version of requests that this package writes. An older library refuses it.
const formatVersion = "1.0"

// Options configure a [Planner].
type Options struct {
	// The most cores that one call uses. The default is every core that the process may use.
	Threads int `request:"threads"`

	// The limits to change.
	Limits Limits `request:"limits"`

	// Whose options the advice in errors and reports names. With other it names none. The Python and Go packages change
	// the default to their own. The default is c.
	Interface Interface `request:"interface"`
}

// Limits bound what a chart or a server can make the process spend. Reaching one is [ErrLimit].
type Limits struct {
	// Of values, expressions and template calls together. It sizes the stack. The default is 12000.
	Nesting int64 `request:"nesting"`

	// The work done for one release: actions, loop rounds and visited values. The default is 20000000.
	Steps int64 `request:"steps"`

	// One string, and so what one template file prints. The default is 67108864.
	StringBytes int64 `request:"string_bytes"`

	// One list or map. The default is 2000000.
	CollectionItems int64 `request:"collection_items"`

	// All that one render prints. The default is 134217728.
	OutputBytes int64 `request:"output_bytes"`

	// The memory in use at one time for one release. The default is 536870912.
	MemoryBytes int64 `request:"memory_bytes"`

	// What the aliases of one YAML document expand to. The default is 67108864.
	AliasBytes int64 `request:"alias_bytes"`

	// A chart unpacked, with the archives inside it; also any one file. The default is 104857600.
	ArchiveBytes int64 `request:"archive_bytes"`

	// One reply of a server or a callback. The default is 268435456.
	ReplyBytes int64 `request:"reply_bytes"`

	// Executions of one template file, before a plan widens to unknown. The default is 64.
	BranchRuns int64 `request:"branch_runs"`
}

// TLS has the certificates for a cluster, a repository or a registry, each as PEM text or a path.
type TLS struct {
	// PEM text: the authority that signed the server's certificate.
	CertificateAuthority string `request:"certificate_authority"`

	// The same, from a file.
	CertificateAuthorityFile string `request:"certificate_authority_file"`

	// PEM text: a certificate to show to the server.
	ClientCertificate string `request:"client_certificate"`

	// The same, from a file.
	ClientCertificateFile string `request:"client_certificate_file"`

	// PEM text: that certificate's key.
	ClientKey string `request:"client_key"`

	// The same, from a file.
	ClientKeyFile string `request:"client_key_file"`

	// Does not check the server's certificate.
	InsecureSkipVerify bool `request:"insecure_skip_tls_verify"`
}

// A ChartSource says where a chart is. Set one of Path, Files and Reference. [FilesOf] makes Files.
type ChartSource struct {
	// A folder or a .tgz file. A plan records it as given.
	Path string `request:"path"`

	// A chart in memory.
	Files []ChartFile `request:"files"`

	// What Helm takes for a chart: oci://host/path, an archive's URL, repo/name, a name in Repository, or a path.
	Reference string `request:"reference"`

	// Where symbolic links in a chart's folder may lead: only inside it, or anywhere, as in Helm but with a warning.
	// The default is inside.
	Links Links `request:"links"`

	// The URL of a Helm repository, or oci://host/path, in which Reference is a name.
	Repository string `request:"repository"`

	// A version or a range. The default is the newest that is not a prerelease.
	Version string `request:"version"`

	// With no Version, prereleases count too.
	Devel bool `request:"devel"`

	// sha256:..., as a loaded chart's origin has it. Any other chart is an error.
	Digest string `request:"digest"`

	// A plan. Pins the version and digest that it was made with, even if a newer chart has appeared. Give Reference and
	// Repository again.
	Plan *Plan `request:"plan"`

	// Adds the dependencies that a folder's charts/ lacks, by its Chart.lock. Nothing is written there.
	FetchDependencies bool `request:"fetch_dependencies"`

	// For the repository or registry. It wins over stored logins.
	Username string `request:"username"`

	// That user's password or token.
	Password string `request:"password"`

	// Sends the login and the client certificate to other hosts too.
	PassCredentials bool `request:"pass_credentials"`

	// The certificates for the server.
	TLS TLS `request:"inline"`

	// Reaches a registry without TLS.
	PlainHTTP bool `request:"plain_http"`

	// The path of Helm's repositories.yaml.
	RepositoryConfig string `request:"repository_config"`

	// The path of Helm's registry logins.
	RegistryConfig string `request:"registry_config"`

	// Finds those two files, and Docker's logins, where Helm does. Otherwise only named files are read, so repo/name
	// needs this or RepositoryConfig.
	DefaultConfig bool `request:"default_config"`

	// A folder. The default is $CHARTPLAN_CACHE, or chartplan/charts in $XDG_CACHE_HOME or ~/.cache.
	Cache string `request:"cache"`

	// Asks the server even for an exact version that is in the cache.
	Refresh bool `request:"refresh"`

	// Uses no network. A chart that is not pinned and cached is the error not_found.
	CacheOnly bool `request:"cache_only"`

	// How long a server may stay silent. It is rounded up to seconds, and the default is 120.
	Timeout time.Duration `request:"timeout_seconds"`

	// As in a release's request. To Helm 3, a Reference that exists as a path wins over a Repository.
	HelmVersion string `request:"helm_version"`

	// The program that auto asks. The default is helm.
	Program string `request:"helm"`

	// Loads the chart only if its provenance file is signed by a key of the keyring. Otherwise the error is provenance.
	Verify bool `request:"verify"`

	// The public keys that Verify trusts. The default is pubring.gpg, or else pubring.kbx, in $GNUPGHOME or ~/.gnupg.
	Keyring string `request:"keyring"`
}

// ClusterSettings say how to reach a cluster. They need a kubeconfig, a Server, InCluster or Unknown: no address is
// guessed. The server, the credentials and TLS are laid over the kubeconfig, if there is one.
type ClusterSettings struct {
	// For a cluster that is not known yet. What depends on it is unknown in the plan. Takes no other field.
	Unknown bool `request:"unknown"`

	// Files, merged in order. Each must exist.
	KubeconfigPaths []string `request:"kubeconfig_paths"`

	// The text of a kubeconfig.
	KubeconfigContent string `request:"kubeconfig_content"`

	// Reads $KUBECONFIG, or else ~/.kube/config, if no kubeconfig is given.
	DefaultKubeconfig bool `request:"default_kubeconfig"`

	// Instead of the kubeconfig's current one.
	Context string `request:"context"`

	// Uses the service account of the pod that the program runs in.
	InCluster bool `request:"in_cluster"`

	// Where Helm keeps its records, as HELM_DRIVER says. The default is secret.
	Storage Storage `request:"storage"`

	// For releases that name none.
	Namespace string `request:"namespace"`

	// How long the server may stay silent. It is rounded up to seconds, and the default is 30.
	Timeout time.Duration `request:"timeout_seconds"`

	// The API server's URL.
	Server string `request:"server"`

	// The name to expect in the server's certificate.
	TLSServerName string `request:"tls_server_name"`

	// The certificates for the server.
	TLS TLS `request:"inline"`

	// A proxy to reach the server through.
	ProxyURL string `request:"proxy_url"`

	// A bearer token.
	Token string `request:"token"`

	// The same, from a file.
	TokenFile string `request:"token_file"`

	// For basic authentication.
	Username string `request:"username"`

	// That user's password.
	Password string `request:"password"`

	// A program that gives credentials.
	Exec *ExecPlugin `request:"exec"`

	// A user to impersonate.
	AsUser string `request:"as_user"`

	// That user's UID.
	AsUID string `request:"as_uid"`

	// Groups to impersonate.
	AsGroups []string `request:"as_groups"`
}

// A Helmfile says which helmfile is read, and how.
type Helmfile struct {
	// A helmfile, or a folder of them. The default is helmfile.yaml, helmfile.yaml.gotmpl or helmfile.d.
	File string `request:"file"`

	// Stands for what File holds. With no File, it is a helmfile.yaml.gotmpl.
	Content string `request:"content"`

	// Stands for the working directory.
	Directory string `request:"directory"`

	// Its name. With none, it is default.
	Environment string `request:"environment"`

	// Such as tier=web,name!=old. A release must match one of them.
	Selectors []string `request:"selectors"`

	// What becomes of a release that is needed and not selected. The default is skip.
	UnselectedNeeds UnselectedNeeds `request:"unselected_needs"`

	// An empty set is no error.
	AllowNoMatchingRelease bool `request:"allow_no_matching_release"`

	// Reads no release's values or secrets. The set can then only be listed or uninstalled.
	SkipValues bool `request:"skip_values"`

	// For every release.
	Namespace string `request:"namespace"`

	// For every release.
	KubeContext string `request:"kube_context"`

	// For every release.
	Chart string `request:"chart"`

	// As --state-values-file: a path is from the helmfile's folder, and a .gotmpl file is a template.
	StateValuesFiles []string `request:"state_values_files"`

	// Laid over those files.
	StateValues []Document `request:"state_values"`

	// As --state-values-set-string.
	StateValuesSetString []string `request:"state_values_set_string"`

	// As --state-values-set.
	StateValuesSet []string `request:"state_values_set"`

	// Single state values, which may be unknown or sensitive. They win over all others.
	SetStateValues []Setting `request:"set_state_values"`

	// Marks these state values and all below them, in sub-helmfiles too.
	SensitiveStatePaths []string `request:"sensitive_state_paths"`

	// Laid over those of the process. A path is a name, and a value is a string, which may be unknown or sensitive.
	EnvironmentVariables []Setting `request:"environment_variables"`

	// Marks the environment variables with names such as *_TOKEN.
	SensitiveVariables []string `request:"sensitive_variables"`

	// Marks the environment variables and the releases' values that look like secrets.
	GuessSecrets bool `request:"guess_secrets"`

	// Templates may run programs.
	AllowExec bool `request:"allow_exec"`

	// With no key for a file of secrets, or no sops, its values are unknown.
	UnknownSecrets bool `request:"unknown_secrets"`

	// The program that decrypts. The default is sops.
	Sops string `request:"sops"`
}

// An ExecPlugin is a program that gives credentials, as in a kubeconfig.
type ExecPlugin struct {
	// Required. The program.
	Command string `request:"command"`

	// Of the ExecCredential that it prints. The default is client.authentication.k8s.io/v1.
	APIVersion string `request:"api_version"`

	// Its arguments.
	Args []string `request:"args"`

	// Variables to add to its environment.
	Env map[string]string `request:"env"`

	// Whether it needs standard input, as in a kubeconfig. The default is Never.
	InteractiveMode string `request:"interactive_mode"`

	// Tells it about the cluster, in KUBERNETES_EXEC_INFO.
	ProvideClusterInfo bool `request:"provide_cluster_info"`
}

// TransportSettings say how the program itself reads a cluster. With client-go, Transport is
// rest.TransportFor(config), and Server is the URL from rest.DefaultServerUrlFor(config).
type TransportSettings struct {
	// The API server's URL, which may have a path.
	Server string

	// Many goroutines use it. Outside an apply it gets only GET requests, unless DryRuns is set.
	Transport http.RoundTripper

	// For one whole request. The default is a minute.
	Timeout time.Duration

	// Where Helm keeps its records, as HELM_DRIVER says. The default is secret.
	Storage Storage `request:"storage"`

	// For releases that name none.
	Namespace string `request:"namespace"`

	// Transport also gets the server check's writes, each with dryRun=All. They hold secrets.
	DryRuns bool
}

// A Release is a chart with its inputs, and what to compare it with: one of Cluster, PreviousState and
// PreviousManifests, or else nothing. From Values to SetValues, later fields win over earlier ones, as in Helm, and
// so do later items of one list. Render refuses Cluster, PostRender, and the fields from PreviousState on.
type Release struct {
	// May be nil for an uninstall or a rollback.
	Chart *Chart

	// To compare with. With none, a plan works offline.
	Cluster *Cluster

	// Changes the manifests before they are compared or installed.
	PostRender PostRenderer

	// How an apply runs Helm.
	Helm HelmOptions `request:"inline"`

	// Required. The release's name.
	Name string `request:"name"`

	// The default is the cluster's, or else default.
	Namespace string `request:"namespace"`

	// The Helm to behave as: a version such as 4.3.2, or auto for that of the program helm. One that the library does
	// not describe gets the nearest, and a warning. 4, the default, and 3 always mean 4.2.0 and 3.19.0.
	HelmVersion string `request:"helm_version"`

	// .Capabilities.KubeVersion, where there is no cluster to say.
	KubeVersion string `request:"kube_version"`

	// Added to .Capabilities.APIVersions, where there is no cluster to say.
	APIVersions []string `request:"api_versions"`

	// Sets .Release.IsUpgrade, where there is no cluster or state to say.
	IsUpgrade bool `request:"is_upgrade"`

	// Leaves out the hooks.
	NoHooks bool `request:"no_hooks"`

	// Does not check the values against values.schema.json.
	SkipSchemaValidation bool `request:"skip_schema_validation"`

	// Downloads the HTTP and HTTPS addresses that a chart's schema refers to. Otherwise such a reference is an error.
	FetchSchemas bool `request:"fetch_schemas"`

	// Merged as -f files are.
	Values []Document `request:"values"`

	// Parsed as Helm's --set-json.
	SetJSON []string `request:"set_json"`

	// Parsed as Helm's --set.
	Set []string `request:"set"`

	// Parsed as Helm's --set-string.
	SetString []string `request:"set_string"`

	// Parsed as Helm's --set-file.
	SetFile []string `request:"set_file"`

	// Parsed as Helm's --set-literal.
	SetLiteral []string `request:"set_literal"`

	// Values at paths, which are never parsed.
	SetValues []Setting `request:"set_values"`

	// Paths such as auth.password. All below one is sensitive, wherever it is set, the chart's defaults included.
	SensitivePaths []string `request:"sensitive_paths"`

	// Patterns such as *password*, for a key at any depth and in any letter case. One that matches nothing gets a
	// warning.
	SensitiveKeys []string `request:"sensitive_keys"`

	// Also marks what looks like a secret in the user's values, such as DB_PASSWORD or the password in a URL.
	GuessSecrets bool `request:"guess_secrets"`

	// To compare with: the state of an earlier resolution.
	PreviousState Content `request:"previous_state"`

	// To compare with: YAML documents, as helm template prints them.
	PreviousManifests Content `request:"previous_manifests"`

	// Plans the release's removal. It needs no chart.
	Uninstall bool `request:"uninstall"`

	// Plans a rollback to the revision before the newest. It needs a cluster, and uses no chart and no values.
	Rollback bool `request:"rollback"`

	// The same, to this revision.
	RollbackTo int `request:"rollback_to"`

	// Renders and makes a revision even if no input changed.
	ForceRender bool `request:"force_render"`

	// Always renders, and draws every generated value again, as plain Helm does. For a plan that plain Helm will apply.
	Redraw bool `request:"redraw"`

	// The hooks whose differences are no change. Whether they run is up to NoHooks. The default is none.
	IgnoreHooks IgnoreHooks `request:"ignore_hooks"`

	// What becomes of the installed release's values, as under the flags of helm upgrade. The default is
	// reuse_if_none_given.
	OldValues OldValues `request:"old_values"`

	// Objects and fields to keep out of the comparison.
	Ignore []IgnoreRule `request:"ignore"`

	// Generated values to draw again: globs on a label, or on Kind/name of an object that holds one.
	Rotate []string `request:"rotate"`

	// For a release of plain Helm, or previous manifests: also shows the old values that might be secret. A Secret's
	// data and marked values stay masked.
	ShowOldValues bool `request:"show_old_values"`

	// Leaves the bodies of unchanged objects out of the plan. It can still be shown and applied.
	OmitUnchanged bool `request:"omit_unchanged"`

	// The date in UTC, such as 2031-05-17. With it, a plan warns of remembered certificates that end within 30 days.
	Today string `request:"today"`

	// Helm will not install the chart's crds/.
	SkipCRDs bool `request:"skip_crds"`

	// Helm will take over objects that exist but belong to no release, or to another.
	TakeOwnership bool `request:"take_ownership"`

	// Whether Helm will apply on the server. If it is absent, Helm chooses.
	ServerSide *bool `request:"server_side"`

	// Helm will replace objects and not patch them. It cannot do that server-side.
	ForceReplace bool `request:"force_replace"`

	// Helm will create the release's namespace if it is missing.
	CreateNamespace bool `request:"create_namespace"`

	// The name under which Helm will write, which is that of its program. The default is the one that wrote the
	// release's objects, or helm.
	FieldManager string `request:"field_manager"`

	// Helm runs next, with just these options and the cluster's credentials. A write that those may not make is then a
	// blocker, and so is a missing namespace.
	RunsHelm bool `request:"runs_helm"`

	// Whether the API server is asked, by dry runs, how Helm's writes would end: not at all, as far as the credentials
	// may, or with an error if they may not. The default is off.
	ServerCheck ServerCheck `request:"server_check"`

	// Other tools may change the cluster before the apply. The plan has the warning depends_on_cluster if the chart
	// could then render other objects, and such parts of its notes are unknown.
	ClusterMayChange bool `request:"cluster_may_change"`

	// resolve goes ahead although the apply is certain to fail.
	IgnoreBlockers bool `request:"ignore_blockers"`

	// resolve refuses if the plan has a notice with one of these codes. any-risk stands for every risk, and blocked for
	// every blocker.
	FailOn []string `request:"fail_on"`
}

// HelmOptions say how [Planner.Apply] runs Helm. None changes a plan.
type HelmOptions struct {
	// The Helm 3 or 4 that an apply runs: a path, or a name on PATH. The default is helm.
	Program string `request:"helm"`

	// Helm waits until the objects are ready, or gone.
	Wait bool `request:"wait"`

	// How Helm 4 waits. Helm 3 has only the legacy way. The default is watcher.
	WaitStrategy WaitStrategy `request:"wait_strategy"`

	// With Wait, also until Jobs are complete.
	WaitForJobs bool `request:"wait_for_jobs"`

	// How long Helm waits for any one thing, as Go writes a duration. Helm's default is 5m.
	Timeout time.Duration `request:"timeout"`

	// Helm rolls back an upgrade that fails, and uninstalls an install that fails.
	RollbackOnFailure bool `request:"rollback_on_failure"`

	// Helm deletes the objects that a failed upgrade or rollback created.
	CleanupOnFail bool `request:"cleanup_on_fail"`

	// A server-side apply takes fields from other managers, even if the plan names none.
	ForceConflicts bool `request:"force_conflicts"`

	// Helm does not check objects against the server's schemas.
	DisableOpenAPIValidation bool `request:"disable_openapi_validation"`

	// How many revisions Helm keeps. 0 keeps all, and Helm's default is 10.
	HistoryMax *int64 `request:"history_max"`

	// For helm history.
	Description string `request:"description"`

	// For the release's record.
	Labels map[string]string `request:"labels"`

	// An uninstall keeps the release's records.
	KeepHistory bool `request:"keep_history"`

	// What an uninstall does with the dependents of an object, such as a Deployment's pods. The default is background.
	Cascade Cascade `request:"cascade"`

	// Helm's requests a second.
	QPS int64 `request:"qps"`

	// Helm's requests in a burst.
	BurstLimit int64 `request:"burst_limit"`
}

// SetOptions hold for every release of a [ReleaseSet]. Their values are laid over each release's own. RenderSet
// refuses Clusters, Helm, and the fields from ClusterSettings on.
type SetOptions struct {
	// By kube context, with "" for the releases that name none. An unknown one there stands for all that are missing.
	// With neither these nor ClusterSettings, a plan works offline.
	Clusters map[string]*Cluster

	// What is set here wins over a release's own flags.
	Helm HelmOptions `request:"inline"`

	// As for one release.
	HelmVersion string `request:"helm_version"`

	// Instead of each release's own, where there is no cluster to say.
	KubeVersion string `request:"kube_version"`

	// Added to each release's own.
	APIVersions []string `request:"api_versions"`

	// Leaves out the charts' hooks.
	NoHooks bool `request:"no_hooks"`

	// As for one release.
	SkipSchemaValidation bool `request:"skip_schema_validation"`

	// As for one release.
	FetchSchemas bool `request:"fetch_schemas"`

	// Takes a local chart's charts/ as it is.
	SkipDependencies bool `request:"skip_dependencies"`

	// As for one chart. The default is inside.
	Links Links `request:"links"`

	// As for one chart.
	PlainHTTP bool `request:"plain_http"`

	// As for one chart.
	RepositoryConfig string `request:"repository_config"`

	// As for one chart.
	RegistryConfig string `request:"registry_config"`

	// As for one chart.
	DefaultConfig bool `request:"default_config"`

	// As for one chart.
	Cache string `request:"cache"`

	// As for one chart.
	Refresh bool `request:"refresh"`

	// As for one chart.
	CacheOnly bool `request:"cache_only"`

	// How long a server of charts may stay silent. It is rounded up to seconds, and the default is 120.
	Timeout time.Duration `request:"timeout_seconds"`

	// Merged as -f files are.
	Values []Document `request:"values"`

	// Parsed as Helm's --set-json.
	SetJSON []string `request:"set_json"`

	// Parsed as Helm's --set.
	Set []string `request:"set"`

	// Parsed as Helm's --set-string.
	SetString []string `request:"set_string"`

	// Parsed as Helm's --set-file.
	SetFile []string `request:"set_file"`

	// Parsed as Helm's --set-literal.
	SetLiteral []string `request:"set_literal"`

	// Values at paths, which are never parsed.
	SetValues []Setting `request:"set_values"`

	// Paths such as auth.password. All below one is sensitive, wherever it is set, the chart's defaults included.
	SensitivePaths []string `request:"sensitive_paths"`

	// Patterns such as *password*, for a key at any depth and in any letter case. One that matches nothing gets a
	// warning.
	SensitiveKeys []string `request:"sensitive_keys"`

	// Also marks what looks like a secret in the user's values, such as DB_PASSWORD or the password in a URL.
	GuessSecrets bool `request:"guess_secrets"`

	// Opens each kube context for which no cluster is given. Its own context is for the releases that name none.
	ClusterSettings *ClusterSettings `request:"cluster_settings"`

	// Uninstalls every release.
	Destroy bool `request:"destroy"`

	// Names the set in the cluster, so that a release which has left it is found even if none of the others remains.
	SetName string `request:"set_name"`

	// What an apply does about the set's own hooks, which are programs. It refuses only if one would run. The default
	// is refuse.
	Hooks Hooks `request:"hooks"`

	// How many Helms an apply runs at once. The default is 16.
	Concurrency int `request:"concurrency"`

	// Whether each release keeps its installed values. If it is absent, the release says.
	ReuseValues *bool `request:"reuse_values"`

	// As for one release.
	ForceRender bool `request:"force_render"`

	// As for one release.
	Ignore []IgnoreRule `request:"ignore"`

	// As for one release. The default is none.
	IgnoreHooks IgnoreHooks `request:"ignore_hooks"`

	// As for one release.
	Rotate []string `request:"rotate"`

	// As for one release.
	ShowOldValues bool `request:"show_old_values"`

	// As for one release.
	OmitUnchanged bool `request:"omit_unchanged"`

	// As for one release.
	Today string `request:"today"`

	// As for one release.
	SkipCRDs bool `request:"skip_crds"`

	// As for one release.
	TakeOwnership bool `request:"take_ownership"`

	// As for one release. The default is off.
	ServerCheck ServerCheck `request:"server_check"`

	// As for one release.
	ClusterMayChange bool `request:"cluster_may_change"`

	// As for one release.
	IgnoreBlockers bool `request:"ignore_blockers"`

	// As for one release.
	FailOn []string `request:"fail_on"`
}

// SetRenderOptions choose what [Planner.RenderSet] prints.
type SetRenderOptions struct {
	// As for one release.
	IncludeCRDs bool `request:"include_crds"`

	// As for one release.
	SkipTests bool `request:"skip_tests"`

	// As for one release.
	ShowOnly []string `request:"show_only"`

	// As for one release.
	ListFiles bool `request:"list_files"`
}

// A RevisionsRequest names two revisions for [Planner.DiffRevisions].
type RevisionsRequest struct {
	// Required. The release's name.
	Name string `request:"name"`

	// The default is the cluster's, or else default.
	Namespace string `request:"namespace"`

	// Required. The revision on the old side.
	Before int `request:"before"`

	// The revision on the new side. The default is the newest.
	After int `request:"after"`

	// Objects and fields to keep out of the comparison.
	Ignore []IgnoreRule `request:"ignore"`

	// The hooks to keep out of it. The default is none.
	IgnoreHooks IgnoreHooks `request:"ignore_hooks"`

	// Values to take for secrets, besides those that were marked when each revision was made.
	SensitivePaths []string `request:"sensitive_paths"`

	// The same, by patterns for keys.
	SensitiveKeys []string `request:"sensitive_keys"`

	// The same, for what looks like a secret.
	GuessSecrets bool `request:"guess_secrets"`

	// In a revision of plain Helm, also shows the values that might be secret.
	ShowOldValues bool `request:"show_old_values"`
}

// A maskRequest has the arguments of [Planner.Mask].
type maskRequest struct {
	// Required. What an installer printed.
	Text Content `request:"text"`

	// Those of a resolution, and any others.
	Secrets []Content `request:"secrets"`
}

// RenderOptions are the flags of `helm template` that choose what it prints.
type RenderOptions struct {
	// Prints the chart's crds/ too.
	IncludeCRDs bool `request:"include_crds"`

	// Leaves out the test hooks.
	SkipTests bool `request:"skip_tests"`

	// Prints only these templates, such as templates/service.yaml.
	ShowOnly []string `request:"show_only"`

	// Adds the manifests, hooks and CRDs to the result, each with its source.
	ListDocuments bool `request:"list_documents"`

	// Adds the files that helm template --output-dir writes to the result.
	ListFiles bool `request:"list_files"`

	// With no namespace, takes that of a kubeconfig's context. If that cannot be read, it is default, with a warning.
	ContextNamespace bool `request:"context_namespace"`

	// That kubeconfig. The default is KUBECONFIG, or else ~/.kube/config.
	Kubeconfig string `request:"kubeconfig"`

	// That context. The default is the current one.
	KubeContext string `request:"kube_context"`
}

// FormatOptions choose how a plan is printed. The zero value is plain text.
type FormatOptions struct {
	// The kind of report. The default is text.
	Format Format `request:"format"`

	// Adds a terminal's escape sequences to text.
	Color bool `request:"color"`

	// The first screen alone, that and the changes folded, or everything. The default is normal.
	Detail Detail `request:"detail"`

	// Makes HTML a whole document, and not a fragment.
	Page bool `request:"page"`
}

// A CanonicalizeRequest has the manifests for [Planner.Canonicalize].
type CanonicalizeRequest struct {
	// Required. YAML or JSON documents.
	Manifests Content `request:"manifests"`

	// For objects that name none. The default is default.
	Namespace string `request:"namespace"`

	// Keeps the values of Secrets. Otherwise each is null.
	RevealSecrets bool `request:"reveal_secrets"`
}

// A DiffRequest has the two sets of YAML or JSON documents for [Planner.Diff].
type DiffRequest struct {
	// Required. The old side: YAML or JSON documents.
	Before Content `request:"before"`

	// Required. The new side.
	After Content `request:"after"`

	// For objects that name none. The default is default.
	Namespace string `request:"namespace"`

	// Objects and fields to keep out of the comparison.
	Ignore []IgnoreRule `request:"ignore"`
}

// Interface has the choices of a request's interface. Whose options the advice in errors and reports names. With
// other it names none. The Python and Go packages change the default to their own. The default is c.
type Interface string

const (
	InterfaceC         Interface = "c"
	InterfaceCommand   Interface = "command"
	InterfaceHelmDiff  Interface = "helm_diff"
	InterfacePython    Interface = "python"
	InterfaceGo        Interface = "go"
	InterfaceTerraform Interface = "terraform"
	InterfaceOther     Interface = "other"
)

// Links has the choices of a request's links. Where symbolic links in a chart's folder may lead: only inside it, or
// anywhere, as in Helm but with a warning. The default is inside.
type Links string

const (
	LinksInside   Links = "inside"
	LinksAnywhere Links = "anywhere"
)

// UnknownType has the choices of a request's type. Of an unknown. A string is not empty. The default is string.
type UnknownType string

const (
	UnknownString        UnknownType = "string"
	UnknownStringOrEmpty UnknownType = "string-or-empty"
	UnknownBool          UnknownType = "bool"
	UnknownNumber        UnknownType = "number"
	UnknownList          UnknownType = "list"
	UnknownMap           UnknownType = "map"
	UnknownAny           UnknownType = "any"
)

// UnselectedNeeds has the choices of a request's unselected_needs. What becomes of a release that is needed and not
// selected. The default is skip.
type UnselectedNeeds string

const (
	UnselectedNeedsSkip    UnselectedNeeds = "skip"
	UnselectedNeedsInclude UnselectedNeeds = "include"
	UnselectedNeedsRefuse  UnselectedNeeds = "refuse"
)

// Storage has the choices of a request's storage. Where Helm keeps its records, as HELM_DRIVER says. The default is
// secret.
type Storage string

const (
	StorageSecret    Storage = "secret"
	StorageConfigMap Storage = "configmap"
)

// WaitStrategy has the choices of a request's wait_strategy. How Helm 4 waits. Helm 3 has only the legacy way. The
// default is watcher.
type WaitStrategy string

const (
	WaitStrategyWatcher WaitStrategy = "watcher"
	WaitStrategyLegacy  WaitStrategy = "legacy"
)

// Cascade has the choices of a request's cascade. What an uninstall does with the dependents of an object, such as
// a Deployment's pods. The default is background.
type Cascade string

const (
	CascadeBackground Cascade = "background"
	CascadeForeground Cascade = "foreground"
	CascadeOrphan     Cascade = "orphan"
)

// IgnoreHooks has the choices of a request's ignore_hooks. The hooks whose differences are no change. Whether they
// run is up to no_hooks. The default is none.
type IgnoreHooks string

const (
	IgnoreHooksNone  IgnoreHooks = "none"
	IgnoreHooksTests IgnoreHooks = "tests"
	IgnoreHooksAll   IgnoreHooks = "all"
)

// OldValues has the choices of a request's old_values. What becomes of the installed release's values, as under the
// flags of helm upgrade. The default is reuse_if_none_given.
type OldValues string

const (
	ReuseValuesIfNoneGiven OldValues = "reuse_if_none_given"
	ResetValues            OldValues = "reset"
	ReuseValues            OldValues = "reuse"
	ResetThenReuseValues   OldValues = "reset_then_reuse"
)

// ServerCheck has the choices of a request's server_check. Whether the API server is asked, by dry runs, how Helm's
// writes would end: not at all, as far as the credentials may, or with an error if they may not. The default is
// off.
type ServerCheck string

const (
	ServerCheckOff      ServerCheck = "off"
	ServerCheckAuto     ServerCheck = "auto"
	ServerCheckRequired ServerCheck = "required"
)

// Hooks has the choices of a request's hooks. What an apply does about the set's own hooks, which are programs. It
// refuses only if one would run. The default is refuse.
type Hooks string

const (
	HooksRefuse Hooks = "refuse"
	HooksRun    Hooks = "run"
	HooksSkip   Hooks = "skip"
)

// Format has the choices of a request's format. The kind of report. The default is text.
type Format string

const (
	FormatText     Format = "text"
	FormatMarkdown Format = "markdown"
	FormatHTML     Format = "html"
)

// Detail has the choices of a request's detail. The first screen alone, that and the changes folded, or everything.
// The default is normal.
type Detail string

const (
	DetailSummary Detail = "summary"
	DetailNormal  Detail = "normal"
	DetailFull    Detail = "full"
)
