package provider

// What Read saw. As private state it reaches both the plan and its repetition during the apply, and so holds the second
// to the first. A create has no Read, so its first plan hands over a refresh of its own: see creation.go.

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"chartplan"
)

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
	return fmt.Errorf("the release was at revision %d when the plan was made, and has changed since: plan again", seen.Revision)
}

// checkRefresh refuses what the apply would do beyond what was reviewed, whether or not `changes` was known.
func (p *planning) checkRefresh(ctx context.Context, plan *chartplan.Plan) error {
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
	if _, isFresh := p.refreshed.Load(idOf(p.arguments)); isFresh || p.seen.Drift == nil {
		return nil, nil
	}
	if p.drift == nil {
		state := p.prior
		if state == nil {
			state = p.arguments
		}
		p.drift, err = p.lookAtDrift(ctx, state, p.seen.Revision)
	}
	return p.drift, err
}
