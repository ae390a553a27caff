package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"chartplan"
)

// timeBatch plans that many releases in one call, and gives each plan's digest. The releases take the charts in turn,
// and share them.
func timeBatch(subjects []subject, count, threads int) (time.Duration, [][sha256.Size]byte, error) {
	planner, err := chartplan.New(chartplan.Options{Threads: threads})
	if err != nil {
		return 0, nil, err
	}
	defer planner.Close()

	releases := make([]chartplan.Release, count)
	for i := range releases {
		if i >= len(subjects) {
			releases[i] = releases[i%len(subjects)]
		} else if releases[i], err = loadRelease(planner, subjects[i]); err != nil {
			return 0, nil, err
		}
		releases[i].Name = fmt.Sprintf("%s-%d", releaseName, i)
	}

	// Otherwise Go's collector would use a core that the batch was not given.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
	runtime.GC()
	start := time.Now()
	outcomes, err := planner.PlanMany(context.Background(), releases)
	elapsed := time.Since(start)
	if err != nil {
		return 0, nil, err
	}

	var digests [][sha256.Size]byte
	for _, outcome := range outcomes {
		if outcome.Err != nil {
			return 0, nil, outcome.Err
		}
		digests = append(digests, sha256.Sum256(outcome.Plan.JSON()))
	}
	return elapsed, digests, nil
}

// One thread and two take turns, so that other load on the machine falls on both.
func compareThreads(subjects []subject, count int) error {
	const runs = 3
	// The decoded plans take gigabytes. Whichever run comes first pays for the first touch of each page of them.
	_, expected, err := timeBatch(subjects, count, 2)
	if err != nil {
		return err
	}
	seconds := map[int][]float64{}
	for _, threads := range slices.Repeat([]int{1, 2}, runs) {
		elapsed, digests, err := timeBatch(subjects, count, threads)
		if err != nil {
			return err
		}
		if !slices.Equal(digests, expected) {
			return errors.New("two runs give different plans")
		}
		seconds[threads] = append(seconds[threads], elapsed.Seconds())
	}
	one, two := median(seconds[1]), median(seconds[2])
	fmt.Print("\nMany releases in one call\n\n| Releases | One thread | Two threads | Ratio |\n|---|---|---|---|\n")
	fmt.Printf("| %d | %.2f s | %.2f s | %.2fx |\n", count, one, two, one/two)
	return nil
}
