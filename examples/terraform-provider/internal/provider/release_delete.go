package provider

// Delete refuses while nothing is lost. The last plan of a replacement comes too late for that.

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"chartplan"
)

// A successor is what a create is to install. If that is half of a replacement, Terraform gives its private state to
// Delete, which has only the old arguments. It stays in the plan, and has nothing of the provider's settings.
type successor struct {
	Release     string                `json:"release"`   // empty if it is not known
	IsRefreshed bool                  `json:"refreshed"` // so the old state has the revision that the plan saw
	Gate        encoded               `json:"gate"`      // its fail_on, if that is known
	Key         string                `json:"key"`
	Source      chartplan.ChartSource `json:"source"`
	Chart       *seenChart            `json:"chart"` // nil if it is not known
}

func (p *planning) noteSuccessor(ctx context.Context) {
	next := successor{IsRefreshed: p.knowsCluster() && !skipsRefresh()}
	if p.arguments.unknownAmong("name", "namespace") == nil {
		next.Release = idOf(p.arguments)
	}
	next.Gate = gateIn(p.arguments)
	if p.chart != nil {
		next.Key, next.Source, next.Chart = chartKey(p.arguments), chartNamedBy(p.arguments), p.chart
	}
	writePrivate(ctx, p.private, successorKey, next, p.diagnostics)
}

func (r *releaseResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	defer keepPriorState(ctx, resp)
	state := r.withGateOfSuccessor(objectOf(req.State.Raw))
	var isRemoval bool
	var next successor
	readPrivate(ctx, req.Private, removalKey, &isRemoval, &resp.Diagnostics)
	readPrivate(ctx, req.Private, successorKey, &next, &resp.Diagnostics)
	if isFailedInstall(state) && !isRemoval && (next.Release == "" || next.Release == idOf(state)) {
		if next.Release == "" {
			r.warn(titleOf(state)+" stays installed", "Its install failed. If the new resource gets another name, uninstall this one with Helm.", &resp.Diagnostics)
		}
		r.failedInstalls.Store(idOf(state), failedInstall{req.State.Raw, readTenure(ctx, req.Private, &resp.Diagnostics)})
		return
	}
	ctx, cancel := withTimeout(ctx, state, "delete")
	defer cancel()
	if isRemoval && !r.isOursToRemove(ctx, state, req.Private, &resp.Diagnostics) {
		return
	}
	r.noteUninstall(ctx, state, req.Private, &resp.Diagnostics)
	seen := readRefresh(ctx, req.Private, &resp.Diagnostics)
	if seen.Revision == 0 && next.IsRefreshed { // the plan of a tainted resource gets no private state
		seen.Revision = int(state.child("metadata").number("revision"))
	}
	next.Gate.copyTo(state)
	err := r.checkBeforeUninstall(ctx, state, seen, next)
	if err == nil {
		err = r.uninstall(ctx, state)
	}
	if err != nil {
		resp.Diagnostics.AddError(titleOf(state)+" was not uninstalled", err.Error())
	}
}

// isOursToRemove says why not, if it is not.
func (r *releaseResource) isOursToRemove(ctx context.Context, state object, private privateState, diagnostics *diag.Diagnostics) bool {
	if !r.knowsCluster() {
		return true
	}
	newest, err := r.newest(ctx, state)
	if err != nil {
		diagnostics.AddError(titleOf(state)+" cannot be read", err.Error())
		return false
	}
	if isAnothers(newest, readTenure(ctx, private, diagnostics)) {
		r.warn(titleOf(state)+" stays installed", takeoverRemark, diagnostics)
		return false
	}
	return true
}

func (r *releaseResource) checkBeforeUninstall(ctx context.Context, state object, seen refresh, next successor) error {
	newest, err := r.newest(ctx, state)
	if newest == nil {
		return err
	}
	if seen.Revision > 0 && seen.Revision != newest.Version && !skipsRefresh() {
		return seen.staleRevision()
	}
	return r.keepChartOf(ctx, next)
}

// keepChartOf loads it for the create, since another resource may yet write into its folder.
func (r *releaseResource) keepChartOf(ctx context.Context, next successor) error {
	if next.Chart == nil {
		return nil
	}
	source := withSettings(next.Source, r.settings)
	next.Chart.pin(&source)
	chart, err := r.planner.LoadChart(ctx, source)
	if err != nil {
		return fmt.Errorf("the chart that was to replace it can no longer be loaded, so plan again: %w", err)
	}
	found, err := r.planner.Describe(chart)
	if err == nil && found.Digest != next.Chart.Digest {
		err = errors.New("the chart that was to replace it has changed since the plan was made. Nothing was changed: plan again")
	}
	if err != nil {
		chart.Close()
		return err
	}
	r.successors.Store(next.Key, chart)
	return nil
}

func (r *releaseResource) uninstall(ctx context.Context, state object) error {
	connection, err := r.connect()
	if err != nil {
		return err
	}
	request, err := r.uninstallRequest(state)
	if err != nil {
		return err
	}
	resolution, err := r.resolveForHelm(ctx, request, nil, state)
	if err != nil {
		return err
	}
	if err := r.checkGate(ctx, resolution.Plan, state); err != nil { // the plan may not have known the cluster
		return err
	}
	var heirs []string
	for id := range r.heirs.Range {
		if id != idOf(state) {
			heirs = append(heirs, id.(string))
		}
	}
	return connection.Uninstall(ctx, resolution, helmOptions(state), heirs)
}
