package provider

// What Read saw. As private state it reaches both the plan and its repetition during the apply, so it is the one way to
// hold the second to the first. From Terraform 1.16 on, the first plan could hand over a refresh of its own, for a
// create too: only readRefresh would change.

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"chartplan"
)

const refreshKey = "refresh"

// A refresh holds no secret, and no digest of one. What was not read is zero.
type refresh struct {
	IsMoved  bool       `json:"moved,omitempty"` // from helm_release, in this run
	Revision int        `json:"revision,omitempty"`
	Drift    seenDrift  `json:"drift,omitzero"`
	Chart    *seenChart `json:"chart,omitempty"`
}

// seenDrift has a sighting for each field that had drifted, by a digest of its place.
type seenDrift map[string]sighting

type sighting struct {
	Live    string `json:"live"`              // a digest of the value, as a plan shows it
	Matters bool   `json:"matters,omitempty"` // a plan would have listed it
}

// A seenChart is what the state's source gave, where that can change.
type seenChart struct {
	Source       string `json:"source"` // a digest of the arguments
	Version      string `json:"version"`
	Digest       string `json:"digest"`
	SourceDigest string `json:"source_digest,omitempty"` // set if it was downloaded
}

type privateState interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

// readPrivate leaves `into` as it is if the key is not there.
func readPrivate(ctx context.Context, private privateState, key string, into any, diagnostics *diag.Diagnostics) {
	stored, problems := private.GetKey(ctx, key)
	diagnostics.Append(problems...)
	if len(stored) > 0 {
		if err := json.Unmarshal(stored, into); err != nil {
			diagnostics.AddError("The resource's private state is damaged", err.Error()+". Remove it from the state, and import it again.")
		}
	}
}

func readRefresh(ctx context.Context, private privateState, diagnostics *diag.Diagnostics) (seen refresh) {
	readPrivate(ctx, private, refreshKey, &seen, diagnostics)
	if skipsRefresh() { // it is of some earlier run
		return refresh{Revision: seen.Revision}
	}
	return seen
}

func digestOf(parts ...any) string {
	text, _ := json.Marshal(parts)
	return fmt.Sprintf("%.8x", sha256.Sum256(text))
}

// ---- The chart ----

func sourceDigest(arguments object, version string) string {
	return digestOf(arguments.text("chart"), arguments.text("repository"), version, arguments.flag("devel"), arguments.flag("dependency_update"))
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
	return r.describeChart(ctx, source, state)
}

