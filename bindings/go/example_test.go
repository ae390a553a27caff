package chartplan_test

import (
	"context"
	"errors"
	"fmt"

	"chartplan"
)

// A release is planned before its database exists, and resolved once it does.
func Example() {
	ctx := context.Background()
	planner := must(chartplan.New(chartplan.Options{}))
	defer planner.Close()
	chart := must(planner.LoadChart(ctx, chartplan.ChartSource{Path: "../../examples/charts/shop"}))
	defer chart.Close()

	database := map[string]any{"host": chartplan.Unknown{}, "password": chartplan.Sensitive("correct-horse")}
	release := chartplan.Release{
		Name:   "shop",
		Chart:  chart,
		Values: []chartplan.Document{{Value: map[string]any{"database": database}}},
	}
	plan := must(planner.Plan(ctx, release))
	for _, change := range plan.Changes {
		fmt.Println(change.Action, change.Kind, change.Unknown)
	}

	database["host"] = "db.internal"
	resolution := must(planner.Resolve(ctx, release, plan))
	fmt.Println(len(resolution.Manifests), "manifests to install")

	release.Set = []string{"replicas=9"}
	_, err := planner.Resolve(ctx, release, plan)
	fmt.Println("refused:", errors.Is(err, chartplan.ErrRefused))
	// Output:
	// create Secret [/data/SESSION_KEY]
	// create Deployment [/spec/template/spec/containers/0/env/0/value]
	// 2 manifests to install
	// refused: true
}

func ExamplePlanner_PlanMany() {
	ctx := context.Background()
	chart := must(planner.LoadChart(ctx, chartplan.ChartSource{Path: "../../examples/charts/shop"}))
	defer chart.Close()

	releases := []chartplan.Release{
		{Name: "east", Chart: chart, Set: []string{"database.host=east", "database.password=x"}},
		{Name: "west", Chart: chart, Set: []string{"database.password=x"}},
	}
	for i, outcome := range must(planner.PlanMany(ctx, releases)) {
		var failure *chartplan.Error
		if errors.As(outcome.Err, &failure) {
			fmt.Println(releases[i].Name, failure.Code, failure.File, failure.Line)
		} else {
			fmt.Println(releases[i].Name, outcome.Plan.Release.Operation)
		}
	}
	// Output:
	// east install
	// west template_execution shop/templates/deployment.yaml 22
}

func ExamplePlanner_Diff() {
	diff := must(planner.Diff(context.Background(), chartplan.DiffRequest{
		Before: chartplan.Text("{apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {mode: slow}}"),
		After:  chartplan.Text("{apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {mode: fast}}"),
	}))
	for _, field := range diff.Changes[0].Fields {
		fmt.Println(field.Edit, field.Pointer, field.Before, field.After)
	}
	// Output: change /data/mode slow fast
}
