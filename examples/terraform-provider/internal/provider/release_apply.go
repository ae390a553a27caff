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

const (
	adoptionAdvice = "To manage the existing release, import it, or set upgrade_install = true."
	orderAdvice    = "Under create_before_destroy, a release can be replaced only with a new name. A resource also " +
		"gets that setting from any that depends on it. To keep the name, destroy the release first, with -target."
	takenName = "A release of that name exists. " + adoptionAdvice + "\n\n" + orderAdvice
)

func (r *releaseResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	arguments := withDefaults(req.Config.Raw)
	if _, isOverdue := r.overdue.LoadAndDelete(idOf(arguments)); isOverdue {
		resp.Diagnostics.AddError(titleOf(arguments)+" was not replaced, and is left as it is", orderAdvice)
		return
	}
	if arguments.flag("take_ownership") {
		r.heirs.Store(idOf(arguments), true)
	}
	ctx, cancel := withTimeout(ctx, arguments, "create")
	defer cancel()
	resp.Diagnostics.Append(notePin(ctx, arguments, resp.Private)...)
	tenure := ownTenure(ctx, resp.Private, &resp.Diagnostics)
	if err := r.apply(ctx, arguments, nil, tenure, req.Plan, &resp.State); err != nil {
		resp.Diagnostics.AddError(titleOf(arguments)+" was not installed", err.Error())
	}
}

func (r *releaseResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	arguments := withDefaults(req.Config.Raw)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, priorKey, nil)...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, chartKey(arguments), nil)...)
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

// A first install that failed is in the state with an empty id, so that a destroy finds it.
func isFailedInstall(state object) bool { return isSet(state["id"]) && state.text("id") == "" }

func (r *releaseResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	defer keepPriorState(ctx, resp)
	state := objectOf(req.State.Raw)
	removal, problems := req.Private.GetKey(ctx, removalKey)
	resp.Diagnostics.Append(problems...)
	// Terraform taints it and replaces it. An uninstall would lose the generated values, which a volume that stays may
	// already depend on. So the create upgrades the failed revision instead.
	if isFailedInstall(state) && removal == nil {
		return
	}
	ctx, cancel := withTimeout(ctx, state, "delete")
	defer cancel()
	if removal != nil && !r.isOursToRemove(ctx, state, req.Private, &resp.Diagnostics) {
		return
	}
	r.noteUninstall(ctx, state, req.Private, &resp.Diagnostics)
	err := r.checkBeforeUninstall(ctx, state, req.Private, &resp.Diagnostics)
	if err == nil {
		err = r.uninstall(ctx, state)
	}
	if err != nil {
		resp.Diagnostics.AddError(titleOf(state)+" was not uninstalled", err.Error())
	}
}

// isOursToRemove says why not, if it is not.
func (r *releaseResource) isOursToRemove(ctx context.Context, state object, private privateState, diagnostics *diag.Diagnostics) bool {
	if !r.knowsCluster() {
		return true
	}
	newest, err := r.newest(ctx, state)
	if err != nil {
		diagnostics.AddError(titleOf(state)+" cannot be read", err.Error())
		return false
	}
	if isAnothers(newest, readTenure(ctx, private, diagnostics)) {
		r.warn(titleOf(state)+" stays installed", takeoverRemark, diagnostics)
		return false
	}
	return true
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
	var heirs []string
	for id := range r.heirs.Range {
		if id != idOf(state) {
			heirs = append(heirs, id.(string))
		}
	}
	return connection.Uninstall(ctx, resolution, helmOptions(state), heirs)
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
	if prior == nil && isTaken(plan.Release, arguments) {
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
