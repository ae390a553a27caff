package provider

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"chartplan"
)

func (r *setResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	arguments := objectOf(req.Config.Raw)
	defer r.keepFailedInstall(ctx, keyOfSet(arguments), resp)
	if r.isRefused(keyOfSet(arguments), &resp.Diagnostics) {
		return
	}
	state := objectOf(req.Plan.Raw)
	state.set("id", rand.Text())
	tenure := ownTenure(ctx, resp.Private, &resp.Diagnostics)
	started, err := r.apply(ctx, arguments, state)
	if err = errors.Join(err, r.takeOver(ctx, started, arguments, tenure, true)); err != nil {
		resp.Diagnostics.AddError(titleOfSet(state)+" was not applied", err.Error())
		state.set("id", "") // see isFailedInstall
	}
	if err == nil || started != nil {
		resp.State.Raw = state.value(req.Plan.Raw.Type())
	}
}

func (r *setResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, refreshKey, nil)...)
	state := objectOf(req.Plan.Raw)
	arguments, tenure := objectOf(req.Config.Raw), ownTenure(ctx, resp.Private, &resp.Diagnostics)
	started, err := r.apply(ctx, arguments, state)
	if err = errors.Join(err, r.takeOver(ctx, started, arguments, tenure, false)); err != nil {
		resp.Diagnostics.AddError(titleOfSet(state)+" was not applied", err.Error())
		return
	}
	resp.State.Raw = state.value(req.Plan.Raw.Type())
}

func (r *setResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	defer keepPriorState(ctx, resp)
	state := objectOf(req.State.Raw)
	var isRemoval bool
	var next *setSuccessor
	readPrivate(ctx, req.Private, removalKey, &isRemoval, &resp.Diagnostics)
	readPrivate(ctx, req.Private, successorKey, &next, &resp.Diagnostics)
	var err error
	own := state
	switch {
	case isRemoval:
		_, own, err = r.planOwnRemoval(ctx, state, req.Private, &resp.Diagnostics)
	case isFailedInstall(state): // the create that follows finishes the job
		if next != nil {
			r.failedInstalls.Store(next.Key, failedInstall{req.State.Raw, readTenure(ctx, req.Private, &resp.Diagnostics)})
		}
		return
	case next != nil:
		next.Gate.copyTo(own)
		err = r.checkSuccessor(ctx, *next, req, &resp.Diagnostics)
	}
	if err == nil && own != nil {
		err = r.uninstall(ctx, own)
	}
	if err != nil {
		resp.Diagnostics.AddError(titleOfSet(state)+" was not uninstalled", err.Error())
	}
}

func (r *setResource) uninstall(ctx context.Context, state object) error {
	request, err := r.removalRequest(ctx, state)
	if err != nil {
		return err
	}
	defer request.set.Close()
	request.options.FailOn = r.gateOf(state)
	_, err = r.planner.ApplySetWithoutPlan(ctx, request.set, request.options, chartplan.SetApplyOptions{})
	return err
}

// apply fills in what the planned state left unknown, whether or not it succeeds. It gives the plan that it has
// started on, if it got that far.
func (r *setResource) apply(ctx context.Context, arguments, state object) (started *chartplan.SetPlan, err error) {
	var report string
	var output strings.Builder
	defer func() {
		state.set("diff_output", report)
		state.set("apply_output", output.String())
		if !state["changes"].IsKnown() {
			state.set("changes", nil)
		}
	}()
	request, err := r.request(ctx, arguments, state.text("id"))
	if err != nil {
		return nil, err
	}
	defer request.set.Close()
	request.options.FailOn = r.gateOf(arguments)
	follow := chartplan.SetApplyOptions{
		FinalPlan: func(plan *chartplan.SetPlan) (err error) {
			started = plan
			report, err = r.planner.FormatSet(ctx, plan, chartplan.FormatOptions{Detail: r.detail()})
			return err
		},
		Output: func(line string) { output.WriteString(line + "\n") },
	}
	// There is one if the plan that Terraform asked for just before has claimed its changes.
	if plan, isThere := r.plans.LoadAndDelete(keyOfSet(arguments)); isThere {
		_, err = r.planner.ApplySet(ctx, request.set, request.options, plan.(*chartplan.SetPlan), follow)
	} else {
		_, err = r.planner.ApplySetWithoutPlan(ctx, request.set, request.options, follow)
	}
	return started, err
}
