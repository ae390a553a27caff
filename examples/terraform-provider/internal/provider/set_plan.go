package provider

// What release_plan.go says of a plan's claims holds for a set too. set_refresh.go holds the apply to them.

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"chartplan"
)

func (r *setResource) planByModel(ctx context.Context, request setRequest) (*chartplan.SetPlan, error) {
	request.options.ServerCheck, request.options.ClusterMayChange = chartplan.ServerCheckOff, true
	return r.planner.PlanSet(ctx, request.set, request.options)
}

func modelKey(arguments, prior object) string { return keyOfSet(arguments) + prior.text("id") }

// modelOf takes the plan that lookAtSet has just made, if the arguments are the same.
func (p *setPlanning) modelOf(ctx context.Context, request setRequest, plan *chartplan.SetPlan) (*chartplan.SetPlan, error) {
	haveOneID := func(a, b chartplan.PlannedRelease) bool { return a.ID == b.ID }
	if p.modelled != nil && slices.EqualFunc(p.modelled.Releases, plan.Releases, haveOneID) {
		return p.modelled, nil
	}
	return p.planByModel(ctx, request)
}

// A program may give anything, and so may a file that another resource writes.
func readsSettledFiles(arguments object) bool {
	return !arguments.flag("allow_exec") && len(arguments.items("skip_diff_on_missing_files")) == 0
}

func isCertain(plan *chartplan.Plan) bool { return plan.Complete && dependenceOnCluster(plan) == "" }

// A setPlanning is one call of ModifyPlan.
type setPlanning struct {
	*setResource
	arguments, prior object
	planned          object // what is claimed so far
	diagnostics      *diag.Diagnostics
	modelled         *chartplan.SetPlan // what lookAtSet has made of the same arguments
}

func (r *setResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	p := setPlanning{setResource: r, arguments: objectOf(req.Config.Raw), prior: objectOf(req.State.Raw), diagnostics: &resp.Diagnostics}
	if req.Plan.Raw.IsNull() {
		resp.Diagnostics.Append(resp.Private.SetKey(ctx, removalKey, []byte("true"))...)
		p.arguments = p.prior
		p.fail(p.planDestroy(ctx, req.Private))
		return
	}
	p.planned = maps.Clone(p.arguments)
	for _, name := range computedSetAttributes {
		p.planned.set(name, tftypes.UnknownValue)
	}
	switch {
	case destroysAll():
	case p.prior == nil:
		p.planCreate(ctx, req, resp.Private)
	default:
		p.fail(p.planUpdate(ctx, req.Private))
	}
	resp.Plan.Raw = p.planned.value(req.Plan.Raw.Type())
}

func (p *setPlanning) fail(err error) {
	if err != nil {
		p.diagnostics.AddError(titleOfSet(p.arguments)+" cannot be planned", err.Error())
	}
}

func (p *setPlanning) planUpdate(ctx context.Context, private privateState) error {
	p.planned["id"] = p.prior["id"]
	if err := p.checkRefresh(ctx, p.prior, private, p.diagnostics); err != nil {
		return err
	}
	return p.plan(ctx)
}

func (p *setPlanning) planDestroy(ctx context.Context, private privateState) error {
	if p.waitsFor(p.prior) != nil || !p.knowsClusters(p.prior) {
		return nil
	}
	plan, _, err := p.planOwnRemoval(ctx, p.prior, private, p.diagnostics)
	if err != nil || plan == nil {
		return err
	}
	return p.show(ctx, plan, ".uninstall")
}

func (p *setPlanning) plan(ctx context.Context) error {
	if waits := p.waitsFor(p.arguments); waits != nil {
		p.warn("cannot be planned yet", "What it changes is known after apply, as it depends on: "+strings.Join(waits, ", ")+".")
		return nil
	}
	stored, _ := p.models.LoadAndDelete(modelKey(p.arguments, p.prior))
	p.modelled, _ = stored.(*chartplan.SetPlan)
	isKnown := p.arguments.isKnown() && p.knowsClusters(p.arguments)
	request, err := p.request(ctx, p.arguments, p.prior.text("id"))
	if err != nil && !isKnown && strings.Contains(err.Error(), "is not known yet") { // such as a release's name
		p.warn("cannot be planned yet", "Which releases it has is known after apply.\n\n"+err.Error())
		return nil
	} else if err != nil {
		return err
	}
	defer request.set.Close()
	plan, err := p.planner.PlanSet(ctx, request.set, request.options)
	if errors.Is(err, chartplan.ErrTemplateExecution) && p.rendersInSomeCluster(ctx, request) {
		p.warn("does not render in the cluster as it is now",
			"The apply will fail, unless another resource first creates what is missing.\n\n"+err.Error())
		return nil
	} else if err != nil {
		return err
	}

	p.warnOfLikelyReplacement(ctx, request)
	var remarks []string
	if !plan.HasChanges && p.prior != nil && keyOfSet(p.arguments) == keyOfSet(p.prior) {
		p.planned = p.prior
	} else if isKnown {
		modelled, err := p.modelOf(ctx, request, plan)
		if err != nil {
			return err
		}
		remarks = p.claimChanges(plan, modelled)
		p.refuseLastingBlockers(plan, modelled)
	}
	return errors.Join(p.show(ctx, plan, "", remarks...), checkHooks(plan, p.arguments))
}

