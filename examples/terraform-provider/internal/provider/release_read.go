package provider

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	release "helm.sh/helm/v4/pkg/release/v1"

	"chartplan"
)

// A refresh is what Read saw. As private state it reaches both the plan and its repetition during the apply, so it is
// the one way to hold the second to the first.
type refresh struct {
	Revision int `json:"revision,omitempty"`
}

const refreshKey = "refresh"

// Read leaves drift to the plan, which has the configuration and the write-only values.
func (r *releaseResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if !r.knowsCluster() {
		resp.Diagnostics.Append(resp.Private.SetKey(ctx, refreshKey, nil)...)
		return
	}
	state := objectOf(req.State.Raw)
	ctx, cancel := withTimeout(ctx, state, "read")
	defer cancel()
	newest, err := r.newest(ctx, state)
	if err != nil {
		resp.Diagnostics.AddError(titleOf(state)+" cannot be read", err.Error())
		return
	}
	if newest == nil {
		resp.State.RemoveResource(ctx)
		return
	}
	seen, _ := json.Marshal(refresh{Revision: newest.Version})
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, refreshKey, seen)...)
	record(newest, state)
	resp.State.Raw = state.value(req.State.Raw.Type())
}

// record fills in the computed attributes. It leaves out the values and the notes, which may hold secrets.
func record(newest *release.Release, state object) {
	chart := newest.Chart.Metadata
	metadata := filled(state["metadata"].Type(), nil)
	metadata.set("name", newest.Name)
	metadata.set("namespace", newest.Namespace)
	metadata.set("revision", newest.Version)
	metadata.set("chart", chart.Name)
	metadata.set("version", chart.Version)
	metadata.set("app_version", chart.AppVersion)
	metadata.set("first_deployed", newest.Info.FirstDeployed.Unix())
	metadata.set("last_deployed", newest.Info.LastDeployed.Unix())
	state["metadata"] = metadata.value(state["metadata"].Type())
	state.set("id", newest.Name)
	state.set("status", newest.Info.Status.String())
	if !isSet(state["version"]) {
		state.set("version", chart.Version)
	}
}

type privateState interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
}

func readRefresh(ctx context.Context, private privateState, diagnostics *diag.Diagnostics) (seen refresh) {
	stored, problems := private.GetKey(ctx, refreshKey)
	diagnostics.Append(problems...)
	if len(stored) > 0 {
		if err := json.Unmarshal(stored, &seen); err != nil {
			diagnostics.AddError("The resource's private state is damaged", err.Error())
		}
	}
	return seen
}

func (seen refresh) check(plan *chartplan.Plan) error {
	if seen.Revision == 0 || plan.Against != chartplan.BasisCluster || plan.Release.Revision == seen.Revision {
		return nil
	}
	return fmt.Errorf("the release was at revision %d when Terraform refreshed it, and has changed since: plan again",
		seen.Revision)
}
