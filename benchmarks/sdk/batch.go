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

// timeBatch plans that many releases in one call. They take the charts in turn, and share them.
func timeBatch(subjects []subject, count, threads int) (time.Duration, []chartplan.Outcome, error) {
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
	return time.Since(start), outcomes, err
}

func compareThreads(subjects []subject, count int) error {
	// The decoded plans take gigabytes. Whichever run comes first pays for the first touch of each page of them.
	if _, _, err := timeBatch(subjects, count, 2); err != nil {
		return err
	}
	var seconds []float64
	var digests [][][sha256.Size]byte
	for threads := 1; threads <= 2; threads++ {
		elapsed, outcomes, err := timeBatch(subjects, count, threads)
		if err != nil {
			return err
		}
		var plans [][sha256.Size]byte
		for _, outcome := range outcomes {
			if outcome.Err != nil {
				return outcome.Err
			}
			plans = append(plans, sha256.Sum256(outcome.Plan.JSON()))
		}
		seconds, digests = append(seconds, elapsed.Seconds()), append(digests, plans)
	}
	if !slices.Equal(digests[0], digests[1]) {
		return errors.New("one thread and two give different plans")
	}
	fmt.Print("\nMany releases in one call\n\n| Releases | One thread | Two threads | Ratio |\n|---|---|---|---|\n")
	fmt.Printf("| %d | %.2f s | %.2f s | %.2fx |\n", count, seconds[0], seconds[1], seconds[0]/seconds[1])
	return nil
}
