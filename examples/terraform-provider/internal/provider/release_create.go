package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"chartplan"
)

const (
	adoptionAdvice = "To manage the existing release, import it, or set upgrade_install = true."
	orderAdvice    = "Under create_before_destroy, a release can be replaced only with a new name. A resource also " +
		"gets that setting from any that depends on it. To keep the name, destroy the release first, with -target."
	takenName = "A release of that name exists. " + adoptionAdvice + "\n\n" + orderAdvice
)

// planCreate tells the last plan what the first has claimed: see creation.go.
func (p *planning) planCreate(ctx context.Context) {
	id := idOf(p.arguments)
	p.reviewed = reviewedCreation[refresh](p.session, id)
	readPrivate(ctx, p.private, renamedKey, &p.renamed, p.diagnostics)
	if err := p.planNew(ctx); err != nil {
		p.diagnostics.AddError(titleOf(p.arguments)+" cannot be planned", err.Error())
	}
	p.noteSuccessor(ctx)
	if p.reviewed != nil && p.reviewed.Renamed != "" {
		p.gates.Store(p.reviewed.Renamed, p.arguments)
	}
	if failed := p.diagnostics.HasError(); failed && p.reviewed != nil {
		p.leaveErrorsToCreate(id, p.reviewed.Computed, p.arguments, p.planned, p.diagnostics)
	} else if !failed && p.arguments.unknownAmong("name", "namespace") == nil {
		claimed := creation[refresh]{encode(p.planned, append([]string{"version"}, computedAttributes...)...), p.found, p.renamed}
		claim(ctx, p.private, p.createKeys(id)[0], claimed, p.diagnostics)
	}
}

// holdToFoundRelease does for a create that takes over a release what the refresh does for an update.
func (p *planning) holdToFoundRelease(ctx context.Context, plan *chartplan.Plan) error {
	if plan.Against != chartplan.BasisCluster || plan.Release.Operation == chartplan.OperationInstall {
		return nil
	}
	if p.reviewed != nil {
		p.seen = p.reviewed.Found
		return p.checkRefresh(ctx, plan)
	}
	p.found.Revision = plan.Release.Revision
	p.found.Drift, _ = p.lookAtDrift(ctx, p.arguments, p.found.Revision) // the plan has read the same
	return nil
}

func (r *releaseResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	arguments := withDefaults(req.Config.Raw)
	dropNotes(chartKey(arguments))
	defer r.keepFailedInstall(ctx, idOf(arguments), resp)
	if r.isRefused(idOf(arguments), &resp.Diagnostics) {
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

// isTaken says whether creating the resource would take over a release that may be someone else's.
func (r *releaseResource) isTaken(release chartplan.ReleaseSummary, arguments object) bool {
	if release.Revision == 0 || release.Status == "uninstalled" || arguments.flag("upgrade_install") || r.retries(arguments) {
		return false
	}
	mayRetry := !release.MadeOutside || arguments.flag("replace")
	return release.Status != "failed" || !mayRetry
}
