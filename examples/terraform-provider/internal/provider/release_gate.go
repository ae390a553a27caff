package provider

// What turns a plan into an error.

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"chartplan"
)

const blockerAdvice = "To go ahead anyway, set ignore_blockers = true."

// Terraform plans an update first even where it will replace the resource, and stops at that plan's error. Only -replace
// can be seen from here.
const replacementAdvice = "To uninstall and install it again, plan with -replace=ADDRESS of this resource. That is needed " +
	"even if replace_triggered_by replaces it, since Terraform does not tell a provider so."

func withGateOf(arguments, prior object) object {
	gated := maps.Clone(prior)
	gated["fail_on"] = arguments["fail_on"]
	return gated
}

// A deposed object gets nothing from the plan of its successor but what the session keeps.
func (r *releaseResource) withGateOfSuccessor(state object) object {
	if arguments, isThere := r.gates.Load(idOf(state)); isThere {
		return withGateOf(arguments.(object), state)
	}
	return state
}

// gateIn is for the Delete of a replacement, which has only the old arguments.
func gateIn(arguments object) encoded {
	if !arguments["fail_on"].IsFullyKnown() {
		return nil
	}
	return encode(arguments, "fail_on")
}

func messagesOf(notices []chartplan.Notice) string {
	var lines []string
	for _, notice := range notices {
		lines = append(lines, notice.Code+": "+notice.Message)
	}
	return strings.Join(lines, "\n")
}

// gateOf is the resource's fail_on, or else the provider's. If it is not known, the repetition of the plan heeds it.
func (s *session) gateOf(arguments object) []string {
	if arguments["fail_on"].IsNull() {
		arguments = s.settings
	}
	if !arguments["fail_on"].IsFullyKnown() {
		return nil
	}
	return arguments.texts("fail_on")
}

func (r *releaseResource) checkGate(ctx context.Context, plan *chartplan.Plan, arguments object) error {
	if !plan.HasChanges {
		return nil
	}
	return refusalFor(r.planner.Matching(ctx, plan, r.gateOf(arguments)...))
}

func refusalFor(notices []chartplan.Notice, err error) error {
	if err != nil || len(notices) == 0 {
		return err
	}
	return errors.New("Its plan has what fail_on names:\n\n" + messagesOf(notices) +
		"\n\nTo allow that for this resource, give it a fail_on of its own. Before a destroy, apply that first, or uninstall with Helm.")
}

// checkBlockers refuses for those that no other resource can lift, and warns of the rest.
func (p *planning) checkBlockers(ctx context.Context, request chartplan.Release, plan *chartplan.Plan) error {
	for _, blocker := range plan.Blockers {
		if blocker.Code == "pending_revision" && p.prior != nil && !replacesARelease() {
			return errors.New(blocker.Message + "\n\n" + replacementAdvice)
		}
	}
	if len(plan.Blockers) == 0 || p.arguments.flag("ignore_blockers") || !p.arguments["ignore_blockers"].IsKnown() {
		return nil
	}
	lasting, err := p.lastingBlockers(ctx, request, plan)
	if err != nil {
		return err
	}
	// -replace is the way past an immutable field, and any address may be this release's.
	if len(lasting) > 0 && !replacesARelease() {
		return errors.New("Helm is certain to fail:\n\n" + messagesOf(lasting) + "\n\n" + replacementAdvice +
			"\n\n" + blockerAdvice + " That lets replace_triggered_by through as well.")
	}
	p.warn(titleOf(p.arguments)+" is blocked",
		"Helm is certain to fail, for the reasons in the release's diff. Unless an earlier step of this apply "+
			"removes them, or Terraform replaces it, the release will be refused and left as it is. "+blockerAdvice, p.diagnostics)
	return nil
}

func (p *planning) lastingBlockers(ctx context.Context, request chartplan.Release, plan *chartplan.Plan) ([]chartplan.Notice, error) {
	if plan.Against != chartplan.BasisCluster {
		return nil, nil
	}
	modelled, err := p.planByModel(ctx, request)
	if err != nil {
		return nil, err
	}
	return lastingAmong(plan.Blockers, modelled), nil
}

// The model knows only Kubernetes' own rules, and no webhook, policy, quota or definition. So what it refuses too, no
// other resource can make acceptable.
func lastingAmong(blockers []chartplan.Notice, modelled *chartplan.Plan) []chartplan.Notice {
	return slices.DeleteFunc(slices.Clone(blockers), func(blocker chartplan.Notice) bool {
		isTheSame := func(other chartplan.Notice) bool {
			return other.Code == blocker.Code && other.Subject == blocker.Subject
		}
		return !slices.Contains([]string{"immutable_field", "write_refused", "record_too_large"}, blocker.Code) ||
			!slices.ContainsFunc(modelled.Blockers, isTheSame)
	})
}
