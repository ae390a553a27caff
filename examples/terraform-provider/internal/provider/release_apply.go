package provider

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"chartplan"
	"chartplan/examples/terraform-provider/internal/cluster"
)

const (
	adoptionAdvice = "To manage the existing release, import it, or set upgrade_install = true."
	blockerAdvice  = "To go ahead anyway, set ignore_blockers = true."
)

// Create saves no state after a failure. Terraform would taint it, and the retry would uninstall the release and lose
// its generated values. The retry upgrades the failed revision instead.
func (r *releaseResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	arguments := withDefaults(req.Config.Raw)
	ctx, cancel := withTimeout(ctx, arguments, "create")
	defer cancel()
	if err := r.apply(ctx, arguments, nil, req.Plan, &resp.State); err != nil {
		resp.Diagnostics.AddError(titleOf(arguments)+" was not installed", err.Error())
	}
}

func (r *releaseResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	arguments := withDefaults(req.Config.Raw)
	ctx, cancel := withTimeout(ctx, arguments, "update")
	defer cancel()
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, refreshKey, nil)...)
	if err := r.apply(ctx, arguments, objectOf(req.State.Raw), req.Plan, &resp.State); err != nil {
		resp.Diagnostics.AddError(titleOf(arguments)+" was not upgraded", err.Error())
	}
}

func (r *releaseResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	state := objectOf(req.State.Raw)
	ctx, cancel := withTimeout(ctx, state, "delete")
	defer cancel()
	if err := r.uninstall(ctx, state); err != nil {
		resp.Diagnostics.AddError(titleOf(state)+" was not uninstalled", err.Error())
	}
}

func (r *releaseResource) uninstall(ctx context.Context, state object) error {
	connection, err := r.connect()
	if err != nil {
		return err
	}
	request, err := r.uninstallRequest(state)
	if err != nil {
		return err
	}
	resolution, err := r.resolveForHelm(ctx, request, nil, state)
	if err != nil {
		return err
	}
	return connection.Uninstall(ctx, resolution, helmOptions(state))
}

// apply runs Helm only if something changes, and sets the state only if all went well.
func (r *releaseResource) apply(ctx context.Context, arguments, prior object, planned tfsdk.Plan, state *tfsdk.State) error {
	connection, err := r.connect()
	if err != nil {
		return err
	}
	resolution, err := r.resolve(ctx, arguments, prior)
	if err != nil {
		return err
	}
	if prior == nil && isTaken(resolution.Plan.Release, arguments) {
		return errors.New("A release of that name exists. " + adoptionAdvice)
	}
	if resolution.Plan.HasChanges {
		if err := connection.Apply(ctx, resolution, helmOptions(arguments)); err != nil {
			return err
		}
	}
	// The release is installed now, so running out of time must not keep it out of the state.
	newest, err := r.newest(context.WithoutCancel(ctx), arguments)
	if err != nil {
		return err
	}
	if newest == nil {
		return errors.New("something else uninstalled the release during the apply")
	}
	applied := objectOf(planned.Raw)
	record(newest, applied)
	state.Raw = applied.value(planned.Raw.Type())
	return nil
}

// resolve holds the release to the plan that Terraform asked for just before.
func (r *releaseResource) resolve(ctx context.Context, arguments, prior object) (*chartplan.Resolution, error) {
	stored, _ := r.plans.LoadAndDelete(idOf(arguments))
	plan, _ := stored.(*chartplan.Plan)
	request, err := r.request(ctx, arguments, prior, plan)
	if err != nil {
		return nil, err
	}
	defer request.Chart.Close()
	return r.resolveForHelm(ctx, request, plan, arguments) // with no plan, the chart did not render, and this says why
}

// resolveForHelm refuses if Helm is certain to fail. The plan may be nil.
func (r *releaseResource) resolveForHelm(ctx context.Context, request chartplan.Release, plan *chartplan.Plan, arguments object) (resolution *chartplan.Resolution, err error) {
	request.RunsHelm, request.IgnoreBlockers = true, arguments.flag("ignore_blockers")
	if plan == nil {
		resolution, err = r.planner.ResolveWithoutPlan(ctx, request)
	} else {
		resolution, err = r.planner.Resolve(ctx, request, plan)
	}
	if chartplan.IsBlocked(err) {
		err = fmt.Errorf("%w\n\n%s", err, blockerAdvice)
	}
	return resolution, err
}

// isTaken says whether creating the resource would take over a release that may be someone else's.
func isTaken(release chartplan.ReleaseSummary, arguments object) bool {
	if release.Revision == 0 || release.Status == "uninstalled" || arguments.flag("upgrade_install") {
		return false
	}
	mayRetry := !release.MadeOutside || arguments.flag("replace")
	return release.Status != "failed" || !mayRetry
}

func helmOptions(arguments object) cluster.Options {
	return cluster.Options{
		Wait:                arguments.flag("wait"),
		WaitForJobs:         arguments.flag("wait_for_jobs"),
		Atomic:              arguments.flag("atomic"),
		CleanupOnFail:       arguments.flag("cleanup_on_fail"),
		CreateNamespace:     arguments.flag("create_namespace"),
		TakeOwnership:       arguments.flag("take_ownership"),
		NoHooks:             arguments.flag("disable_webhooks"),
		SkipCRDs:            arguments.flag("skip_crds"),
		NoOpenAPIValidation: arguments.flag("disable_openapi_validation"),
		Timeout:             time.Duration(arguments.number("timeout")) * time.Second,
		MaxHistory:          int(arguments.number("max_history")),
		Description:         arguments.text("description"),
	}
}

func checkTimeouts(timeouts object) error {
	for operation, value := range timeouts {
		if limit, err := time.ParseDuration(as[string](value)); isSet(value) && (err != nil || limit <= 0) {
			return fmt.Errorf(`timeouts.%s must be a duration such as "10m"`, operation)
		}
	}
	return nil
}

func withTimeout(ctx context.Context, arguments object, operation string) (context.Context, context.CancelFunc) {
	if limit, err := time.ParseDuration(arguments.child("timeouts").text(operation)); err == nil {
		return context.WithTimeout(ctx, limit)
	}
	return context.WithCancel(ctx)
}
