package provider

// Terraform plans a resource again during the apply, without showing it the first plan, and fails if a known value
// differs. By then unknowns have turned out to be anything, and other resources have changed the cluster. So a plan
// claims only what follows from the configuration, the chart, and the release as the refresh saw it:
//
//   - refresh.go and release_chart.go refuse in our own words if the release or the chart is no longer as it was then;
//   - the library tells whether the chart depends on anything else, and `changes` is unknown if it does.
//
// The one exception is a plan with nothing to do, which Terraform does not repeat. The whole report, which also rests
// on assumptions and on the API server's verdicts, goes into a warning. Those are never compared.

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

// A planning is one call of ModifyPlan for a release that is to exist.
type planning struct {
	*releaseResource
	arguments, prior object
	private          privateState
	seen             refresh
	planned          object // what is claimed so far
	diagnostics      *diag.Diagnostics
	drift            seenDrift          // as it is now, once that has been read
	modelled         *chartplan.Plan    // once it has been made
	chart            *seenChart         // once it has been loaded
	reviewed         *creation[refresh] // in the last plan of a create
	found            refresh            // in the first
	renamed          string             // the release whose place a create takes
	isOverdue        bool               // a create that comes before Terraform has destroyed the release of that name
	isReplacement    bool               // a create, before which Terraform destroys the release of that name
}

func (r *releaseResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	prior := objectOf(req.State.Raw)
	if req.Plan.Raw.IsNull() {
		resp.Diagnostics.Append(resp.Private.SetKey(ctx, removalKey, []byte("true"))...)
		if r.isOursToRemove(ctx, prior, req.Private, &resp.Diagnostics) {
			r.showUninstall(ctx, prior, r.withGateOfSuccessor(prior), &resp.Diagnostics)
		}
		return
	}
	if ignoresAllChanges(objectOf(req.Config.Raw), prior) {
		resp.Diagnostics.Append(r.notePrior(ctx, prior, resp.Private)...)
		resp.Plan.Raw = req.State.Raw
		return
	}
	arguments := withDefaults(req.Config.Raw)
	p := planning{
		releaseResource: r,
		arguments:       arguments,
		prior:           prior,
		private:         resp.Private,
		seen:            readRefresh(ctx, req.Private, &resp.Diagnostics),
		planned:         leastClaims(arguments, prior),
		diagnostics:     &resp.Diagnostics,
	}
	if destroysAll() {
		resp.Plan.Raw = p.planned.value(req.Plan.Raw.Type())
		return
	}
	for _, name := range []string{"name", "namespace"} {
		if prior != nil && !arguments[name].Equal(prior[name]) {
			resp.RequiresReplace.Append(path.Root(name))
		}
	}
	if len(resp.RequiresReplace) > 0 {
		resp.Diagnostics.Append(resp.Private.SetKey(ctx, removalKey, []byte("true"))...)
		writePrivate(ctx, p.private, renamedKey, idOf(prior), p.diagnostics)
		p.showRename(ctx)
	} else if prior == nil {
		p.planCreate(ctx)
	} else {
		p.diagnostics.Append(p.notePrior(ctx, prior, p.private)...)
		if err := p.plan(ctx); err != nil {
			p.diagnostics.AddError(titleOf(arguments)+" cannot be planned, and is left as it is", err.Error())
		}
	}
	resp.Plan.Raw = p.planned.value(req.Plan.Raw.Type())
	if p.chart != nil && !resp.Plan.Raw.Equal(req.State.Raw) {
		claim(ctx, p.private, chartKey(arguments), p.chart, p.diagnostics)
	}
}

// planNew plans a release that has no prior state. release_replace.go says how that may be half of a replacement.
func (p *planning) planNew(ctx context.Context) error {
	before := p.planUninstall(ctx)
	err := p.plan(ctx)
	if before != nil {
		p.claimUninstall(before)
	} else if p.isReplacement || p.renamed != "" { // under create_before_destroy, a rename uninstalls after the last plan
		p.leaveUninstallUnknown()
	}
	return err
}

// With `ignore_changes = all`, Terraform passes the prior state for the configuration. Nobody writes out every default.
func ignoresAllChanges(config, prior object) bool {
	for _, name := range append(slices.Collect(maps.Keys(switches)), "namespace", "version", "timeout", "max_history") {
		if !isSet(config[name]) {
			return false
		}
	}
	return prior != nil && hasSameArguments(config, prior)
}

