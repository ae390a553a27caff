package provider

// What Terraform keeps for the provider beside a resource's attributes.

import (
	"context"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

// These last in the state.
const (
	refreshKey = "refresh" // what Read saw
	movedKey   = "moved"   // it was a helm_release, and has not been read since
	pinnedKey  = "pinned"  // the configuration that was last applied had a version
	tenureKey  = "tenure"  // see takeover.go
)

// These are of one plan, as are those of claims.go.
const (
	removalKey   = "removal"   // the plan removes the release for good, and does not just create it again
	priorKey     = "prior"     // this was planned with a prior state
	renamedKey   = "renamed"   // the release that a create takes the place of
	successorKey = "successor" // what a create is to install
)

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

func writePrivate(ctx context.Context, private privateState, key string, value any, diagnostics *diag.Diagnostics) {
	stored, _ := json.Marshal(value)
	diagnostics.Append(private.SetKey(ctx, key, stored)...)
}

// keepPriorState ends a Delete. Given an error and no state, Terraform keeps what it had. Given a state, it would store
// the plan's private state in place of the resource's.
func keepPriorState(ctx context.Context, resp *resource.DeleteResponse) {
	resp.State.RemoveResource(ctx)
}
