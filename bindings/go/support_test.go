package chartplan_test

import (
	"context"
	"testing"

	"chartplan"
)

func TestEachHelmThatTheLibraryDescribesCanBeAskedFor(t *testing.T) {
	support, release := must(chartplan.Describe()), configMapRelease(t, "x")
	equal(t, support.Version, chartplan.Version())
	equal(t, support.HelmNames()[:2], []string{"3", "4"})
	for _, release.HelmVersion = range append(support.HelmNames(), "") {
		helm, isSupported := support.Helm(release.HelmVersion)
		plan := must(planner.Plan(t.Context(), release))
		equal(t, []any{isSupported, helm.Version, support.Formats.Plan}, []any{true, plan.HelmVersion, plan.FormatVersion})
		equal(t, helm.AppliesServerSide, helm.Version[0] != '3')
	}
	_, isSupported := support.Helm("2")
	equal(t, isSupported, false)
}

func TestTheLibraryDescribesItsReportsAndRequests(t *testing.T) {
	support := must(chartplan.Describe())
	equal(t, support.ReportFormats[:2], []chartplan.Format{chartplan.FormatText, chartplan.FormatMarkdown})
	equal(t, support.Requests["chart_source"]["links"].Choices, []string{"inside", "anywhere"})
}

func TestFormattingAndOpeningHeedTheirContext(t *testing.T) {
	plan := must(planner.Plan(t.Context(), configMapRelease(t, "x")))
	ctx, cancel := context.WithCancel(t.Context())
	equal(t, must(planner.FormatContext(ctx, plan, chartplan.FormatOptions{})), plan.String())
	cancel()
	failure(t, errorOf(planner.FormatContext(ctx, plan, chartplan.FormatOptions{})), chartplan.ErrCancelled)
	failure(t, errorOf(planner.OpenClusterContext(ctx, chartplan.ClusterSettings{Unknown: true})), chartplan.ErrCancelled)
}
