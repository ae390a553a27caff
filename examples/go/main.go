// Plans a release of examples/charts/shop whose database does not exist yet, and prints the plan for people.
//
// From the project's root:  go -C examples/go build -o ../../plan && ./plan
package main

import (
	"context"
	"fmt"
	"log"

	"chartplan"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	planner, err := chartplan.New(chartplan.Options{})
	if err != nil {
		return err
	}
	defer planner.Close()

	chart, err := planner.LoadChart(ctx, chartplan.ChartSource{Path: "examples/charts/shop"})
	if err != nil {
		return err
	}
	defer chart.Close()

	database := map[string]any{"host": chartplan.Unknown{}, "password": chartplan.Sensitive("correct-horse")}
	plan, err := planner.Plan(ctx, chartplan.Release{
		Name:      "shop",
		Namespace: "apps",
		Chart:     chart,
		Values:    []chartplan.Document{{Value: map[string]any{"database": database}}},
	})
	if err != nil {
		return err
	}

	report, err := planner.Format(plan, chartplan.FormatOptions{})
	fmt.Print(report)
	return err
}
