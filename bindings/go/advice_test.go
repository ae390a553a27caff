package chartplan_test

import (
	"testing"

	"chartplan"
)

func TestAnErrorAdvisesFieldsAndNotFlags(t *testing.T) {
	metadata := "{apiVersion: v2, name: web, version: 1.0.0, dependencies: [{name: db, version: 1.0.0}]}"
	files := []chartplan.ChartFile{{Path: "Chart.yaml", Content: chartplan.Text(metadata)}}
	release := chartplan.Release{Name: "web", Chart: load(t, chartplan.ChartSource{Files: files})}
	missing := failure(t, errorOf(planner.Plan(t.Context(), release)), chartplan.ErrChart)
	contains(t, missing.Message, "To have chartplan fetch them, set FetchDependencies.")

	release = configMapRelease(t, `{{ fail "pass --devel" }}`)
	failed := failure(t, errorOf(planner.Plan(t.Context(), release)), chartplan.ErrTemplateExecution)
	contains(t, failed.Message, "pass --devel")
}

func TestAReportAdvisesFieldsAndNotFlags(t *testing.T) {
	plan, err := planner.Plan(t.Context(), configMapRelease(t, "text"))
	if err != nil {
		t.Fatal(err)
	}
	report, err := planner.Format(plan, chartplan.FormatOptions{Detail: chartplan.DetailSummary})
	if err != nil {
		t.Fatal(err)
	}
	contains(t, report, "To add the changes, set Detail to DetailNormal.")
}
