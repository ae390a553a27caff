package provider

// Terraform plans a resource again during the apply, without showing it the first plan, and fails if a known value
// differs. By then unknowns have turned out to be anything, and other resources have changed what `lookup` and
// .Capabilities see. So what a plan claims here follows from the configuration and the prior state alone. The one
// exception is a plan with nothing to do, which Terraform does not repeat.
//
// The diff rests on assumptions and on the cluster as it is now. It goes into a warning, which is never compared.

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"chartplan"
)

func (r *releaseResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	prior := objectOf(req.State.Raw)
	if req.Plan.Raw.IsNull() {
		r.showUninstall(ctx, prior, &resp.Diagnostics)
		return
	}
	arguments := withDefaults(req.Config.Raw)
	resp.Plan.Raw = claims(arguments, prior).value(req.Plan.Raw.Type())
	for _, name := range []string{"name", "namespace"} {
		if prior != nil && !arguments[name].Equal(prior[name]) {
			resp.RequiresReplace.Append(path.Root(name))
		}
	}
	if len(resp.RequiresReplace) > 0 {
		r.showUninstall(ctx, prior, &resp.Diagnostics)
		return // Terraform goes on to plan the new release, with no prior state
	}
	if waits := r.waitsFor(arguments); waits != nil {
		resp.Diagnostics.AddWarning(titleOf(arguments)+" cannot be planned yet",
			"What it changes is known after apply, as it depends on: "+strings.Join(waits, ", ")+".")
		return
	}

	seen := readRefresh(ctx, req.Private, &resp.Diagnostics)
	plan, err := r.plan(ctx, arguments, prior, &resp.Diagnostics)
	if err == nil && prior != nil {
		err = seen.check(plan)
	}
	if err != nil {
		resp.Diagnostics.AddError(titleOf(arguments)+" cannot be planned", err.Error())
		return
	}
	if prior == nil && isTaken(plan.Release, arguments) {
		resp.Diagnostics.AddWarning(titleOf(arguments)+" exists already",
			"Unless this apply destroys it first, creating it will fail. "+adoptionAdvice)
		return
	}
	if isWorthShowing(plan) {
		r.show(plan, arguments, &resp.Diagnostics)
	}
	if !plan.HasChanges && prior != nil && hasSameArguments(objectOf(resp.Plan.Raw), prior) {
		resp.Plan.Raw = req.State.Raw
	}
}

// Drift, CRDs, leftovers and old certificates that an apply would leave as they are make no change, but someone should
// know of them.
func isWorthShowing(plan *chartplan.Plan) bool {
	hasDrifted := func(change chartplan.Change) bool { return len(change.Drift) > 0 && !change.Ignored }
	isStanding := func(warning chartplan.Notice) bool {
		return slices.Contains([]string{"crds_not_applied", "not_applied", "certificate_expiring"}, warning.Code)
	}
	return plan.HasChanges || slices.ContainsFunc(plan.Changes, hasDrifted) || slices.ContainsFunc(plan.Warnings, isStanding)
}

func idOf(arguments object) string { return arguments.text("namespace") + "/" + arguments.text("name") }

// titleOf differs for each release, since Terraform prints only one of the warnings that share a summary.
func titleOf(arguments object) string {
	if !arguments["namespace"].IsKnown() || !arguments["name"].IsKnown() {
		return strings.TrimSpace("Release " + arguments.text("name"))
	}
	return "Release " + idOf(arguments)
}

// claims is the planned state of a release that may change.
func claims(arguments, prior object) object {
	planned := maps.Clone(arguments)
	planned.set("set_wo", nil)
	if isSameDocument(arguments.items("values"), prior.items("values")) {
		planned["values"] = prior["values"]
	}
	if planned["version"].IsNull() {
		planned.set("version", tftypes.UnknownValue)
	}
	planned["id"] = arguments["name"]
	planned.set("status", tftypes.UnknownValue)

	metadata := filled(planned["metadata"].Type(), tftypes.UnknownValue)
	metadata["name"], metadata["namespace"] = arguments["name"], arguments["namespace"]
	planned["metadata"] = metadata.value(planned["metadata"].Type())
	return planned
}

