package provider

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// The version of helm_release's state in hashicorp/helm 3.
const helmReleaseSchemaVersion = 2

// ImportState takes no values from the release: Terraform would print them, since it cannot know which are secret.
func (*releaseResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	namespace, name, _ := strings.Cut(req.ID, "/")
	if namespace == "" || name == "" || strings.Contains(name, "/") {
		resp.Diagnostics.AddError("Invalid import ID", "The ID of a release is NAMESPACE/NAME.")
		return
	}
	stateType := resp.State.Schema.Type().TerraformType(ctx)
	state := withDefaults(filled(stateType, nil).value(stateType))
	state.set("namespace", namespace)
	state.set("name", name)
	writePrivate(ctx, resp.Private, tenureKey, inheritedTenure, &resp.Diagnostics)
	resp.State.Raw = state.value(stateType)
}

func (r *releaseResource) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{StateMover: r.moveHelmRelease}}
}

// moveHelmRelease keeps the attributes that both resources have.
func (*releaseResource) moveHelmRelease(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
	const failure = "Cannot move this helm_release"
	if req.SourceTypeName != "helm_release" {
		return
	}
	if req.SourceSchemaVersion != helmReleaseSchemaVersion {
		resp.Diagnostics.AddError(failure, "Its state is not that of hashicorp/helm 3. Apply once with that version, or import the release.")
		return
	}
	stateType := resp.TargetState.Schema.Type().TerraformType(ctx)
	source, err := req.SourceRawState.UnmarshalWithOpts(stateType, tfprotov6.UnmarshalOpts{
		ValueFromJSONOpts: tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true},
	})
	if err != nil {
		resp.Diagnostics.AddError(failure, err.Error())
		return
	}
	state := withDefaults(source)
	for name := range unsupportedArguments {
		state.set(name, nil) // helm_release stores its defaults for them
	}
	if !state.flag("verify") { // and for these
		state.set("verify", nil)
		state.set("keyring", nil)
	}
	if metadata := state.child("metadata"); metadata != nil {
		metadata.set("notes", nil) // they are not masked
		state["metadata"] = metadata.value(state["metadata"].Type())
	}
	resp.Diagnostics.Append(resp.TargetPrivate.SetKey(ctx, movedKey, []byte("true"))...)
	writePrivate(ctx, resp.TargetPrivate, tenureKey, inheritedTenure, &resp.Diagnostics)
	resp.TargetState.Raw = state.value(stateType)
}
