package provider

import (
	"context"
	"crypto/rand"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"chartplan"
)

func (r *setResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	state := objectOf(req.Plan.Raw)
	state.set("id", rand.Text())
	hasStarted, err := r.apply(ctx, objectOf(req.Config.Raw), state)
	if err != nil {
		resp.Diagnostics.AddError(titleOfSet(state)+" was not applied", err.Error())
		state.set("id", "") // see isFailedInstall
	}
	if err == nil || hasStarted {
		resp.State.Raw = state.value(req.Plan.Raw.Type())
	}
}

func (r *setResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, refreshKey, nil)...)
	state := objectOf(req.Plan.Raw)
	if _, err := r.apply(ctx, objectOf(req.Config.Raw), state); err != nil {
		resp.Diagnostics.AddError(titleOfSet(state)+" was not applied", err.Error())
		return
	}
	resp.State.Raw = state.value(req.Plan.Raw.Type())
}

func (r *setResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	state := objectOf(req.State.Raw)
	removal, problems := req.Private.GetKey(ctx, removalKey)
	resp.Diagnostics.Append(problems...)
	if isFailedInstall(state) && removal == nil {
		return // the create that follows finishes the job
	}
	request, err := r.request(ctx, state, state.text("id"))
	if err == nil {
		defer request.set.Close()
		request.options.Destroy = true
		_, err = r.planner.ApplySetWithoutPlan(ctx, request.set, request.options, chartplan.SetApplyOptions{})
	}
	if err != nil {
		resp.Diagnostics.AddError(titleOfSet(state)+" was not uninstalled", err.Error())
	}
}

// apply fills in what the planned state left unknown, whether or not it succeeds.
func (r *setResource) apply(ctx context.Context, arguments, state object) (hasStarted bool, err error) {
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
		return false, err
	}
	defer request.set.Close()
	request.options.FailOn = r.gateOf(arguments)
	follow := chartplan.SetApplyOptions{
		FinalPlan: func(plan *chartplan.SetPlan) (err error) {
			hasStarted = true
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
	return hasStarted, err
}