// isSameDocument lets a plan keep the prior text when only comments or layout differ. It must not for a list of
// several: Terraform takes the old list or the new as a whole, and an unknown item would make the two plans disagree.
func isSameDocument(now, prior []tftypes.Value) bool {
	if len(now) != 1 || len(prior) != 1 || !isSet(now[0]) || !isSet(prior[0]) {
		return false
	}
	a, errA := loader.LoadValues(strings.NewReader(as[string](now[0])))
	b, errB := loader.LoadValues(strings.NewReader(as[string](prior[0])))
	return errA == nil && errB == nil && reflect.DeepEqual(a, b)
}

func hasSameArguments(planned, prior object) bool {
	for name, value := range planned {
		isComputed := name == "status" || name == "metadata" || name == "version" && !value.IsKnown()
		if !isComputed && !value.Equal(prior[name]) {
			return false
		}
	}
	return true
}

func (r *releaseResource) plan(ctx context.Context, arguments, prior object, diagnostics *diag.Diagnostics) (*chartplan.Plan, error) {
	request, err := r.request(ctx, arguments, prior, nil)
	if err != nil {
		return nil, err
	}
	defer request.Chart.Close()
	plan, err := r.planner.Plan(ctx, request)
	if errors.Is(err, chartplan.ErrTemplateExecution) {
		// The chart may insist on a Secret or a CRD that another resource is about to create.
		if open, openErr := r.planForAnyCluster(ctx, request); openErr == nil {
			diagnostics.AddWarning(titleOf(arguments)+" does not render in the cluster as it is now",
				"The apply will fail, unless another resource first creates what is missing.\n\n"+err.Error())
			return open, nil
		}
	}
	if err != nil {
		return nil, err
	}
	for _, blocker := range plan.Blockers {
		// Another resource may lift any other blocker, so only the apply can refuse for those.
		if blocker.Code == "pending_revision" && prior != nil {
			return nil, errors.New(blocker.Message)
		}
	}
	r.plans.Store(idOf(arguments), plan)
	return plan, nil
}

func (r *releaseResource) planForAnyCluster(ctx context.Context, request chartplan.Release) (*chartplan.Plan, error) {
	request.Cluster = r.unknownCluster
	return r.planner.Plan(ctx, request)
}

func (r *releaseResource) showUninstall(ctx context.Context, prior object, diagnostics *diag.Diagnostics) {
	if !r.knowsCluster() {
		return
	}
	var plan *chartplan.Plan
	request, err := r.uninstallRequest(prior)
	if err == nil {
		plan, err = r.planner.Plan(ctx, request)
	}
	if err != nil {
		diagnostics.AddError(titleOf(prior)+" cannot be planned", err.Error())
	} else if plan.HasChanges {
		r.show(plan, prior, diagnostics)
	}
}

func (r *releaseResource) show(plan *chartplan.Plan, arguments object, diagnostics *diag.Diagnostics) {
	report, err := r.planner.Format(plan, chartplan.FormatOptions{Detail: chartplan.Detail(r.settings.text("detail"))})
	if err != nil {
		diagnostics.AddError(titleOf(arguments)+" cannot be shown", err.Error())
		return
	}
	heading, body, _ := strings.Cut(report, "\n")
	diagnostics.AddWarning(heading, strings.TrimRight(body, "\n"))
	if len(plan.Blockers) > 0 && !arguments.flag("ignore_blockers") {
		diagnostics.AddWarning(titleOf(arguments)+" is blocked",
			"Helm is certain to fail, for the reasons in the release's diff. Unless an earlier step of this apply "+
				"removes them, the release will be refused and left as it is. "+blockerAdvice)
	}
}
