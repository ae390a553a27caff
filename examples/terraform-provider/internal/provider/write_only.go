package provider

import (
	"context"
	"maps"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"helm.sh/helm/v4/pkg/strvals"
)

// withKeptWriteOnlyValues puts the release's own values into set_wo, while set_wo_revision stays the same.
// An ephemeral value may differ on every run, and the revision is how a configuration says that it matters.
func (r *releaseResource) withKeptWriteOnlyValues(ctx context.Context, arguments, prior object) (object, error) {
	revision := arguments["set_wo_revision"]
	if prior == nil || revision.IsNull() || !revision.Equal(prior["set_wo_revision"]) || !r.knowsCluster() {
		return arguments, nil
	}
	newest, err := r.newest(ctx, arguments)
	if newest == nil {
		return arguments, err
	}
	var entries []tftypes.Value
	for _, fields := range arguments.children("set_wo") {
		route, err := strvals.ParseString(fields.text("name") + "=here")
		if err != nil {
			return nil, err
		}
		keep(follow(route, newest.Config), fields)
		entries = append(entries, fields.value(arguments["set_wo"].Type().(tftypes.List).ElementType))
	}
	kept := maps.Clone(arguments)
	kept.set("set_wo", entries)
	return kept, nil
}

// keep rewrites an entry to give a stored scalar. Anything else leaves it as it is, as for a new entry.
func keep(stored any, fields object) {
	switch scalar := stored.(type) {
	case string:
		fields.set("type", "literal")
		fields.set("value", scalar)
	case bool:
		fields.set("type", "auto")
		fields.set("value", strconv.FormatBool(scalar))
	case float64: // an int64 of --set, after its trip through JSON
		fields.set("type", "auto")
		fields.set("value", strconv.FormatFloat(scalar, 'f', -1, 64))
	}
}

// follow returns what `values` holds at the place of the one leaf of `route`, or nil.
func follow(route, values any) any {
	switch step := route.(type) {
	case map[string]any:
		members, _ := values.(map[string]any)
		for key, rest := range step {
			return follow(rest, members[key])
		}
	case []any:
		if items, _ := values.([]any); len(step) > 0 && len(items) >= len(step) {
			return follow(step[len(step)-1], items[len(step)-1])
		}
	case string:
		return values
	}
	return nil
}
