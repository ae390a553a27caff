package provider

// A first install that failed is in the state with an empty id, so that a destroy finds it. Terraform taints it and
// replaces it. An uninstall would lose the generated values, which a volume that stays may already depend on. So Delete
// hands the release to the create, which upgrades it, or else puts it back into the state.

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

type failedInstall struct {
	state  tftypes.Value
	tenure string
}

func isFailedInstall(state object) bool { return isSet(state["id"]) && state.text("id") == "" }

// retries holds also if someone has mended the release since.
func (r *releaseResource) retries(arguments object) bool {
	_, isHandedOver := r.failedInstalls.Load(idOf(arguments))
	state, isRefreshed := r.refreshed.Load(idOf(arguments))
	return isHandedOver || isRefreshed && isFailedInstall(state.(object))
}

// keepFailedInstall ends a Create.
func (s *session) keepFailedInstall(ctx context.Context, id string, resp *resource.CreateResponse) {
	if handed, isThere := s.failedInstalls.LoadAndDelete(id); isThere && resp.State.Raw.IsNull() {
		resp.State.Raw = handed.(failedInstall).state
		writePrivate(ctx, resp.Private, tenureKey, handed.(failedInstall).tenure, &resp.Diagnostics)
	}
}
