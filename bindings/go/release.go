package chartplan

/*
#include <chartplan.h>

extern void chartplanGoPostRender(void*, char*, size_t, chartplan_reply*);
*/
import "C"

import (
	"cmp"
	"context"
)

// A Release is a chart with its inputs, and what to compare it with.
type Release struct {
	Name      string `request:"name"`
	Namespace string `request:"namespace"` // the default is the cluster's, or else "default"
	Chart     *Chart // may be nil for an uninstall

	// Later fields win over earlier ones, as in Helm, and so do later items of one list.
	Values     []Document `request:"values"`
	SetJSON    []string   `request:"set_json"` // this and the next four are parsed as Helm's flags are
	Set        []string   `request:"set"`
	SetString  []string   `request:"set_string"`
	SetFile    []string   `request:"set_file"`
	SetLiteral []string   `request:"set_literal"`
	SetValues  []Setting  `request:"set_values"` // never parsed

	SensitivePaths []string `request:"sensitive_paths"` // such as "auth.password", with all below it
	SensitiveKeys  []string `request:"sensitive_keys"`  // such as "*password*", at any depth and in any case

	HelmVersion          string   `request:"helm_version"` // "4.2.0" or "4", the default; "3.19.0" or "3"
	KubeVersion          string   `request:"kube_version"` // where there is no cluster to say
	APIVersions          []string `request:"api_versions"` // likewise
	IsUpgrade            bool     `request:"is_upgrade"`   // likewise
	NoHooks              bool     `request:"no_hooks"`
	SkipSchemaValidation bool     `request:"skip_schema_validation"`
	FetchSchemas         bool     `request:"fetch_schemas"` // downloads what the chart's schema refers to

	// The rest is for plans and resolutions, and Render refuses it. A plan compares the chart with one of the next
	// three fields, or else with nothing.
	Cluster           *Cluster
	PreviousState     Content `request:"previous_state"`     // Resolution.State
	PreviousManifests Content `request:"previous_manifests"` // as `helm template` prints them

	PostRender    PostRenderer
	Uninstall     bool         `request:"uninstall"`
	ForceRender   bool         `request:"force_render"` // makes a revision even if no input changed
	OldValues     OldValues    `request:"old_values"`
	Ignore        []IgnoreRule `request:"ignore"`
	Rotate        []string     `request:"rotate"` // globs on a generated value's label, or on the Kind/name that holds it
	SkipCRDs      bool         `request:"skip_crds"`
	TakeOwnership bool         `request:"take_ownership"`
	ServerSide    *bool        `request:"server_side"` // nil lets Helm choose
}

// A PostRenderer returns the YAML documents to install in place of manifests, which hold secrets. It may be called more
// than once for a release. The text of its error is shown as it is, so keep the manifests out of that.
type PostRenderer func(ctx context.Context, manifests []byte) ([]byte, error)

// OldValues says what becomes of the installed release's values, as the flags of `helm upgrade` do.
type OldValues string

const (
	ReuseValuesIfNoneGiven OldValues = "reuse_if_none_given" // the default
	ResetValues            OldValues = "reset"
	ReuseValues            OldValues = "reuse"
	ResetThenReuseValues   OldValues = "reset_then_reuse"
)

// An IgnoreRule keeps objects or fields out of a comparison. Its fields are globs, and an empty one matches all.
type IgnoreRule struct {
	Kind      string `json:"kind" request:"kind"`
	Namespace string `json:"namespace" request:"namespace"`
	Name      string `json:"name" request:"name"`
	Path      string `json:"path" request:"path"` // a JSON Pointer, in which ** is any depth and name=web is a list item
}

// A releaseCall is one release's share of a call.
type releaseCall struct {
	*call
	argument      *C.chartplan_release
	postRender    PostRenderer
	postRenderErr error
}

// lend prepares a release for the library. The fields of options join its request.
func (c *call) lend(release Release, options ...any) (_ *releaseCall, err error) {
	r := &releaseCall{call: c, argument: &C.chartplan_release{}, postRender: release.PostRender}
	if r.argument.request, err = c.request(append(options, release)...); err != nil {
		return nil, err
	}
	if r.argument.chart, err = c.borrowChart(release.Chart); err != nil {
		return nil, err
	}
	if r.argument.cluster, err = c.borrowCluster(release.Cluster); err != nil {
		return nil, err
	}
	if r.postRender != nil {
		r.argument.post_render = C.chartplan_post_render_fn(C.chartplanGoPostRender)
		r.argument.post_render_data = c.userData(r)
	}
	return r, nil
}

func (r *releaseCall) takeError(failure *C.chartplan_error) error {
	return takeError(failure, cmp.Or(r.ctx.Err(), r.postRenderErr))
}
