package provider

import (
	"context"
	"maps"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"chartplan"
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
		keep(follow(pathOf(fields.text("name")), newest.Config), fields)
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

// follow returns what `values` holds at that path, or nil.
func follow(path []chartplan.Step, values any) any {
	for _, step := range path {
		members, _ := values.(map[string]any)
		items, _ := values.([]any)
		switch {
		case step.Index == nil:
			values = members[step.Key]
		case *step.Index < len(items):
			values = items[*step.Index]
		default:
			return nil
		}
	}
	return values
}
