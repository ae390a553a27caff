package provider

// Terraform hides all of `set` if one entry is sensitive, so the plan has to show the others.

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"chartplan"
)

// entryEdits is for a plan against a release, which lists the values that differ, or against none, which does not.
func (p *planning) entryEdits(ctx context.Context, request chartplan.Release, plan *chartplan.Plan) map[string]string {
	if plan.Release.Revision > 0 || len(p.arguments.items("set")) == 0 {
		return changedEntries(p.arguments, p.prior, plan.Values)
	}
	return changedEntries(p.arguments, p.prior, p.valuesOfEntries(ctx, request))
}

// valuesOfEntries compares the release with an earlier one, for the library to judge which values are no secret. For an
// install that one has the same entries as unknowns, since a chart may insist on them. The result is nil if it fails.
func (p *planning) valuesOfEntries(ctx context.Context, request chartplan.Release) []chartplan.ValueChange {
	earlier := p.prior
	if earlier == nil {
		earlier = withUnknownEntries(p.arguments)
	}
	base := chartplan.Release{Chart: request.Chart, Name: request.Name, Namespace: request.Namespace, HelmVersion: request.HelmVersion}
	head := base
	if addValues(&base, earlier) != nil || addValues(&head, p.arguments) != nil {
		return nil
	}
	base.SensitivePaths = append(base.SensitivePaths, head.SensitivePaths...)
	compared, err := p.planner.Compare(ctx, base, head)
	if err != nil {
		return nil
	}
	if p.prior == nil {
		for i := range compared.Values {
			compared.Values[i].Edit = chartplan.EditAdd
		}
	}
	return compared.Values
}

func withUnknownEntries(arguments object) object {
	var entries []tftypes.Value
	for _, item := range arguments.items("set") {
		if fields := objectOf(item); fields != nil {
			fields.set("value", tftypes.UnknownValue)
			entries = append(entries, fields.value(item.Type()))
		}
	}
	unknown := maps.Clone(arguments)
	unknown.set("set", entries)
	return unknown
}

// remarksOnEntries is for a warning that has no other word of them.
func remarksOnEntries(edits map[string]string) []string {
	if len(edits) == 0 {
		return nil
	}
	lines := []string{"Entries of set that differ"}
	for _, name := range slices.Sorted(maps.Keys(edits)) {
		lines = append(lines, "  "+name+": "+edits[name])
	}
	return []string{strings.Join(lines, "\n")}
}

// unlistedEntries gives that remark unless the report lists the values itself.
func (p *planning) unlistedEntries(ctx context.Context, request chartplan.Release, plan *chartplan.Plan) []string {
	if len(plan.Values) > 0 {
		return nil
	}
	return remarksOnEntries(p.entryEdits(ctx, request, plan))
}
