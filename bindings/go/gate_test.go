package chartplan_test

import (
	"testing"

	"chartplan"
)

func TestAGateNamesNoticesAndStopsResolve(t *testing.T) {
	release := configMapRelease(t, "v\n---\napiVersion: v1\nkind: Service\nmetadata: {name: web}\n"+
		"spec: {type: NodePort, ports: [{port: 80}]}\n")
	plan := must(planner.Plan(t.Context(), release))
	equal(t, plan.Risks[0].Code, "exposed")
	equal(t, must(planner.Matching(t.Context(), plan, "any-risk")), plan.Risks)
	equal(t, len(must(planner.Matching(t.Context(), plan, "blocked", "restart"))), 0)
	unknown := failure(t, errorOf(planner.Matching(t.Context(), plan, "expose")), chartplan.ErrInvalidRequest)
	contains(t, unknown.Message, "the nearest is exposed")

	release.FailOn = []string{"exposed"}
	err := errorOf(planner.Resolve(t.Context(), release, plan))
	equal(t, []bool{chartplan.IsGated(err), chartplan.IsBlocked(err)}, []bool{true, false})
}