func (r *releaseResource) describeChart(ctx context.Context, source chartplan.ChartSource, state object) *seenChart {
	chart, err := r.planner.LoadChart(ctx, source)
	if err != nil {
		return nil
	}
	defer chart.Close()
	found, err := r.planner.Describe(chart)
	if err != nil {
		return nil
	}
	return &seenChart{sourceDigest(state, source.Version), found.Metadata.Version, found.Digest, found.Origin.Digest}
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

// pin has both plans download the chart that the refresh found, whatever has been published since.
func (c *seenChart) pin(arguments object) func(*chartplan.ChartSource) {
	return func(source *chartplan.ChartSource) {
		if c.isFor(arguments) && c.SourceDigest != "" {
			source.Version, source.Digest = c.Version, c.SourceDigest
		}
	}
}

// ---- Drift ----

// eachDrift visits every drifted field of a plan, and each object that someone deleted as the field ".".
func eachDrift(plan *chartplan.Plan, visit func(place string, change chartplan.Change, drift chartplan.Drift)) {
	for _, change := range plan.Changes {
		if change.Ignored {
			continue
		}
		all := change.Drift
		if isMissing(change) {
			all = []chartplan.Drift{{Edit: chartplan.EditRemove, Reverted: true}}
		}
		for _, drift := range all {
			visit(digestOf(nameOf(change), pathText(drift.Path)), change, drift)
		}
	}
}

// Helm reads from the live object whether to keep it.
func decidesDeletion(drift chartplan.Drift) bool {
	return strings.HasSuffix(drift.Pointer, "resource-policy")
}

// lookAtDrift needs no configuration: it plans a rollback to the revision that is there.
func (r *releaseResource) lookAtDrift(ctx context.Context, state object, revision int) (seenDrift, error) {
	request, err := r.chartlessRequest(state)
	if err != nil {
		return nil, err
	}
	request.RollbackTo, request.Ignore = revision, ignoreRules(state)
	plan, err := r.planner.Plan(ctx, request)
	if err != nil {
		return nil, err
	}
	seen := seenDrift{}
	eachDrift(plan, func(place string, _ chartplan.Change, drift chartplan.Drift) {
		seen[place] = sighting{digestOf(drift.Edit, drift.After), drift.Reverted || decidesDeletion(drift)}
	})
	return seen, nil
}

// ---- Holding a plan to it ----

func stale(what string) error {
	return errors.New(what + " since Terraform's refresh. Nothing was changed: plan again. " +
		"If the plan was made with -refresh=false, apply it with that flag too")
}

func (seen refresh) staleRevision() error {
	return fmt.Errorf("the release was at revision %d when Terraform refreshed it, and has changed since: plan again", seen.Revision)
}

// checkBeforeUninstall refuses while nothing is lost. The last plan of a replacement comes too late for that.
func (r *releaseResource) checkBeforeUninstall(ctx context.Context, state object, seen refresh, claimed *uninstall) error {
	newest, err := r.newest(ctx, state)
	if newest == nil {
		return err
	}
	if seen.Revision > 0 && seen.Revision != newest.Version && !skipsRefresh() {
		return seen.staleRevision()
	}
	if claimed == nil || claimed.Chart == nil {
		return nil
	}
	source := chartSource(state, r.settings)
	source.Version, source.Digest = "", claimed.Chart.SourceDigest
	if source.Digest != "" {
		source.Version = claimed.Chart.Version
	}
	if now := r.describeChart(ctx, source, state); now == nil || now.Digest != claimed.Chart.Digest {
		return stale("the chart that was to replace it has changed, or become unreadable,")
	}
	return nil
}

// checkRefresh refuses what the apply would do beyond what was reviewed, whether or not `changes` was known.
func (p *planning) checkRefresh(ctx context.Context, plan *chartplan.Plan) error {
	if p.seen.Chart.isFor(p.arguments) && p.seen.Chart.Digest != plan.Chart.Digest {
		return stale("the chart has changed")
	}
	if p.seen.Revision == 0 || plan.Against != chartplan.BasisCluster {
		return nil
	}
	if plan.Release.Revision != p.seen.Revision {
		return p.seen.staleRevision()
	}
	return p.checkNewDrift(ctx, plan, func(_ chartplan.Change, drift chartplan.Drift) bool {
		return plan.HasChanges && (drift.Reverted || decidesDeletion(drift))
	})
}

// checkClaimedDrift also refuses what is harmless, and would make this plan claim something else than the first.
func (p *planning) checkClaimedDrift(ctx context.Context, plan *chartplan.Plan) error {
	now, err := p.driftNow(ctx)
	if now == nil {
		return err
	}
	for place, then := range p.seen.Drift {
		if _, remains := now[place]; then.Matters && !remains {
			return stale("a change that was made outside Helm has been undone")
		}
	}
	return p.checkNewDrift(ctx, plan, func(change chartplan.Change, drift chartplan.Drift) bool {
		isThere := func(field chartplan.FieldChange) bool {
			return strings.HasPrefix(field.Pointer+"/", drift.Pointer+"/") || strings.HasPrefix(drift.Pointer+"/", field.Pointer+"/")
		}
		return drift.Reverted || slices.ContainsFunc(change.Fields, isThere)
	})
}

func (p *planning) checkNewDrift(ctx context.Context, plan *chartplan.Plan, matters func(chartplan.Change, chartplan.Drift) bool) (err error) {
	eachDrift(plan, func(place string, change chartplan.Change, drift chartplan.Drift) {
		if err != nil || !matters(change, drift) {
			return
		}
		var now seenDrift
		if now, err = p.driftNow(ctx); now == nil || now[place] == p.seen.Drift[place] {
			return
		}
		if len(drift.Path) == 0 {
			err = stale(nameOf(change) + " has been deleted")
		} else {
			err = stale(nameOf(change) + " has been changed outside Helm, in " + pathText(drift.Path) + ",")
		}
	})
	return err
}

// driftNow is nil where there is nothing to compare: the refresh did not look, or was made a moment ago.
func (p *planning) driftNow(ctx context.Context) (drift seenDrift, err error) {
	if _, isFresh := p.refreshed.Load(idOf(p.prior)); isFresh || p.seen.Drift == nil {
		return nil, nil
	}
	if p.drift == nil {
		p.drift, err = p.lookAtDrift(ctx, p.prior, p.seen.Revision)
	}
	return p.drift, err
}
