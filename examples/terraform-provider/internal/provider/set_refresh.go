package provider

// The files of a set can change as well as its releases. So a refresh plans the set as the state has it, and the apply is
// refused if that no longer comes out the same. The first plan of a create does the same with its arguments.

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// A seenRelease has digests of what a plan shows, and so of no secret.
type seenRelease struct {
	Revision int    `json:"revision"`
	Chart    string `json:"chart"`
	Drift    string `json:"drift"`
	Changes  string `json:"changes"`           // empty where another resource may have a say in them
	Objects  string `json:"objects,omitempty"` // as they would be in any cluster, since the changes of a create have no fields
}

type seenSet map[string]seenRelease // by ID

func (r *setResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if onlyRefreshes() {
		return
	}
	state := objectOf(req.State.Raw)
	state.set("changes", nil)
	resp.State.Raw = state.value(req.State.Raw.Type())
	writePrivate(ctx, resp.Private, refreshKey, r.lookAtSet(ctx, state), &resp.Diagnostics)
	r.refreshed.Store(keyOfSet(state), state)
}

// lookAtSet gives nil for a set that cannot be planned: the configuration may have mended that by now.
func (r *setResource) lookAtSet(ctx context.Context, state object) seenSet {
	if r.waitsFor(state) != nil || !r.knowsClusters(state) {
		return nil
	}
	request, err := r.request(ctx, state, state.text("id"))
	if err != nil {
		return nil
	}
	defer request.set.Close()
	plan, err := r.planByModel(ctx, request)
	if err != nil {
		return nil
	}
	r.models.Store(modelKey(state, state), plan)
	objects := r.digestsOfObjects(ctx, request, state)
	seen := seenSet{}
	for _, release := range plan.Releases {
		drift := map[string]any{}
		for _, change := range release.Plan.Changes {
			if fields := overwrittenDrift(change); len(fields) > 0 && !change.Ignored {
				drift[nameOf(change)] = fields
			}
		}
		it := seenRelease{Revision: release.Plan.Release.Revision, Objects: objects[release.ID]}
		if readsSettledFiles(state) {
			it.Chart = release.Plan.Chart.Digest
		}
		if isCertain(release.Plan) {
			it.Drift = digestOf(drift)
		}
		if isCertain(release.Plan) && readsSettledFiles(state) {
			of := state["changes"].Type().(tftypes.Map).ElementType
			it.Changes = digestOf(changesOf(release.Plan, of).value(of).String())
		}
		seen[release.ID] = it
	}
	return seen
}

// digestsOfObjects is nil unless the set is to be created.
func (r *setResource) digestsOfObjects(ctx context.Context, request setRequest, arguments object) map[string]string {
	if isSet(arguments["id"]) || !readsSettledFiles(arguments) {
		return nil
	}
	plan, err := r.planForAnyCluster(ctx, request)
	if err != nil {
		return nil
	}
	digests := map[string]string{}
	for _, release := range plan.Releases {
		for _, change := range release.Plan.Changes {
			digests[release.ID] = digestOf(digests[release.ID], change.After)
		}
	}
	return digests
}

// checkRefresh has something to compare only during the apply.
func (r *setResource) checkRefresh(ctx context.Context, prior object, private privateState, diagnostics *diag.Diagnostics) error {
	var seen seenSet
	readPrivate(ctx, private, refreshKey, &seen, diagnostics)
	if _, isFresh := r.refreshed.Load(keyOfSet(prior)); isFresh || seen == nil || skipsRefresh() {
		return nil
	}
	return seen.compare(r.lookAtSet(ctx, prior), prior)
}

// compare gives an error if what is found now is not what was seen.
func (seen seenSet) compare(found seenSet, arguments object) error {
	differ := func(then, now string) bool { return then != "" && now != "" && then != now }
	for _, id := range slices.Sorted(maps.Keys(found)) {
		then, wasThere := seen[id]
		switch now := found[id]; {
		case !wasThere && readsSettledFiles(arguments):
			return stale("the helmfile has gained the release " + id)
		case wasThere && then.Revision != now.Revision:
			return stale("someone has made a revision of " + id)
		case differ(then.Chart, now.Chart):
			return stale("the chart of " + id + " has changed")
		case differ(then.Drift, now.Drift):
			return stale("an object of " + id + " has been changed outside Helm")
		case differ(then.Changes, now.Changes) || differ(then.Objects, now.Objects):
			return stale("the files or the environment that give " + id + " its values have changed")
		}
	}
	if found != nil && len(found) < len(seen) && readsSettledFiles(arguments) {
		return stale("the helmfile has lost a release")
	}
	return nil
}
