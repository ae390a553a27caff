package provider

import (
	"cmp"
	"context"
	"os"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"chartplan"
)

type releaseResource struct {
	*session
}

var (
	_ resource.ResourceWithConfigure      = (*releaseResource)(nil)
	_ resource.ResourceWithValidateConfig = (*releaseResource)(nil)
	_ resource.ResourceWithModifyPlan     = (*releaseResource)(nil)
	_ resource.ResourceWithImportState    = (*releaseResource)(nil)
	_ resource.ResourceWithMoveState      = (*releaseResource)(nil)
)

// The switches, with helm_release's defaults.
var switches = map[string]bool{
	"atomic":                     false,
	"cleanup_on_fail":            false,
	"create_namespace":           false,
	"dependency_update":          false,
	"devel":                      false,
	"disable_openapi_validation": false,
	"disable_webhooks":           false,
	"force_update":               false,
	"mask_all_inputs":            false,
	"pass_credentials":           false,
	"replace":                    false,
	"reset_values":               false,
	"reuse_values":               false,
	"skip_crds":                  false,
	"take_ownership":             false,
	"upgrade_install":            false,
	"wait":                       true,
	"wait_for_jobs":              false,
}

// No configuration can set these.
var computedAttributes = []string{"id", "status", "metadata", "chart_digest", "changes"}

var unsupportedArguments = refusals{
	"lint":                  "Every plan renders the chart and checks its schema. Run `helm lint` for the rest.",
	"recreate_pods":         "Helm 4 cannot do this. Put a checksum into the pods' annotations.",
	"disable_crd_hooks":     "Helm has had no CRD hooks since version 3. See skip_crds.",
	"render_subchart_notes": "Only the notes of the chart itself are stored.",
}

func (*releaseResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_release"
}

func (r *releaseResource) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.session, _ = req.ProviderData.(*session) // there is none yet while Terraform validates
}

func (*releaseResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	type attributes = map[string]schema.Attribute
	var (
		text           = schema.StringAttribute{Optional: true}
		required       = schema.StringAttribute{Required: true}
		defaulted      = schema.StringAttribute{Optional: true, Computed: true}
		computed       = schema.StringAttribute{Computed: true}
		writeOnly      = schema.StringAttribute{Optional: true, WriteOnly: true}
		texts          = schema.ListAttribute{Optional: true, ElementType: types.StringType}
		flag           = schema.BoolAttribute{Optional: true}
		defaultedCount = schema.Int64Attribute{Optional: true, Computed: true}
		computedCount  = schema.Int64Attribute{Computed: true}
		entry          = schema.NestedAttributeObject{Attributes: attributes{"name": required, "value": text, "type": defaulted}}
	)
	changes := changesSchema()
	changes["set"] = schema.MapAttribute{Computed: true, ElementType: types.StringType}
	changes["uninstall"] = schema.MapAttribute{Computed: true, ElementType: types.StringType}
	resp.Schema.Description = "A Helm release, whose plan shows what changes in the cluster."
	resp.Schema.Attributes = attributes{
		"name":      required,
		"namespace": defaulted,

		"chart":                required,
		"version":              defaulted,
		"repository":           text,
		"repository_username":  text,
		"repository_password":  schema.StringAttribute{Optional: true, Sensitive: true},
		"repository_ca_file":   text,
		"repository_cert_file": text,
		"repository_key_file":  text,

		"values":            texts,
		"sensitive_values":  schema.ListAttribute{Optional: true, Sensitive: true, ElementType: types.StringType},
		"structured_values": schema.DynamicAttribute{Optional: true},
		// Sets, where helm_release has lists, so that Terraform itself sees no change in a new order. A plan could keep a
		// list's old order, but Terraform marks items as sensitive by their index, and would then show a secret.
		// Those marks are also part of the state, so that finer ones would be a change to every release that has one.
		"set":           schema.SetNestedAttribute{Optional: true, NestedObject: entry},
		"set_sensitive": schema.SetNestedAttribute{Optional: true, Sensitive: true, NestedObject: entry},
		"set_list": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: attributes{"name": required, "value": schema.ListAttribute{Required: true, ElementType: types.StringType}},
		}},
		"set_wo": schema.ListNestedAttribute{Optional: true, WriteOnly: true, NestedObject: schema.NestedAttributeObject{
			Attributes: attributes{"name": schema.StringAttribute{Required: true, WriteOnly: true}, "value": writeOnly, "type": writeOnly},
		}},
		"set_wo_revision": schema.Int64Attribute{Optional: true},
		"sensitive_paths": texts,
		"guess_secrets":   flag, // on if null: a default would be a change to every release in an earlier state

		"rotate": schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"ignore": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: attributes{"kind": text, "namespace": text, "name": text, "path": text},
		}},
		"postrender":  schema.SingleNestedAttribute{Optional: true, Attributes: attributes{"binary_path": required, "args": texts}},
		"description": text,
		"max_history": defaultedCount,
		"timeout":     defaultedCount,
		"timeouts": schema.SingleNestedAttribute{Optional: true, Attributes: attributes{
			"create": text, "read": text, "update": text, "delete": text,
		}},

		// These have no default in the state, so that a state from before they existed plans no change.
		"server_check":    text,
		"ignore_blockers": flag,
		"fail_on":         texts,
		"wait_strategy":   text,

		"verify":                flag,
		"keyring":               text,
		"lint":                  flag,
		"recreate_pods":         flag,
		"disable_crd_hooks":     flag,
		"render_subchart_notes": flag,

		"id":     computed,
		"status": computed,
		"metadata": schema.SingleNestedAttribute{Computed: true, Attributes: attributes{
			"name": computed, "namespace": computed, "revision": computedCount,
			"chart": computed, "version": computed, "app_version": computed,
			"first_deployed": computedCount, "last_deployed": computedCount, "notes": computed,
		}},
		"chart_digest": computed,
		"changes":      schema.SingleNestedAttribute{Computed: true, Attributes: changes},
	}
	for name := range switches {
		resp.Schema.Attributes[name] = schema.BoolAttribute{Optional: true, Computed: true}
	}
	describe(resp.Schema.Attributes, releaseDescriptions, inputDescriptions, unsupportedArguments.descriptions())
}