func (p *planning) plan(ctx context.Context) error {
	if waits := p.waitsFor(p.arguments); waits != nil {
		why := []string{"What it changes is known after apply, as it depends on: " + strings.Join(waits, ", ") + "."}
		entries := remarksOnEntries(changedEntries(p.arguments, p.prior, nil))
		p.warn(titleOf(p.arguments)+" cannot be planned yet", strings.Join(append(why, entries...), "\n\n"), p.diagnostics)
		return p.export(p.arguments, "", nil, "It cannot be planned until this is known: "+strings.Join(waits, ", ")+".")
	}
	request, err := p.holdToReviewedChart(ctx)
	if err != nil {
		return err
	}
	defer p.closeChart(request)
	plan, err := p.planIn(ctx, request)
	if err != nil {
		return err
	}
	if p.prior == nil {
		return p.planInstall(ctx, request, plan)
	}
	p.warnOfTheMove(plan)
	p.warnOfLikelyReplacement(ctx, request)
	return p.planUpgrade(ctx, request, plan)
}

// planIn plans against the cluster, and keeps the result for the apply.
func (p *planning) planIn(ctx context.Context, request chartplan.Release) (*chartplan.Plan, error) {
	plan, err := p.planner.Plan(ctx, request)
	if errors.Is(err, chartplan.ErrTemplateExecution) {
		// The chart may insist on a Secret or a CRD that another resource is about to create.
		if open, openErr := p.planForAnyCluster(ctx, request); openErr == nil {
			p.warn(titleOf(p.arguments)+" does not render in the cluster as it is now",
				"The apply will fail, unless another resource first creates what is missing.\n\n"+err.Error(), p.diagnostics)
			return open, nil
		}
	}
	if err == nil {
		p.plans.Store(idOf(p.arguments), plan)
	}
	return plan, err
}

func (r *releaseResource) planForAnyCluster(ctx context.Context, request chartplan.Release) (*chartplan.Plan, error) {
	request.Cluster, request.ForceReplace = r.unknownCluster, false
	return r.planner.Plan(ctx, request)
}

// A create may be repeated with no word from its first plan, so all that it can claim is what holds in any cluster.
func (p *planning) planInstall(ctx context.Context, request chartplan.Release, plan *chartplan.Plan) error {
	p.claimChart(plan)
	isFresh := !p.arguments.flag("upgrade_install") && !p.arguments.flag("replace")
	if isFresh && p.hasSettledInputs() {
		if open, err := p.planForAnyCluster(ctx, request); err == nil {
			p.claimChanges(open, p.entryEdits(ctx, request, open))
		}
	}
	switch {
	case p.isOverdue: // Create refuses it
	case p.isReplacement:
		p.showSecondHalf(ctx, request, plan)
	case !p.isTaken(plan.Release, p.arguments):
		if err := p.holdToFoundRelease(ctx, plan); err != nil {
			return err
		}
		var remarks []string
		if !p.planned["changes"].IsKnown() {
			remarks = p.unlistedEntries(ctx, request, plan)
		}
		p.show(ctx, plan, p.arguments, p.diagnostics, remarks...)
		return p.checkBlockers(ctx, request, plan)
	case appliesAnEncryptedPlan(): // whose claim of an uninstall, if it has one, cannot be repeated
		return errors.New(takenName + " If the state now has it as a deposed object, which an apply would uninstall, " +
			"remove it from the state and import it.")
	default:
		p.warn(titleOf(p.arguments)+" exists already",
			"Unless this apply destroys it first, creating it will fail. If it is a helm_release in this state, add a "+
				"moved block before you apply. "+adoptionAdvice, p.diagnostics)
	}
	return nil
}

func (p *planning) planUpgrade(ctx context.Context, request chartplan.Release, plan *chartplan.Plan) error {
	if err := p.checkRefresh(ctx, plan); err != nil {
		return err
	}
	hasDigest := !p.prior["chart_digest"].IsNull() // a state that was moved, imported or written by an earlier provider has none
	p.claimChart(plan)
	if !hasDigest {
		p.planned.set("chart_digest", tftypes.UnknownValue)
	}
	isAsBefore := hasSameArguments(p.planned, p.prior) && (!hasDigest || p.planned["chart_digest"].Equal(p.prior["chart_digest"]))
	if isAsBefore {
		plan = p.withoutTheChangeOfHelm(ctx, request, plan)
	}
	if isAsBefore && !plan.HasChanges {
		p.planned = p.prior
		p.show(ctx, plan, p.arguments, p.diagnostics)
		return nil
	}

	modelled, remarks, err := p.planWhatIsCertain(ctx, request, plan)
	if err != nil {
		return err
	}
	if modelled == nil {
		remarks = append(remarks, p.unlistedEntries(ctx, request, plan)...)
	}
	p.show(ctx, plan, p.arguments, p.diagnostics, remarks...)
	if modelled != nil {
		if err := p.checkClaimedDrift(ctx, modelled); err != nil {
			return err
		}
		p.claimOutcome(modelled)
	}
	return p.checkBlockers(ctx, request, plan)
}

