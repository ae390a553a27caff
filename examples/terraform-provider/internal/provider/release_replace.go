package provider

// Terraform plans a replacement in two calls: one with the prior state, which cannot tell that it is one unless the name
// changes, and one with none, whose warnings are dropped. During the apply it calls Delete, and then plans the create as
// if there had never been a release. So the second call puts the uninstall into `changes`, and hands it through the
// private state to Delete, which leaves it in the session for the last plan to repeat.

import (
	"context"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"chartplan"
)

// An uninstall is the first half of a replacement, as `changes` has it.
type uninstall struct {
	Actions map[string]string `json:"actions"` // by object
	Risks   map[string]string `json:"risks"`
}

func uninstallOf(plan *chartplan.Plan) *uninstall {
	actions := map[string]string{}
	for _, change := range plan.Changes {
		if action := actionOf(change); action != "" {
			actions[unusedKey(actions, nameOf(change))] = action
		}
	}
	return &uninstall{Actions: actions, Risks: risksOf(plan)}
}

// notePrior lets the next call know that it is the second of a replacement, if there is one.
func (r *releaseResource) notePrior(ctx context.Context, prior object, private privateState) diag.Diagnostics {
	r.priors.Store(idOf(prior), prior)
	return private.SetKey(ctx, priorKey, []byte("true"))
}

func (r *releaseResource) noteUninstall(ctx context.Context, state object, private privateState, diagnostics *diag.Diagnostics) {
	var claimed *uninstall
	readPrivate(ctx, private, r.uninstallKey(state), &claimed, diagnostics)
	dropNotes(r.uninstallKey(state))
	r.uninstalls.Store(idOf(state), claimed)
}

// planUninstall finds out whether a create replaces a release, and gives what `changes` is to say of that, or nil.
func (p *planning) planUninstall(ctx context.Context) *uninstall {
	if claimed, isDone := p.uninstalls.LoadAndDelete(idOf(p.arguments)); isDone {
		return claimed.(*uninstall)
	}
	var isSecondCall bool
	if readPrivate(ctx, p.private, priorKey, &isSecondCall, p.diagnostics); !isSecondCall {
		if claimed := p.overdueUninstall(); claimed != nil {
			p.isOverdue = true
			p.refuse(idOf(p.arguments), diag.NewErrorDiagnostic(titleOf(p.arguments)+" was not replaced, and is left as it is", orderAdvice))
			return claimed
		}
		// A tainted resource has only one call, which keeps its warnings. It claims nothing, since it looks just like one
		// that takes over from another address, and that hands nothing to Delete.
		p.showFirstHalf(ctx, &p.refreshed, "If the resource only has a new address, add a moved block instead.")
		return nil
	}
	plan := p.showFirstHalf(ctx, &p.priors)
	if plan == nil {
		return nil
	}
	claimed := uninstallOf(plan)
	writePrivate(ctx, p.private, p.uninstallKey(p.arguments), claimed, p.diagnostics)
	leaveNote(p.uninstallKey(p.arguments), claimed)
	return claimed
}

// overdueUninstall is what the first plan of this run claimed of an uninstall that has not been asked for, or nil.
func (p *planning) overdueUninstall() (claimed *uninstall) {
	key := p.uninstallKey(p.arguments)
	readClaim(key, &claimed)
	dropNotes(key)
	return claimed
}

// showFirstHalf gives nil unless `states` has a release of this name that Delete would uninstall.
func (p *planning) showFirstHalf(ctx context.Context, states *sync.Map, remarks ...string) *chartplan.Plan {
	old, isThere := states.Load(idOf(p.arguments))
	if !isThere || isFailedInstall(old.(object)) {
		return nil
	}
	p.isReplacement = true
	return p.showUninstall(ctx, old.(object), p.arguments, p.diagnostics, remarks...)
}

// claimUninstall does so even if nothing can be claimed of the install.
func (p *planning) claimUninstall(claimed *uninstall) {
	of := p.planned["changes"].Type()
	changes := p.planned.child("changes")
	if changes == nil {
		changes = filled(of, tftypes.UnknownValue)
	} else {
		risks := changes.child("risks")
		for code, messages := range claimed.Risks {
			risks[code] = tftypes.NewValue(tftypes.String, strings.TrimSpace(messages+"\n"+risks.text(code)))
		}
		changes.set("risks", map[string]tftypes.Value(risks))
	}
	changes.set("uninstall", textValues(claimed.Actions))
	p.planned["changes"] = changes.value(of)
}

// leaveUninstallUnknown keeps a policy from taking the install's risks for all.
func (p *planning) leaveUninstallUnknown() {
	if changes := p.planned.child("changes"); changes != nil {
		changes.set("uninstall", tftypes.UnknownValue)
		changes.set("risks", tftypes.UnknownValue)
		p.planned["changes"] = changes.value(p.planned["changes"].Type())
	}
}

// showRename shows both halves in the first call.
func (p *planning) showRename(ctx context.Context) {
	p.showUninstall(ctx, p.prior, p.arguments, p.diagnostics)
	if p.waitsFor(p.arguments) != nil {
		return
	}
	if request, err := p.request(ctx, p.arguments, nil, nil); err == nil { // the next call reports an error
		defer request.Chart.Close()
		plan, _ := p.planner.Plan(ctx, request)
		p.showSecondHalf(ctx, request, plan)
	}
}

// `plan` is that of the request against the cluster, or nil. It is of no use while the old release is in its way.
func (p *planning) showSecondHalf(ctx context.Context, request chartplan.Release, plan *chartplan.Plan) {
	if plan == nil || plan.Release.Operation != chartplan.OperationInstall || len(plan.Blockers) > 0 {
		plan, _ = p.planForAnyCluster(ctx, request)
	}
	if plan != nil {
		p.show(ctx, plan, p.arguments, p.diagnostics)
	}
}

func remarkOnGuess(addresses ...string) string {
	return "This holds if -replace means this resource, with " + strings.Join(addresses, " or ") + "."
}

// warnOfLikelyReplacement adds the whole reports where -replace seems to mean this release. That is a guess, so errors
// and files are left to the second call.
func (p *planning) warnOfLikelyReplacement(ctx context.Context, request chartplan.Release) {
	address := replacedAddressOf(p.arguments.text("name"))
	if address == "" {
		return
	}
	remark := remarkOnGuess(address)
	if plan, err := p.planRemoval(ctx, p.prior); err == nil && plan != nil {
		_ = p.report(plan, p.diagnostics, remark)
	}
	if plan, err := p.planForAnyCluster(ctx, request); err == nil {
		_ = p.report(plan, p.diagnostics, remark)
	}
}