func (*releaseResource) ValidateConfig(_ context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	resp.Diagnostics.Append(unsupportedArguments.check(req.Config.Raw)...)
	arguments := objectOf(req.Config.Raw)
	resp.Diagnostics.Append(checkAllEntries(arguments)...)
	if strategy := arguments.text("wait_strategy"); !slices.Contains([]string{"", "watcher", "legacy"}, strategy) {
		resp.Diagnostics.AddAttributeError(path.Root("wait_strategy"), "Invalid wait_strategy", `It must be "watcher" or "legacy".`)
	}
	resp.Diagnostics.Append(checkServerCheck(arguments)...)
	if err := checkTimeouts(arguments.child("timeouts")); err != nil {
		resp.Diagnostics.AddAttributeError(path.Root("timeouts"), "Invalid timeouts", err.Error())
	}
}

func checkAllEntries(arguments object) (diagnostics diag.Diagnostics) {
	for _, argument := range setArguments {
		if err := checkEntries(arguments, argument); err != nil {
			diagnostics.AddAttributeError(path.Root(argument), "Invalid "+argument, err.Error())
		}
	}
	return diagnostics
}

// checkServerCheck serves the provider and the resource.
func checkServerCheck(arguments object) (diagnostics diag.Diagnostics) {
	choices := []chartplan.ServerCheck{chartplan.ServerCheckAuto, chartplan.ServerCheckRequired, chartplan.ServerCheckOff}
	if isSet(arguments["server_check"]) && !slices.Contains(choices, chartplan.ServerCheck(arguments.text("server_check"))) {
		diagnostics.AddAttributeError(path.Root("server_check"), "Invalid server_check", `It must be "auto", "required" or "off".`)
	}
	return diagnostics
}

func defaultNamespace() string { return cmp.Or(os.Getenv("HELM_NAMESPACE"), "default") }

// withDefaults serves a configuration, an import and a moved state alike, so that the three agree.
func withDefaults(value tftypes.Value) object {
	arguments := objectOf(value)
	fill := func(name string, value any) {
		if arguments[name].IsNull() {
			arguments.set(name, value)
		}
	}
	fill("namespace", defaultNamespace())
	fill("timeout", 300)
	fill("max_history", 0)
	for name, on := range switches {
		fill(name, on)
	}
	for _, name := range []string{"set", "set_sensitive"} {
		if isSet(arguments[name]) {
			arguments.set(name, withDefaultType(arguments.items(name)))
		}
	}
	return arguments
}

func withDefaultType(entries []tftypes.Value) []tftypes.Value {
	typed := make([]tftypes.Value, len(entries))
	for i, item := range entries {
		typed[i] = item
		if entry := objectOf(item); entry != nil && entry["type"].IsKnown() && entry.text("type") == "" {
			entry.set("type", "auto")
			typed[i] = entry.value(item.Type())
		}
	}
	return typed
}
