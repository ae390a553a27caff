package provider

// An error in the last plan of a create can do harm. Under create_before_destroy, Terraform then keeps the old release
// only as a deposed object, and after a failed install it keeps nothing. So that plan repeats what the first one
// claimed, and leaves its error to Create.

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"chartplan"
)

const (
	adoptionAdvice = "To manage the existing release, import it, or set upgrade_install = true."
	orderAdvice    = "Under create_before_destroy, a release can be replaced only with a new name. A resource also " +
		"gets that setting from any that depends on it. To keep the name, destroy the release first, with -target."
	takenName = "A release of that name exists. " + adoptionAdvice + "\n\n" + orderAdvice
)

// A creation is what the first plan of a create tells the last.
type creation struct {
	Computed map[string]tfprotov6.DynamicValue `json:"computed"`
	Found    refresh                           `json:"found"` // the release that it takes over
}

func (p *planning) planCreate(ctx context.Context) {
	key := p.createKey(p.arguments)
	readClaim(key, &p.reviewed)
	if err := p.planNew(ctx); err != nil {
		p.diagnostics.AddError(titleOf(p.arguments)+" cannot be planned", err.Error())
	}
	p.noteSuccessor(ctx)
	if failed := p.diagnostics.HasError(); failed && p.reviewed != nil {
		p.leaveErrorsToCreate()
	} else if !failed && p.arguments.unknownAmong("name", "namespace") == nil {
		claim := creation{map[string]tfprotov6.DynamicValue{}, p.found}
		for _, name := range slices.Concat(computedAttributes, []string{"version"}) {
			claim.Computed[name], _ = tfprotov6.NewDynamicValue(p.planned[name].Type(), p.planned[name])
		}
		p.claim(ctx, key, claim)
	}
}

func (p *planning) leaveErrorsToCreate() {
	p.refusals.Store(idOf(p.arguments), p.diagnostics.Errors())
	*p.diagnostics = p.diagnostics.Warnings()
	for name, claimed := range p.reviewed.Computed {
		if value, err := claimed.Unmarshal(p.planned[name].Type()); err == nil && p.arguments[name].IsNull() {
			p.planned[name] = value
		}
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
	dropNote(r.createKey(arguments))
	dropNote(chartKey(arguments))
	defer r.keepFailedInstall(ctx, arguments, resp)
	if _, isOverdue := r.overdue.LoadAndDelete(idOf(arguments)); isOverdue {
		resp.Diagnostics.AddError(titleOf(arguments)+" was not replaced, and is left as it is", orderAdvice)
		return
	}
	if refusal, isRefused := r.refusals.LoadAndDelete(idOf(arguments)); isRefused {
		resp.Diagnostics.Append(refusal.(diag.Diagnostics)...)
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
