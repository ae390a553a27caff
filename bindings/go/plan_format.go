package chartplan

// A Plan is what a release will change; docs/plan-format.md describes each field. It holds no secret.
//
// The fields are for reading. What is stored, formatted and resolved is the JSON that the plan came from.
type Plan struct {
	FormatVersion string          `json:"format_version"`
	Against       Basis           `json:"against"`
	HelmVersion   string          `json:"helm_version"`
	Cluster       ClusterIdentity `json:"cluster,omitzero"`
	Release       ReleaseSummary  `json:"release"`
	Chart         ChartSummary    `json:"chart"`
	HasChanges    bool            `json:"has_changes"` // whether an apply would do anything
	Complete      bool            `json:"complete"`    // false if objects may appear or go that are not listed

	Ignore []IgnoreRule `json:"ignore,omitempty"` // the request's; Resolve refuses any others
	// SensitiveUnknowns has JSON Pointers to the inputs that Resolve needs marked as sensitive again.
	SensitiveUnknowns []string `json:"sensitive_unknowns,omitempty"`
	// UnknownInputs are those that Resolve leaves unknown again, to tell their text from any other.
	UnknownInputs []UnknownInput `json:"unknown_inputs,omitempty"`
	Values        []ValueChange  `json:"values,omitempty"`

	Changes     []Change     `json:"changes"` // every object, unchanged ones too, in install order
	Hooks       []Hook       `json:"hooks"`
	CRDs        []CRD        `json:"crds"`
	Generated   []Generated  `json:"generated"`
	Notes       Notes        `json:"notes"`
	Assumptions []Assumption `json:"assumptions"`
	Warnings    []Notice     `json:"warnings"`
	Blockers    []Notice     `json:"blockers"` // each is a reason why the apply is certain to fail
	Risks       []Notice     `json:"risks"`    // what a reviewer should weigh, the gravest first

	stored string
}

// A Basis is what a chart was compared with.
type Basis string

const (
	BasisOffline        Basis = "offline"
	BasisState          Basis = "state"
	BasisManifests      Basis = "manifests"
	BasisCluster        Basis = "cluster"
	BasisUnknownCluster Basis = "unknown-cluster"
)

// A ReleaseSummary is the release as it stands, and what Helm will do with it.
type ReleaseSummary struct {
	Name             string    `json:"name"`
	Namespace        string    `json:"namespace"`
	Operation        Operation `json:"operation"`
	Revision         int       `json:"revision"`              // the newest, or 0 if there is none
	Status           string    `json:"status"`                // of the newest
	DeployedRevision int       `json:"deployed_revision"`     // the one that each Before comes from
	MadeOutside      bool      `json:"made_outside"`          // plain Helm made the newest revision
	Rendered         bool      `json:"rendered"`              // false if no input changed
	RollbackTo       int       `json:"rollback_to,omitempty"` // the revision that the upgrade brings back, if it is a rollback
}

// A ClusterIdentity has the UIDs of objects that exist in one cluster only. Each is empty if it was not read.
type ClusterIdentity struct {
	UID          string `json:"uid"`           // of the namespace kube-system
	NamespaceUID string `json:"namespace_uid"` // of the release's namespace
	RecordUID    string `json:"record_uid"`    // of the newest revision's record
}

// An Operation is what Helm will do.
type Operation string

const (
	OperationNone             Operation = "none"
	OperationInstall          Operation = "install"
	OperationUpgrade          Operation = "upgrade"
	OperationUninstall        Operation = "uninstall"
	OperationInstallOrUpgrade Operation = "install-or-upgrade" // the cluster is not known
)

// A ChartSummary names the chart of a plan. Any field may be empty.
type ChartSummary struct {
	Name            string  `json:"name"`
	Version         string  `json:"version"`
	AppVersion      string  `json:"app_version"`
	Digest          string  `json:"digest"` // of its content
	Source          string  `json:"source"`
	SourceDigest    string  `json:"source_digest"`
	Signer          *Signer `json:"signer"` // nil unless the chart was verified
	DeployedVersion string  `json:"deployed_version"`
}

// Generated is a value that the chart draws, such as a password or a key.
type Generated struct {
	Label    string    `json:"label"`
	Fate     Fate      `json:"fate"`
	Landings []Landing `json:"landings"`
}

// A Fate is what the apply does with a generated value.
type Fate string

const (
	FateCreate     Fate = "create"
	FateKeep       Fate = "keep"
	FateMove       Fate = "move"       // it is kept, but lands in other fields
	FateRegenerate Fate = "regenerate" // it replaces an earlier value, though nobody asked for that
	FateRotate     Fate = "rotate"     // on request
	FateRefresh    Fate = "refresh"    // the clock or a part of a hook's name, which every change draws again
)

// A Landing is a field that a generated value goes into.
type Landing struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Pointer   string `json:"pointer"`
	Hook      bool   `json:"hook"`
}

// Notes is the rendered NOTES.txt.
type Notes struct {
	Text string `json:"text"`
	Marks
}

// An Assumption is something about unknown values that the known fields rely on.
type Assumption struct {
	Text    string   `json:"text"`
	Sources []Source `json:"sources"`
}

// A Notice is a warning or a blocker.
type Notice struct {
	Code    string `json:"code"` // stable, such as "lookup_offline"
	Message string `json:"message"`
	Subject string `json:"subject"` // the object, file, path or chart that it is about, if any
	Pointer string `json:"pointer"` // to the field of that object, if any
	Remedy  string `json:"remedy"`  // the option that would mend it, if any; Message ends with how to give that
}

// An UnknownInput is a value that was not known when a plan was made.
type UnknownInput struct {
	Name    string      `json:"name"`    // as in a [Source]
	Pointer string      `json:"pointer"` // a JSON Pointer into the user's values
	Type    UnknownType `json:"type"`
}
