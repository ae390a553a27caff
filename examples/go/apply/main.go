// Plans a release of examples/charts/shop before its database exists, and applies that plan once it does.
//
// It changes the cluster of your kubeconfig's current context, with the helm on PATH.
// From the project's root:  go -C examples/go build -o ../../apply ./apply && ./apply
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"

	"chartplan"
)

func main() {
	// After Ctrl-C, Helm stops and records the failure.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := run(ctx); err != nil {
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

	cluster, err := planner.OpenCluster(chartplan.ClusterSettings{DefaultKubeconfig: true})
	if err != nil {
		return err
	}
	defer cluster.Close()

	shop := func(host any) chartplan.Release {
		database := map[string]any{"host": host, "password": chartplan.Sensitive("correct-horse")}
		return chartplan.Release{
			Name:        "shop",
			Chart:       chart,
			Cluster:     cluster,
			Values:      []chartplan.Document{{Value: map[string]any{"database": database}}},
			ServerCheck: chartplan.ServerCheckAuto,
		}
	}

	plan, err := planner.Plan(ctx, shop(chartplan.Unknown{}))
	if err != nil {
		return err
	}
	report, err := planner.Format(plan, chartplan.FormatOptions{})
	if err != nil {
		return err
	}
	fmt.Print(report)

	applied, err := planner.Apply(ctx, shop("db.internal"), plan, chartplan.ApplyOptions{
		Output: func(line string) { fmt.Println(line) },
	})
	if err != nil {
		return err
	}
	fmt.Println("shop is at revision", applied.Revision)
	return nil
}
