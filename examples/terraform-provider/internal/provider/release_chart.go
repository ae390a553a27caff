package provider

// The chart that is installed is the one that was reviewed. The repetition of a plan learns which that was from the
// first plan's claim, or from the refresh. It downloads that very chart, and refuses a local one that has been edited.
// The Delete of a replacement hands over the chart itself.

import (
	"context"
	"errors"
	"os"

	"chartplan"
)

// A seenChart is what a source gave, where that can change.
type seenChart struct {
	Source       string `json:"source"` // a digest of the arguments
	Version      string `json:"version"`
	Digest       string `json:"digest"`
	SourceDigest string `json:"source_digest,omitempty"` // set if it was downloaded
}

func sourceDigest(arguments object, version string) string {
	return digestOf(arguments.text("chart"), arguments.text("repository"), version, arguments.flag("devel"), arguments.flag("dependency_update"))
}

func (c *seenChart) isFor(arguments object) bool {
	if c == nil {
		return false
	}
	if c.SourceDigest == "" { // a local chart has but one version
		return c.Source == sourceDigest(arguments, "")
	}
	return c.Source == sourceDigest(arguments, arguments.text("version"))
}

// pin has a source give this chart, whatever has been published since.
func (c *seenChart) pin(source *chartplan.ChartSource) {
	if c != nil && c.SourceDigest != "" {
		source.Version, source.Digest = c.Version, c.SourceDigest
	}
}

// describeChart takes the version that was asked for.
func (r *releaseResource) describeChart(chart *chartplan.Chart, arguments object, version string) (*seenChart, error) {
	found, err := r.planner.Describe(chart)
	if err != nil {
		return nil, err
	}
	if found.Origin.Digest == "" {
		version = ""
	}
	return &seenChart{sourceDigest(arguments, version), found.Metadata.Version, found.Digest, found.Origin.Digest}, nil
}

// lookAtChart gives nil for a chart that does not load: the configuration may name another by now.
func (r *releaseResource) lookAtChart(ctx context.Context, state object, isPinned bool) *seenChart {
	source := chartSource(state, r.settings)
	_, err := os.Stat(source.Reference)
	isLocal := err == nil && source.Repository == ""
	// The state has the installed version, whether or not the configuration asks for it.
	if isInstalled := source.Version == state.child("metadata").text("version"); isLocal || isInstalled && !isPinned {
		source.Version = ""
	} else if isInstalled {
		return nil
	}
	chart, err := r.planner.LoadChart(ctx, source)
	if err != nil {
		return nil
	}
	defer chart.Close()
	seen, _ := r.describeChart(chart, state, source.Version)
	return seen
}

// reviewedChart is nil if nothing tells.
func (p *planning) reviewedChart() (reviewed *seenChart) {
	if readClaim(chartKey(p.arguments), &reviewed); reviewed == nil && p.seen.Chart.isFor(p.arguments) {
		return p.seen.Chart
	}
	return reviewed
}

var errEditedChart = errors.New("the chart has changed since the plan was made. Nothing was installed or removed: plan again")

// holdToReviewedChart gives a request with that chart. Give it to closeChart.
func (p *planning) holdToReviewedChart(ctx context.Context) (chartplan.Release, error) {
	reviewed := p.reviewedChart()
	request, err := p.request(ctx, p.arguments, p.prior, reviewed.pin)
	if err != nil {
		return request, err
	}
	loaded, err := p.describeChart(request.Chart, p.arguments, p.arguments.text("version"))
	if err == nil && reviewed != nil && reviewed.Digest != loaded.Digest {
		if err = errEditedChart; reviewed == p.seen.Chart {
			err = stale("the chart has changed")
		}
	}
	if err != nil {
		p.closeChart(request)
		return request, err
	}
	p.chart = loaded
	return request, nil
}

// closeChart leaves open one that Delete has handed over, which Create closes.
func (p *planning) closeChart(request chartplan.Release) {
	if _, isKept := p.successors.Load(chartKey(p.arguments)); !isKept {
		request.Chart.Close()
	}
}
