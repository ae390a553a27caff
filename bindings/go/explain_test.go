package chartplan_test

import (
	"testing"

	"chartplan"
)

func TestExplainTracesAFieldToItsValueAndItsTemplate(t *testing.T) {
	release := configMapRelease(t, "v{{ .Values.preset }}")
	found := must(planner.Explain(t.Context(), release, "ConfigMap/tiny", "data.k"))
	equal(t, found.Value, any("v1"))
	equal(t, found.WrittenBy, []chartplan.TemplateLine{{File: "tiny/templates/map.yaml", Line: 5}})
	equal(t, found.Values[0].SetBy, chartplan.Setter{Kind: chartplan.SetByDefault, Name: "tiny/values.yaml", Line: 1})
	contains(t, found.Text, "preset = 1")
	for _, field := range []string{"data.missing", "data.k\x00"} {
		failure(t, errorOf(planner.Explain(t.Context(), release, "ConfigMap", field)), chartplan.ErrInvalidRequest)
	}
}

func TestPlanHasTheChangedValuesAndWhatTheyCaused(t *testing.T) {
	release := configMapRelease(t, "v{{ .Values.preset }}")
	release.PreviousState = chartplan.Text(must(planner.ResolveWithoutPlan(t.Context(), release)).State)
	release.Values = []chartplan.Document{{Value: values{"preset": 2}}}
	plan := must(planner.Plan(t.Context(), release))
	equal(t, plan.Values[0].Name, "preset")
	equal(t, plan.Changes[0].Fields[0].Because, []chartplan.Source{{Kind: chartplan.SourceInput, Name: "preset"}})
}
