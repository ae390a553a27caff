package chartplan_test

import (
	"context"
	"io"
	"sync"
	"testing"
	"time"

	"chartplan"
)

func TestADeadlineStopsARunningTemplate(t *testing.T) {
	patient := must(chartplan.New(chartplan.Options{Limits: chartplan.Limits{Steps: 1 << 50}}))
	defer patient.Close()
	release := configMapRelease(t, "{{ $many := until 100000 }}{{ range $many }}{{ range $many }}{{ range $many }}{{ end }}{{ end }}{{ end }}")
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	failure(t, errorOf(patient.Plan(ctx, release)), chartplan.ErrCancelled, context.DeadlineExceeded)
	failure(t, errorOf(patient.Plan(ctx, configMapRelease(t, "x"))), chartplan.ErrCancelled, context.DeadlineExceeded)
	equal(t, errorOf(patient.Plan(t.Context(), configMapRelease(t, "x"))), nil)
}

func TestAPostRendererThatGivesUpOnCancellationIsACancellation(t *testing.T) {
	release := configMapRelease(t, "x")
	for range 50 {
		ctx, cancel := context.WithCancel(t.Context())
		release.PostRender = func(ctx context.Context, _ []byte) ([]byte, error) {
			cancel()
			return nil, ctx.Err()
		}
		failure(t, errorOf(planner.Plan(ctx, release)), chartplan.ErrCancelled, context.Canceled)
	}
}

func TestAPanicInACallbackReachesTheCaller(t *testing.T) {
	recovered := func(work func()) (value any) {
		defer func() { value = recover() }()
		work()
		return nil
	}
	release := configMapRelease(t, "x")
	ctx := chartplan.WithProgress(t.Context(), func(chartplan.Progress) { panic("in progress") })
	equal(t, recovered(func() { planner.PlanMany(ctx, []chartplan.Release{release}) }), any("in progress"))
	release.PostRender = func(context.Context, []byte) ([]byte, error) { panic("in the post-renderer") }
	equal(t, recovered(func() { planner.Plan(t.Context(), release) }), any("in the post-renderer"))
}

func TestClosingLetsRunningCallsFinish(t *testing.T) {
	own := must(chartplan.New(chartplan.Options{}))
	release := configMapRelease(t, "x")
	release.PostRender = func(_ context.Context, manifests []byte) ([]byte, error) {
		own.Close()
		release.Chart.Close()
		return manifests, release.Chart.Close()
	}
	equal(t, must(own.Plan(t.Context(), release)).Chart.Name, "tiny")
	contains(t, failure(t, errorOf(own.Plan(t.Context(), release)), chartplan.ErrClosed).Message, "planner")
	contains(t, failure(t, errorOf(planner.Plan(t.Context(), release)), chartplan.ErrClosed).Message, "chart")
	failure(t, errorOf(planner.Plan(t.Context(), chartplan.Release{Cluster: new(chartplan.Cluster)})), chartplan.ErrClosed)
}

func TestClosingNilDoesNothing(t *testing.T) {
	for _, closer := range []io.Closer{(*chartplan.Planner)(nil), (*chartplan.Chart)(nil), (*chartplan.Cluster)(nil)} {
		equal(t, closer.Close(), nil)
	}
}

func TestGoroutinesShareAChartUntilOneClosesIt(t *testing.T) {
	release := shopRelease(t, chartplan.Unknown{})
	want := must(planner.Plan(t.Context(), release))
	var group sync.WaitGroup
	for range 8 {
		group.Add(1)
		go func() {
			defer group.Done()
			defer release.Chart.Close()
			for range 25 {
				plan, err := planner.Plan(t.Context(), release)
				if err != nil {
					equal(t, err.(*chartplan.Error).Code, chartplan.ErrClosed)
					return
				}
				equal(t, plan, want)
			}
		}()
	}
	group.Wait()
}
