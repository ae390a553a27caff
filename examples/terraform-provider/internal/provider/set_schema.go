package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// setResource is chartplan_release_set. The library applies a set, with Helm's program.
type setResource struct {
	*session
}

var (
	_ resource.ResourceWithConfigure      = (*setResource)(nil)
	_ resource.ResourceWithValidateConfig = (*setResource)(nil)
	_ resource.ResourceWithModifyPlan     = (*setResource)(nil)
)

var computedSetAttributes = []string{"id", "changes", "diff_output", "apply_output"}

const awsAdvice = "Give the kubeconfig an exec plugin with those settings."

var unsupportedSetArguments = refusals{
	"binary":            "The helmfile is read without helmfile's program.",
	"version":           "The helmfile is read without helmfile's program.",
	"helm_diff_version": "The diff is made without helm-diff.",
	"dirty":             "Every plan compares the releases with the cluster.",
	"aws_region":        awsAdvice,
	"aws_profile":       awsAdvice,
}

var setDescriptions = descriptions{
	"path":                            "The helmfile, or a folder of them. With no content either, it is found as helmfile finds it.",
	"content":                         "The text of the helmfile, which may be a template.",
	"working_directory":               "Where relative paths start, but for that of the kubeconfig.",
	"environment":                     "The helmfile's environment.",
	"environment_variables":           "For the helmfile's templates.",
	"sensitive_environment_variables": "Like environment_variables, and masked wherever they land.",
	"values":                          "YAML documents of state values, merged after values_files.",
	"values_files":                    "Files of state values.",
	"structured_values":               "State values as an object, merged after values. An unknown leaf leaves the rest known.",
	"sensitive_values":                "YAML documents of state values in which every value is a secret, merged last.",
	"releases_values":                 "Values for every release, as Helm's --set reads them.",
	"sensitive_paths":                 "Paths into the releases' values, such as auth.pin, to mask wherever they land.",
	"selector":                        "Labels, of which a release must have one.",
	"selectors":                       "Such as \"tier=web,name!=old\". A release must match one of these, or of selector.",
	"kubeconfig":                      "The path of a kubeconfig. The default is the provider's kubernetes settings.",
	"helm_binary":                     "The Helm that applies. The default is the helm on PATH.",
	"helm_version":                    "The Helm to render as. The default is the provider's.",
	"concurrency":                     "How many releases are applied at once.",
	"skip_diff_on_missing_files":      "Files that another resource writes. While one is missing, the set is planned during the apply.",
	"allow_exec":                      "Lets the helmfile's templates run programs, in every plan.",
	"allow_hooks":                     "Runs the helmfile's hooks in the apply. False passes over them. If it is not set, a hook is an error.",

	"id":           "Names the set in the cluster, so that a release which leaves it is reported.",
	"changes":      "What the apply does, masked, for each release that changes. It is unknown where that cannot be promised.",
	"diff_output":  "The report of the last apply, masked.",
	"apply_output": "What Helm and the hooks printed in the last apply, masked.",
}

func (*setResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_release_set"
}

func (r *setResource) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.session, _ = req.ProviderData.(*session)
}

func (*setResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	var (
		text     = schema.StringAttribute{Optional: true}
		texts    = schema.ListAttribute{Optional: true, ElementType: types.StringType}
		table    = schema.MapAttribute{Optional: true, ElementType: types.StringType}
		flag     = schema.BoolAttribute{Optional: true}
		computed = schema.StringAttribute{Computed: true}
	)
	resp.Schema.Description = "The releases of a helmfile, whose plan shows what changes in the cluster."
	resp.Schema.Attributes = map[string]schema.Attribute{
		"path":                       text,
		"content":                    text,
		"working_directory":          text,
		"environment":                text,
		"selector":                   table,
		"selectors":                  texts,
		"skip_diff_on_missing_files": texts,

		"environment_variables":           table,
		"sensitive_environment_variables": schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.StringType},
		"values":                          texts,
		"values_files":                    texts,
		"structured_values":               schema.DynamicAttribute{Optional: true},
		"sensitive_values":                schema.ListAttribute{Optional: true, Sensitive: true, ElementType: types.StringType},
		"releases_values":                 table,
		"sensitive_paths":                 texts,
		"guess_secrets":                   flag,

		// Terraform would print content that is given here by mistake, even beside the error that says so.
		"kubeconfig":      schema.StringAttribute{Optional: true, Sensitive: true},
		"helm_binary":     text,
		"helm_version":    text,
		"concurrency":     schema.Int64Attribute{Optional: true},
		"allow_exec":      flag,
		"allow_hooks":     flag,
		"server_check":    text,
		"ignore_blockers": flag,
		"fail_on":         texts,

		"binary":            text,
		"version":           text,
		"helm_diff_version": text,
		"dirty":             flag,
		"aws_region":        text,
		"aws_profile":       text,

		"id":           computed,
		"diff_output":  computed,
		"apply_output": computed,
		"changes":      schema.MapNestedAttribute{Computed: true, NestedObject: schema.NestedAttributeObject{Attributes: changesSchema()}},
	}
	describe(resp.Schema.Attributes, setDescriptions, unsupportedSetArguments.descriptions(), releaseDescriptions, inputDescriptions)
}

func (*setResource) ValidateConfig(_ context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	arguments := objectOf(req.Config.Raw)
	resp.Diagnostics.Append(unsupportedSetArguments.check(req.Config.Raw)...)
	resp.Diagnostics.Append(checkServerCheck(arguments)...)
	if arguments.text("path") != "" && arguments.text("content") != "" {
		resp.Diagnostics.AddAttributeError(path.Root("content"), "Two helmfiles", "Give path or content, and not both.")
	}
}
