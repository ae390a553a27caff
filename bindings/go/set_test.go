package chartplan_test

import (
	"context"
	"encoding/json"
	"testing"

	"chartplan"
)

const twoShops = `
releases:
  - name: second
    chart: ` + shopChart + `
    needs: [first]
    hooks: [{events: [presync], command: "true"}]
    values: [{database: {host: {{ .Values.host | quote }}, password: {{ env "WORD" | quote }} }}]
  - name: first
    chart: ` + shopChart + `
    values: [{database: {host: db, password: {{ env "WORD" | quote }} }}]
`

func shopSet(t *testing.T, host any) *chartplan.ReleaseSet {
	set := must(planner.LoadHelmfile(t.Context(), chartplan.Helmfile{
		Content:              twoShops,
		SetStateValues:       []chartplan.Setting{{Path: "host", Value: host}},
		EnvironmentVariables: []chartplan.Setting{{Path: "WORD", Value: chartplan.Sensitive(secret)}},
	}))
	t.Cleanup(func() { set.Close() })
	return set
}

func TestASetIsListedAndRendered(t *testing.T) {
	set := shopSet(t, "far")
	releases := must(planner.DescribeSet(t.Context(), set))
	equal(t, len(releases), 2)
	equal(t, releases[0].Flags, []string{"--create-namespace", "--reset-values", "--history-max=10"})

	rendering := must(planner.RenderSet(t.Context(), set, chartplan.SetOptions{}, chartplan.SetRenderOptions{ListFiles: true}))
	first, second := rendering.Releases[0], rendering.Releases[1]
	equal(t, []string{first.ID, second.ID}, []string{"first", "second"})
	equal(t, rendering.Output, first.Output+"\n"+second.Output+"\n")
	contains(t, second.Output, "far")
	contains(t, second.Files[0].Source, "shop/templates/")

	set.Close()
	failure(t, errorOf(planner.DescribeSet(t.Context(), set)), chartplan.ErrClosed)
	failure(t, errorOf(planner.PlanSet(t.Context(), nil, chartplan.SetOptions{})), chartplan.ErrInvalidRequest)
}

func TestASetsPlanHasProgressAndSurvivesStorage(t *testing.T) {
	var planned []uint64
	ctx := chartplan.WithProgress(t.Context(), func(it chartplan.Progress) {
		if it.Stage == "plan" {
			planned = append(planned, it.Done, it.Total)
		}
	})
	unknown := must(planner.OpenCluster(chartplan.ClusterSettings{Unknown: true}))
	options := chartplan.SetOptions{Clusters: map[string]*chartplan.Cluster{"": unknown}}
	plan := must(planner.PlanSet(ctx, shopSet(t, chartplan.Unknown{}), options))
	equal(t, planned, []uint64{1, 2, 2, 2})
	equal(t, plan.Releases[1].Needs, []string{"first"})
	equal(t, plan.Releases[1].Plan.Complete, false)
	equal(t, plan.Hooks[0].Command, []string{"true"})
	contains(t, plan.Releases[1].Plan.String(), "(known after apply)")
	contains(t, plan.String(), "2 plans")
	hidesSecret(t, string(plan.JSON()))

	var stored struct{ Plan *chartplan.SetPlan }
	stored.Plan = plan
	text := must(json.Marshal(stored))
	stored.Plan = nil
	equal(t, json.Unmarshal(text, &stored), nil)
	equal(t, stored.Plan.String(), plan.String())
	failure(t, errorOf(chartplan.ParseSetPlan(plan.Releases[0].Plan.JSON())), chartplan.ErrInvalidRequest)
	failure(t, errorOf(chartplan.ParseSetPlan([]byte(`{"format_version": "1.0", "kind": "release-set"}`))), chartplan.ErrInvalidRequest)
	failure(t, errorOf(planner.ApplySet(ctx, shopSet(t, "db"), options, plan, chartplan.SetApplyOptions{})), chartplan.ErrInvalidRequest)
}

func TestTwoSetsAreCompared(t *testing.T) {
	base := shopSet(t, "near")
	equal(t, must(planner.CompareSets(t.Context(), base, base, chartplan.SetOptions{})).HasChanges, false)
	plan := must(planner.CompareSets(t.Context(), base, shopSet(t, "far"), chartplan.SetOptions{}))
	equal(t, []bool{plan.Releases[0].Plan.HasChanges, plan.Releases[1].Plan.HasChanges}, []bool{false, true})
	contains(t, must(planner.MatchingInSet(t.Context(), plan, "restart"))[0].Message, "second: ")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	failure(t, errorOf(planner.CompareSets(ctx, base, base, chartplan.SetOptions{})), chartplan.ErrCancelled)
}
