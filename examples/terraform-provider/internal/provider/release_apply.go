package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	release "helm.sh/helm/v4/pkg/release/v1"

	"chartplan"
	"chartplan/examples/terraform-provider/internal/cluster"
)

func (r *releaseResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	arguments := withDefaults(req.Config.Raw)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, priorKey, nil)...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, chartKey(arguments), nil)...)
	dropNotes(chartKey(arguments))
	if req.Plan.Raw.Equal(req.State.Raw) { // only what is sensitive has changed
		return
	}
	ctx, cancel := withTimeout(ctx, arguments, "update")
	defer cancel()
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, refreshKey, nil)...)
	resp.Diagnostics.Append(notePin(ctx, arguments, resp.Private)...)
	tenure := ownTenure(ctx, resp.Private, &resp.Diagnostics)
	if err := r.apply(ctx, arguments, objectOf(req.State.Raw), tenure, req.Plan, &resp.State); err != nil {
		resp.Diagnostics.AddError(titleOf(arguments)+" was not upgraded", err.Error())
	}
}

func notePin(ctx context.Context, arguments object, private privateState) diag.Diagnostics {
	if arguments["version"].IsNull() {
		return private.SetKey(ctx, pinnedKey, nil)
	}
	return private.SetKey(ctx, pinnedKey, []byte("true"))
}

// apply runs Helm only if something changes. It sets the state if all went well, or if an install left a revision.
func (r *releaseResource) apply(ctx context.Context, arguments, prior object, tenure string, planned tfsdk.Plan, state *tfsdk.State) error {
	connection, err := r.connect()
	if err != nil {
		return err
	}
	resolution, err := r.resolve(ctx, arguments, prior)
	if err != nil {
		return err
	}
	plan := resolution.Plan
	if prior == nil && r.isTaken(plan.Release, arguments) {
		return errors.New(takenName)
	}
	var failure error
	if plan.HasChanges {
		failure = connection.Apply(ctx, resolution, helmOptions(arguments))
	}
	// Only a release that never worked is ours to remove after a failure.
	isOurs := plan.Release.Operation == chartplan.OperationInstall || plan.Release.Status == "failed" && !plan.Release.MadeOutside &&
		plan.Release.DeployedRevision == plan.Release.Revision
	if failure != nil && (prior != nil || !isOurs) {
		return failure
	}
	// The release is installed now, so running out of time must not keep it out of the state.
	newest, err := r.newest(context.WithoutCancel(ctx), arguments)
	if newest == nil {
		return cmp.Or(failure, err, errors.New("something else uninstalled the release during the apply: plan again"))
	}
	if failure != nil && newest.Info.Status.String() != "failed" {
		return failure
	}
	applied := stateAfter(objectOf(planned.Raw), prior, plan, newest)
	if failure != nil {
		applied.set("id", "")
		applied.set("changes", nil)
	}
	state.Raw = applied.value(planned.Raw.Type())
	return errors.Join(failure, takeOver(ctx, connection, plan.Release, tenure, prior == nil))
}

// stateAfter fills in what the plan left unknown. What it claimed stays, and the next refresh would correct that.
func stateAfter(planned, prior object, plan *chartplan.Plan, newest *release.Release) object {
	found := maps.Clone(planned)
	record(newest, found)
	found.set("chart_digest", plan.Chart.Digest)
	found.set("changes", nil)
	if claimed := planned.child("changes"); claimed != nil {
		changes := filled(planned["changes"].Type(), nil)
		keepKnown(changes, claimed)
		found["changes"] = changes.value(planned["changes"].Type())
	}
	metadata := found.child("metadata")
	if plan.HasChanges && plan.Release.Rendered {
		metadata.set("notes", plan.Notes.Text)
	} else if notes := prior.child("metadata")["notes"]; isSet(notes) {
		metadata["notes"] = notes
	}
	keepKnown(metadata, planned.child("metadata"))
	keepKnown(found, planned)
	found["metadata"] = metadata.value(found["metadata"].Type())
	return found
}

func keepKnown(found, planned object) {
	for name, value := range planned {
		if value.IsFullyKnown() {
			found[name] = value
		}
	}
}

// resolve holds the release to the plan that Terraform asked for just before.
func (r *releaseResource) resolve(ctx context.Context, arguments, prior object) (*chartplan.Resolution, error) {
	stored, _ := r.plans.LoadAndDelete(idOf(arguments))
	plan, _ := stored.(*chartplan.Plan)
	request, err := r.request(ctx, arguments, prior, func(source *chartplan.ChartSource) { source.Plan = plan })
	if err != nil {
		return nil, err
	}
	r.successors.Delete(chartKey(arguments))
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
	return resolution, err
}

func helmOptions(arguments object) cluster.Options {
	return cluster.Options{
		Wait:                arguments.flag("wait"),
		WaitsAsHelm3:        arguments.text("wait_strategy") == "legacy",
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
