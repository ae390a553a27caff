package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	release "helm.sh/helm/v4/pkg/release/v1"
)

// Read notes what the plan will be held to. Showing drift is left to the plan, which has the configuration.
func (r *releaseResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	state := objectOf(req.State.Raw)
	ctx, cancel := withTimeout(ctx, state, "read")
	defer cancel()

	moved, problems := req.Private.GetKey(ctx, movedKey)
	resp.Diagnostics.Append(problems...)
	seen := refresh{IsMoved: moved != nil}
	if r.knowsCluster() {
		newest, err := r.newest(ctx, state)
		if err == nil && newest == nil && seen.IsMoved {
			err = r.movedAway()
		}
		if err != nil {
			resp.Diagnostics.AddError(titleOf(state)+" cannot be read", err.Error())
			return
		}
		if newest == nil {
			resp.State.RemoveResource(ctx)
			return
		}
		seen.Revision = newest.Version
		record(newest, state)
		inheritTenure(ctx, newest, resp.Private, &resp.Diagnostics)
		resp.Diagnostics.Append(resp.Private.SetKey(ctx, movedKey, nil)...)
	}

	// Terraform takes any difference in the state, its private part included, for a change outside Terraform.
	if !onlyRefreshes() {
		state.set("changes", nil) // they were made, and the next plan would show them as being taken back
		pinned, problems := req.Private.GetKey(ctx, pinnedKey)
		resp.Diagnostics.Append(problems...)
		seen.Chart = r.lookAtChart(ctx, state, pinned != nil)
		if seen.Revision > 0 {
			seen.Drift, _ = r.lookAtDrift(ctx, state, seen.Revision) // the plan reads the same, and reports the error
		}
		r.refreshed.Store(idOf(state), state)
		writePrivate(ctx, resp.Private, refreshKey, seen, &resp.Diagnostics)
	} else if readRefresh(ctx, req.Private, &resp.Diagnostics).Revision != seen.Revision {
		resp.Diagnostics.Append(resp.Private.SetKey(ctx, refreshKey, nil)...)
	}
	resp.State.Raw = state.value(req.State.Raw.Type())
}

// record fills in what Helm's record says. It leaves out the values and the notes, which may hold secrets: the masked
// notes of an apply stay for as long as its revision does.
func record(newest *release.Release, state object) {
	chart := newest.Chart.Metadata
	before := state.child("metadata")
	metadata := filled(state["metadata"].Type(), nil)
	metadata.set("name", newest.Name)
	metadata.set("namespace", newest.Namespace)
	metadata.set("revision", newest.Version)
	metadata.set("chart", chart.Name)
	metadata.set("version", chart.Version)
	metadata.set("app_version", chart.AppVersion)
	metadata.set("first_deployed", newest.Info.FirstDeployed.Unix())
	metadata.set("last_deployed", newest.Info.LastDeployed.Unix())
	if int(before.number("revision")) == newest.Version && isSet(before["notes"]) {
		metadata["notes"] = before["notes"]
	}
	state["metadata"] = metadata.value(state["metadata"].Type())
	state.set("status", newest.Info.Status.String())
	if !isFailedInstall(state) {
		state.set("id", newest.Name)
	}
	if !isSet(state["version"]) {
		state.set("version", chart.Version)
	}
}
