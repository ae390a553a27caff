package main

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"chartplan"
)

// A round is the milliseconds that it took to load a chart, to render it, and to render it again.
type round [3]float64

func timeRound(load func() (renderer, error)) (times round, documents int, err error) {
	runtime.GC() // so that neither side collects the other's garbage
	start := time.Now()
	render, err := load()
	times[0] = milliseconds(time.Since(start))
	for step := 1; step < len(times) && err == nil; step++ {
		start = time.Now()
		documents, err = render()
		times[step] = milliseconds(time.Since(start))
	}
	return times, documents, err
}

func milliseconds(duration time.Duration) float64 { return duration.Seconds() * 1000 }

func median(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }

func medianRound(rounds []round) (medians round) {
	for step := range medians {
		var times []float64
		for _, r := range rounds {
			times = append(times, r[step])
		}
		medians[step] = median(times)
	}
	return medians
}

// The two take turns, so that other load on the machine falls on both.
func timeBoth(planner *chartplan.Planner, s subject, runs int) (ours, helms round, err error) {
	var ourRounds, helmRounds []round
	for range runs {
		var loaded chartplan.Release
		our, ourDocuments, err := timeRound(func() (_ renderer, err error) {
			loaded, err = loadRelease(planner, s)
			return chartplanRenderer(planner, loaded), err
		})
		if err != nil {
			return ours, helms, fmt.Errorf("chartplan: %w", err)
		}
		loaded.Chart.Close()
		helm, helmDocuments, err := timeRound(func() (renderer, error) { return loadWithHelm(s) })
		if err != nil {
			return ours, helms, fmt.Errorf("helm: %w", err)
		}
		if ourDocuments != helmDocuments {
			return ours, helms, fmt.Errorf("chartplan renders %d documents, and Helm %d", ourDocuments, helmDocuments)
		}
		ourRounds, helmRounds = append(ourRounds, our), append(helmRounds, helm)
	}
	return medianRound(ourRounds), medianRound(helmRounds), nil
}

func compareRenderers(subjects []subject, runs int) error {
	planner, err := chartplan.New(chartplan.Options{})
	if err != nil {
		return err
	}
	defer planner.Close()

	fmt.Print("\nIn one process: Helm's milliseconds / chartplan's\n\n")
	fmt.Println("| Chart | Load | Render | Render again | Load and render |\n|---|---|---|---|---|")
	var logRatios [4]float64
	for _, s := range subjects {
		ours, helms, err := timeBoth(planner, s, runs)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		ourCells, helmCells := append(ours[:], ours[0]+ours[1]), append(helms[:], helms[0]+helms[1])
		fmt.Printf("| %s |", s.name)
		for i, our := range ourCells {
			fmt.Printf(" %.1f / %.1f = %.1fx |", helmCells[i], our, helmCells[i]/our)
			logRatios[i] += math.Log(helmCells[i] / our)
		}
		fmt.Println()
	}
	fmt.Print("| Geometric mean |")
	for _, sum := range logRatios {
		fmt.Printf(" %.1fx |", math.Exp(sum/float64(len(subjects))))
	}
	fmt.Println()
	return nil
}
