package chartplan_test

import (
	"testing"

	"chartplan"
)

func TestAHeadIsComparedWithItsBase(t *testing.T) {
	base, head := shopRelease(t, chartplan.Unknown{}), shopRelease(t, chartplan.Unknown{})
	equal(t, must(planner.Compare(t.Context(), base, head)).HasChanges, false)

	head.Set = []string{"replicas=0"}
	plan := must(planner.Compare(t.Context(), base, head))
	equal(t, len(plan.Risks), 1)
	equal(t, plan.Risks[0].Pointer, "/spec/replicas")
	hidesSecret(t, string(plan.JSON()))

	head.Name = "other"
	failure(t, errorOf(planner.Compare(t.Context(), base, head)), chartplan.ErrInvalidRequest)
}
