package chartplan_test

import (
	"strings"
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

func TestAnErrorAboutARequestNamesTheOption(t *testing.T) {
	for _, test := range []struct {
		field, option string
		spoil         func(*chartplan.Release)
	}{
		{"helm_version", "HelmVersion", func(r *chartplan.Release) { r.HelmVersion = "2" }},
		{"history_max", "Helm.HistoryMax", func(r *chartplan.Release) { r.Helm.HistoryMax = new(int64); *r.Helm.HistoryMax = -1 }},
		{"set_json[1]", "SetJSON[1]", func(r *chartplan.Release) { r.SetJSON = []string{"a=1", "\xff"} }},
		{"values[0].value", "Values[0].Value", func(r *chartplan.Release) { r.Values = []chartplan.Document{{Value: 1}} }},
		{"previous_state", "PreviousState", func(r *chartplan.Release) { r.PreviousState = chartplan.File("\xff") }},
	} {
		release := configMapRelease(t, "text")
		test.spoil(&release)
		outcomes := must(planner.PlanMany(t.Context(), []chartplan.Release{release}))
		for _, err := range []error{errorOf(planner.Plan(t.Context(), release)), outcomes[0].Err} {
			refusal := failure(t, err, chartplan.ErrInvalidRequest)
			option, _, _ := strings.Cut(refusal.Message, ": ")
			equal(t, option, test.option)
			equal(t, refusal.Field, test.field)
		}
	}
	refusal := failure(t, errorOf(chartplan.New(chartplan.Options{Limits: chartplan.Limits{Steps: -1}})), chartplan.ErrInvalidRequest)
	contains(t, refusal.Message, "Limits.Steps: must be")
	equal(t, refusal.Field, "limits.steps")

	release := configMapRelease(t, "text")
	release.SetJSON = []string{"a={"}
	contains(t, failure(t, errorOf(planner.Plan(t.Context(), release)), chartplan.ErrValues).Message, "SetJSON a=...: ")
}

func TestAPlannerForAnotherInterfaceNamesNoOptionOfGo(t *testing.T) {
	other := must(chartplan.New(chartplan.Options{Interface: chartplan.InterfaceTerraform}))
	defer other.Close()
	release := configMapRelease(t, "text")
	release.Values = []chartplan.Document{{Value: map[string]any{"a": 1}}}
	release.PreviousState = chartplan.Text(must(planner.ResolveWithoutPlan(t.Context(), release)).State)
	release.Values = nil
	contains(t, must(planner.Plan(t.Context(), release)).Warnings[0].Message, "are used. To get the chart's defaults, set OldValues to")
	contains(t, must(other.Plan(t.Context(), release)).Warnings[0].Message, "are used. To get the chart's defaults, set reset_values = true.")

	release.HelmVersion = "2"
	contains(t, failure(t, errorOf(other.Plan(t.Context(), release)), chartplan.ErrInvalidRequest).Message, "helm_version: ")
}

func TestANoticeOfAStoredPlanSaysWhatAReportSays(t *testing.T) {
	stored := string(must(planner.Plan(t.Context(), configMapRelease(t, "text"))).JSON())
	stored = strings.Replace(stored, `"warnings":[]`, `"warnings":[
		{"code": "certificate_expiring", "message": "It expires.", "subject": "a \"ca\"", "remedy": "rotate"},
		{"code": "namespace_missing", "message": "It is missing", "remedy": "create_namespace"},
		{"code": "render", "message": "It is new.", "remedy": "later"}]`, 1)
	plan := must(chartplan.ParsePlan([]byte(stored)))
	equal(t, plan.Warnings[0].Message, `It expires. To renew it, add "a \"ca\"" to Rotate.`)
	equal(t, plan.Warnings[:2], must(planner.Matching(t.Context(), plan, "certificate_expiring", "namespace_missing")))
	equal(t, plan.Warnings[2].Message, "It is new.")
	equal(t, string(plan.JSON()), strings.TrimSpace(stored))

	set := must(chartplan.ParseSetPlan([]byte(`{"format_version": "1.0", "kind": "release-set", "comparison": false,
		"has_changes": true, "hooks": [], "warnings": [],
		"releases": [{"id": "web", "kube_context": "", "needs": [], "installed": true, "plan": ` + stored + `}]}`)))
	equal(t, set.Releases[0].Plan.Warnings[1].Message, "It is missing. To have Helm create it, set createNamespace: true in the helmfile.")
}

func TestTheErrorOfEachReleaseNamesTheOption(t *testing.T) {
	options := chartplan.SetOptions{SetJSON: []string{"a={"}}
	refusal := failure(t, errorOf(planner.PlanSet(t.Context(), shopSet(t, "db"), options)), chartplan.ErrValues)
	contains(t, refusal.Message, "release first: SetJSON a=...: ")
	contains(t, refusal.Message, "release second: SetJSON a=...: ")
}
