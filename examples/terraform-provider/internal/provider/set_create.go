package provider

// A set's create may take over releases, and may be half of a replacement. creation.go says how its plans are linked.

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// A setSuccessor is to a set what a successor is to a release. It has the arguments, so it must stay in the plan.
type setSuccessor struct {
	Gate      encoded                 `json:"gate"`
	Key       string                  `json:"key"` // this and the rest only if all arguments are known
	Arguments *tfprotov6.DynamicValue `json:"arguments"`
	Found     seenSet                 `json:"found"`
}

func (p *setPlanning) planCreate(ctx context.Context, req resource.ModifyPlanRequest, private privateState) {
	next := setSuccessor{Gate: gateIn(p.arguments)}
	defer func() { writePrivate(ctx, private, successorKey, next, p.diagnostics) }()
	if !p.arguments.isKnown() {
		p.fail(p.plan(ctx))
		return
	}
	arguments, _ := tfprotov6.NewDynamicValue(req.Config.Schema.Type().TerraformType(ctx), req.Config.Raw)
	next.Key, next.Arguments = keyOfSet(p.arguments), &arguments
	next.Found = p.lookAtSet(ctx, p.arguments)
	reviewed := reviewedCreation[seenSet](p.session, next.Key)
	if reviewed != nil {
		p.fail(reviewed.Found.compareTheRest(next.Found, p.arguments))
	}
	if !p.diagnostics.HasError() {
		p.fail(p.plan(ctx))
	}
	if !p.diagnostics.HasError() {
		claimed := creation[seenSet]{Computed: encode(p.planned, computedSetAttributes...), Found: next.Found}
		claim(ctx, private, p.createKeys(next.Key)[0], claimed, p.diagnostics)
	} else if reviewed != nil {
		p.leaveErrorsToCreate(next.Key, reviewed.Computed, p.arguments, p.planned, p.diagnostics)
	}
}

// compareTheRest passes over the releases that are gone, as after the first half of a replacement. To refuse then would
// only leave them uninstalled.
func (seen seenSet) compareTheRest(found seenSet, arguments object) error {
	if seen == nil {
		return nil
	}
	for id, now := range found {
		if now.Revision == 0 && seen[id].Revision > 0 {
			seen[id] = now
		}
	}
	return seen.compare(found, arguments)
}

// checkSuccessor refuses a replacement while nothing is lost.
func (r *setResource) checkSuccessor(ctx context.Context, next setSuccessor, req resource.DeleteRequest, diagnostics *diag.Diagnostics) error {
	if next.Found == nil {
		return r.checkRefresh(ctx, objectOf(req.State.Raw), req.Private, diagnostics)
	}
	config, err := next.Arguments.Unmarshal(req.State.Schema.Type().TerraformType(ctx))
	if err != nil {
		return err
	}
	found := r.lookAtSet(ctx, objectOf(config))
	if found == nil {
		return errors.New("the set that was to replace it can no longer be planned. Nothing was changed: plan again")
	}
	return next.Found.compare(found, objectOf(config))
}
