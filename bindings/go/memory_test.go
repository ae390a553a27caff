//go:build linux && !race

package chartplan_test

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"testing"

	"chartplan"
)

func residentBytes() int {
	debug.FreeOSMemory()
	var size, resident int
	must(fmt.Sscan(string(must(os.ReadFile("/proc/self/statm"))), &size, &resident))
	return resident * os.Getpagesize()
}

func goObjects() int {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapObjects)
}

func TestMemoryDoesNotGrowOverTenThousandPlans(t *testing.T) {
	release := configMapRelease(t, "{{ .Values.v | quote }}")
	// A large request, so that even the loss of its one copy would show.
	release.Values = []chartplan.Document{{Value: values{"v": chartplan.Sensitive(secret), "padding": fmt.Sprintf("%1000d", 0)}}}
	release.PostRender = func(_ context.Context, manifests []byte) ([]byte, error) { return manifests, nil }
	ctx := chartplan.WithProgress(t.Context(), func(chartplan.Progress) {})
	plan := func(times int) {
		for range times {
			must(planner.Plan(ctx, release))
			failure(t, errorOf(planner.Plan(ctx, chartplan.Release{})), chartplan.ErrInvalidRequest)
		}
	}

	plan(2000)
	bytesBefore, objectsBefore := residentBytes(), goObjects()
	plan(10_000)
	bytesGained, objectsGained := residentBytes()-bytesBefore, goObjects()-objectsBefore
	t.Logf("gained %d KiB on %d KiB, and %d Go objects", bytesGained>>10, bytesBefore>>10, objectsGained)
	if bytesGained > 1<<20 || objectsGained > 1000 {
		t.Error("memory grew")
	}
}

func TestMemoryThatAFunctionTakesCountsUntilItIsFreed(t *testing.T) {
	strict := must(chartplan.New(chartplan.Options{Limits: chartplan.Limits{MemoryBytes: 10_000_000}}))
	defer strict.Close()
	greedy := configMapRelease(t, `x{{ repeat 4000000 "x" | upper | len }}`)
	contains(t, failure(t, errorOf(strict.Plan(t.Context(), greedy)), chartplan.ErrLimit).Message, "memory_bytes")
	busy := configMapRelease(t, `x{{ range 1000 }}{{ $_ := repeat 20000 "x" | upper | regexFind "X+" }}{{ end }}`)
	equal(t, configMapValue(must(strict.Plan(t.Context(), busy))), "x")
}