// planWhatIsCertain gives a plan that its repetition is sure to give too, or else nil and perhaps a word on why not.
func (p *planning) planWhatIsCertain(ctx context.Context, request chartplan.Release, plan *chartplan.Plan) (*chartplan.Plan, []string, error) {
	// What it takes over may be made or deleted first.
	isNew := func(change chartplan.Change) bool { return change.Before == nil }
	mayAdopt := request.TakeOwnership && slices.ContainsFunc(plan.Changes, isNew)
	if !p.hasSettledInputs() || !p.knowsCluster() || plan.Against != chartplan.BasisCluster || !plan.Complete || mayAdopt {
		return nil, nil, nil
	}
	modelled, err := p.planByModel(ctx, request)
	if err != nil {
		return nil, nil, err
	}
	if why := dependenceOnCluster(modelled); why != "" {
		return nil, []string{why + unknownChangesRemark}, nil
	}
	return modelled, nil, nil
}

// planByModel leaves the server's verdicts out, since another resource may install a webhook or remove one.
func (p *planning) planByModel(ctx context.Context, request chartplan.Release) (_ *chartplan.Plan, err error) {
	if p.modelled == nil {
		request.ServerCheck, request.ClusterMayChange = chartplan.ServerCheckOff, true
		p.modelled, err = p.planner.Plan(ctx, request)
	}
	return p.modelled, err
}

// A write-only value may differ in each run, unless a revision says which one counts. A post-renderer may read
// anything, such as a file that another resource is about to write.
func (p *planning) hasSettledInputs() bool {
	if postRenderer(p.arguments.child("postrender")) != nil {
		return false
	}
	for name, value := range p.arguments {
		if !value.IsFullyKnown() && !slices.Contains(computedAttributes, name) {
			return false
		}
	}
	return len(p.arguments.items("set_wo")) == 0 || !p.arguments["set_wo_revision"].IsNull()
}

func idOf(arguments object) string { return arguments.text("namespace") + "/" + arguments.text("name") }

// leastClaims is the planned state of a release of which nothing has been read.
func leastClaims(arguments, prior object) object {
	planned := maps.Clone(arguments)
	planned.set("set_wo", nil)
	if isSameDocument(arguments.items("values"), prior.items("values")) {
		planned["values"] = prior["values"]
	}
	if planned["version"].IsNull() {
		planned.set("version", tftypes.UnknownValue)
	}
	for _, name := range computedAttributes {
		planned.set(name, tftypes.UnknownValue)
	}
	planned["id"] = arguments["name"]

	metadata := filled(planned["metadata"].Type(), tftypes.UnknownValue)
	metadata["name"], metadata["namespace"] = arguments["name"], arguments["namespace"]
	planned["metadata"] = metadata.value(planned["metadata"].Type())
	return planned
}

func (p *planning) claimChart(plan *chartplan.Plan) {
	p.planned.set("chart_digest", plan.Chart.Digest)
	if p.arguments["version"].IsNull() {
		p.planned.set("version", plan.Chart.Version)
	}
}

func (p *planning) claimChanges(plan *chartplan.Plan, entries map[string]string) {
	of := p.planned["changes"].Type()
	changes := changesOf(plan, of)
	changes.setTexts("set", entries)
	p.planned["changes"] = changes.value(of)
}

func (p *planning) claimOutcome(plan *chartplan.Plan) {
	entries := changedEntries(p.arguments, p.prior, plan.Values)
	if !plan.HasChanges {
		p.planned.set("changes", nil)
		if len(entries) > 0 { // Terraform may be hiding them
			p.claimChanges(plan, entries)
		}
		p.planned["status"], p.planned["metadata"] = p.prior["status"], p.prior["metadata"]
		return
	}
	p.claimChart(plan)
	p.claimChanges(plan, entries)
	p.planned.set("status", "deployed")
	metadata := p.planned.child("metadata")
	metadata["first_deployed"] = p.prior.child("metadata")["first_deployed"]
	// The server may yet find that there is no drift to undo, and Helm then does not run.
	runsHelm := slices.ContainsFunc(plan.Changes, changesTheManifest)
	// Terraform prints all of the old notes, unless it knows that they stay. Where there are none, as after a move, it would
	// print all of the new.
	oldNotes := p.prior.child("metadata")["notes"]
	if plan.Release.Rendered && len(plan.Notes.Unknown) == 0 && isSet(oldNotes) && (runsHelm || as[string](oldNotes) == plan.Notes.Text) {
		metadata.set("notes", plan.Notes.Text)
	}
	if runsHelm {
		metadata.set("revision", plan.Release.Revision+1)
		metadata.set("chart", plan.Chart.Name)
		metadata.set("version", plan.Chart.Version)
		metadata.set("app_version", plan.Chart.AppVersion)
	}
	p.planned["metadata"] = metadata.value(p.planned["metadata"].Type())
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
		if !slices.Contains(computedAttributes, name) && !value.Equal(prior[name]) {
			return false
		}
	}
	return true
}
