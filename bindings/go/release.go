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

// A PostRenderer returns the YAML documents to install in place of manifests, which hold secrets. It may be called more
// than once for a release. The text of its error is shown as it is, so keep the manifests out of that.
type PostRenderer func(ctx context.Context, manifests []byte) ([]byte, error)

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