// warnOfLikelyReplacement is all that shows of one: Terraform drops the warnings of the call that knows.
func (p *setPlanning) warnOfLikelyReplacement(ctx context.Context, request setRequest) {
	var remark string
	old, hasTheSameArguments := p.refreshed.Load(keyOfSet(p.arguments))
	if addresses := replacedAddresses("chartplan_release_set"); addresses != nil && p.prior != nil {
		remark = remarkOnGuess(addresses...)
	} else if p.prior == nil && hasTheSameArguments && !isFailedInstall(old.(object)) {
		remark = "This holds if Terraform replaces the resource, as it does one that is tainted."
	} else {
		return
	}
	request.options.Destroy = true
	if plan, err := p.planner.PlanSet(ctx, request.set, request.options); err == nil {
		_ = p.report(ctx, "may be uninstalled, and installed again", plan, remark)
	}
}

func (r *setResource) planForAnyCluster(ctx context.Context, request setRequest) (*chartplan.SetPlan, error) {
	request.options.Clusters, request.options.ClusterSettings = map[string]*chartplan.Cluster{"": r.unknownCluster}, nil
	return r.planner.PlanSet(ctx, request.set, request.options)
}

func (p *setPlanning) rendersInSomeCluster(ctx context.Context, request setRequest) bool {
	_, err := p.planForAnyCluster(ctx, request)
	return err == nil
}

// claimChanges does so only if the plan's repetition is sure to agree. Otherwise it may say why not.
func (p *setPlanning) claimChanges(plan, modelled *chartplan.SetPlan) (remarks []string) {
	if !readsSettledFiles(p.arguments) {
		return nil
	}
	of := p.planned["changes"].Type().(tftypes.Map).ElementType
	changes := map[string]tftypes.Value{}
	for _, release := range modelled.Releases {
		if why := dependenceOnCluster(release.Plan); why != "" {
			return []string{release.ID + ": " + why + unknownChangesRemark}
		}
		// Terraform may destroy what is there before it creates the set.
		if !release.Plan.Complete || p.prior == nil && release.Plan.Release.Revision > 0 {
			return nil
		}
		if release.Plan.HasChanges {
			changes[release.ID] = changesOf(release.Plan, of).value(of)
		}
	}
	p.planned.set("changes", changes)
	p.plans.Store(keyOfSet(p.arguments), plan)
	return nil
}

func (p *setPlanning) refuseLastingBlockers(plan, modelled *chartplan.SetPlan) {
	if replacedAddresses("chartplan_release_set") != nil { // the way past an immutable field
		return
	}
	for i, release := range plan.Releases {
		lasting := lastingAmong(release.Plan.Blockers, modelled.Releases[i].Plan)
		if len(lasting) > 0 && !p.arguments.flag("ignore_blockers") {
			p.diagnostics.AddError(titleOfSet(p.arguments)+" cannot be applied",
				"Helm is certain to fail for "+release.ID+":\n\n"+messagesOf(lasting)+"\n\n"+blockerAdvice)
		}
	}
}

func checkHooks(plan *chartplan.SetPlan, arguments object) error {
	runs := func(hook chartplan.PlannedHook) bool { return hook.Runs }
	if !arguments["allow_hooks"].IsNull() || !slices.ContainsFunc(plan.Hooks, runs) {
		return nil
	}
	return errors.New("its apply would run hooks of the helmfile. Set allow_hooks to true to run them, or to false to pass over them")
}

func (p *setPlanning) warn(title, text string) {
	warnOf(titleOfSet(p.arguments)+" "+title, p.placeOf(p.arguments), text, p.diagnostics)
}

func (p *setPlanning) report(ctx context.Context, title string, plan *chartplan.SetPlan, remarks ...string) error {
	report, err := p.planner.FormatSet(ctx, plan, chartplan.FormatOptions{Detail: p.detail()})
	if err == nil {
		p.warn(title, strings.Join(append(remarks, strings.TrimSpace(report)), "\n\n"))
	}
	return err
}

// show prints and exports the plan, and heeds fail_on.
func (p *setPlanning) show(ctx context.Context, plan *chartplan.SetPlan, part string, remarks ...string) error {
	remarks = append(remarks, unknownDocuments(p.arguments)...)
	isWorthIt := func(release chartplan.PlannedRelease) bool { return isWorthShowing(release.Plan) }
	if len(plan.Warnings) > 0 || slices.ContainsFunc(plan.Releases, isWorthIt) {
		if err := p.report(ctx, "has a plan", plan, remarks...); err != nil {
			return err
		}
	}
	err := p.exportSet(ctx, plan, p.arguments, part, remarks...)
	if codes := p.gateOf(p.arguments); err == nil && plan.HasChanges && len(codes) > 0 {
		return refusalFor(p.planner.MatchingInSet(ctx, plan, codes...))
	}
	return err
}
