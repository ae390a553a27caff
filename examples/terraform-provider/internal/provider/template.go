package provider

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"chartplan"
)

// A templateSource is chartplan_template, which has the arguments and the results of helm_template.
type templateSource struct {
	*session
}

var (
	_ datasource.DataSourceWithConfigure      = (*templateSource)(nil)
	_ datasource.DataSourceWithValidateConfig = (*templateSource)(nil)
)

// helm_template takes these, and they change nothing there either.
var inertSwitches = []string{
	"atomic", "create_namespace", "disable_openapi_validation", "replace", "reset_values", "reuse_values", "skip_crds", "wait",
}

var unsupportedInTemplates = refusals{
	"validate":              "A template reads no cluster. The plan of a chartplan_release does.",
	"postrender":            "Only a chartplan_release runs a post-renderer.",
	"render_subchart_notes": "Only the notes of the chart itself are given.",
}

func (*templateSource) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_template"
}

func (t *templateSource) Configure(_ context.Context, req datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	t.session, _ = req.ProviderData.(*session)
}

func (*templateSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	type attributes = map[string]schema.Attribute
	var (
		text      = schema.StringAttribute{Optional: true}
		required  = schema.StringAttribute{Required: true}
		defaulted = schema.StringAttribute{Optional: true, Computed: true}
		computed  = schema.StringAttribute{Computed: true}
		texts     = schema.ListAttribute{Optional: true, ElementType: types.StringType}
		entry     = schema.NestedAttributeObject{Attributes: attributes{"name": required, "value": text, "type": text}}
	)
	resp.Schema.Description = "A chart's manifests, as helm template prints them. It reads no cluster."
	resp.Schema.Attributes = attributes{
		"name": required, "namespace": defaulted, "chart": required, "version": defaulted,
		"repository_password": schema.StringAttribute{Optional: true, Sensitive: true},

		"values":            texts,
		"structured_values": schema.DynamicAttribute{Optional: true},
		"sensitive_values":  schema.ListAttribute{Optional: true, Sensitive: true, ElementType: types.StringType},
		"set":               schema.ListNestedAttribute{Optional: true, NestedObject: entry},
		"set_sensitive":     schema.ListNestedAttribute{Optional: true, Sensitive: true, NestedObject: entry},
		"set_wo":            schema.ListNestedAttribute{Optional: true, Sensitive: true, NestedObject: entry},
		"set_list": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: attributes{"name": required, "value": schema.ListAttribute{Required: true, ElementType: types.StringType}},
		}},

		"api_versions": texts, "show_only": texts,
		"timeout":    schema.Int64Attribute{Optional: true},
		"timeouts":   schema.SingleNestedAttribute{Optional: true, Attributes: attributes{"read": text}},
		"postrender": schema.SingleNestedAttribute{Optional: true, Attributes: attributes{"binary_path": required}},

		"id": computed, "manifest": computed, "notes": computed,
		"manifests": schema.MapAttribute{Computed: true, ElementType: types.StringType},
		"crds":      schema.ListAttribute{Computed: true, ElementType: types.StringType},
	}
	for _, name := range strings.Fields(`repository repository_username repository_ca_file repository_cert_file
		repository_key_file kube_version description keyring`) {
		resp.Schema.Attributes[name] = text
	}
	for _, name := range append(strings.Fields(`devel dependency_update pass_credentials disable_webhooks include_crds
		is_upgrade skip_tests validate verify render_subchart_notes`), inertSwitches...) {
		resp.Schema.Attributes[name] = schema.BoolAttribute{Optional: true}
	}
	inert := descriptions{}
	for _, name := range append([]string{"description", "timeout"}, inertSwitches...) {
		inert[name] = "Has no effect, as in helm_template."
	}
	describe(resp.Schema.Attributes, templateDescriptions, inputDescriptions, inert, unsupportedInTemplates.descriptions())
}

func (*templateSource) ValidateConfig(_ context.Context, req datasource.ValidateConfigRequest, resp *datasource.ValidateConfigResponse) {
	resp.Diagnostics.Append(unsupportedInTemplates.check(req.Config.Raw)...)
	resp.Diagnostics.Append(checkAllEntries(objectOf(req.Config.Raw))...)
}

func (t *templateSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	state := objectOf(req.Config.Raw)
	if state["namespace"].IsNull() {
		state.set("namespace", defaultNamespace())
	}
	ctx, cancel := withTimeout(ctx, state, "read")
	defer cancel()
	if err := t.render(ctx, state); err != nil {
		resp.Diagnostics.AddError("The template "+idOf(state)+" cannot be rendered", err.Error())
		return
	}
	resp.State.Raw = state.value(req.Config.Raw.Type())
}

func (t *templateSource) render(ctx context.Context, state object) (err error) {
	request := chartplan.Release{
		Name:         state.text("name"),
		Namespace:    state.text("namespace"),
		HelmVersion:  t.settings.text("helm_version"),
		KubeVersion:  state.text("kube_version"),
		APIVersions:  state.texts("api_versions"),
		IsUpgrade:    state.flag("is_upgrade"),
		NoHooks:      state.flag("disable_webhooks"),
		FetchSchemas: true,
	}
	if err = addValues(&request, state); err != nil {
		return err
	}
	if request.Chart, err = t.planner.LoadChart(ctx, chartSource(state, t.settings)); err != nil {
		return err
	}
	defer request.Chart.Close()
	chart, err := t.planner.Describe(request.Chart)
	if err != nil {
		return err
	}
	options := chartplan.RenderOptions{IncludeCRDs: state.flag("include_crds"), SkipTests: state.flag("skip_tests"), ListDocuments: true}
	rendering, err := t.planner.Render(ctx, request, options)
	if err != nil {
		return err
	}
	documents, err := onlyThoseOf(state.texts("show_only"), documentsIn(rendering.Output))
	if err != nil {
		return err
	}

	var all strings.Builder
	byTemplate := map[string]string{}
	for _, document := range documents {
		all.WriteString(document.Text)
		byTemplate[document.Source] += document.Text
	}
	crds := []tftypes.Value{}
	for _, file := range rendering.CRDs {
		crds = append(crds, tftypes.NewValue(tftypes.String, file.Text))
	}
	state.set("manifest", all.String())
	state.set("manifests", textValues(byTemplate))
	state.set("crds", crds)
	state.set("notes", rendering.Notes)
	state["id"] = state["name"]
	if state["version"].IsNull() {
		state.set("version", chart.Metadata.Version)
	}
	return nil
}

var (
	separator  = regexp.MustCompile(`(?m)^---\s*`)
	sourceLine = regexp.MustCompile(`^# Source: [^/\n]+/(.+)`)
)

// documentsIn gives each with its separator, and with its template's path from the chart's root.
func documentsIn(output string) (documents []chartplan.Manifest) {
	source := ""
	for _, text := range separator.Split(output, -1) {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		if found := sourceLine.FindStringSubmatch(text); found != nil {
			source = found[1]
		}
		documents = append(documents, chartplan.Manifest{Source: source, Text: "---\n" + text + "\n"})
	}
	// helm_template sorts their numbers as text, so the eleventh comes third. In another order, all that is made of
	// `manifest` would change with the move.
	numbers := make([]int, len(documents))
	for i := range numbers {
		numbers[i] = i
	}
	slices.SortFunc(numbers, func(a, b int) int { return cmp.Compare(strconv.Itoa(a), strconv.Itoa(b)) })
	sorted := make([]chartplan.Manifest, len(documents))
	for i, number := range numbers {
		sorted[i] = documents[number]
	}
	return sorted
}

func onlyThoseOf(patterns []string, documents []chartplan.Manifest) ([]chartplan.Manifest, error) {
	patterns = slices.DeleteFunc(patterns, func(pattern string) bool { return pattern == "" })
	matches := func(pattern string, document chartplan.Manifest) bool {
		isMatch, _ := path.Match(pattern, document.Source)
		return isMatch
	}
	for _, pattern := range patterns {
		if !slices.ContainsFunc(documents, func(document chartplan.Manifest) bool { return matches(pattern, document) }) {
			return nil, fmt.Errorf("show_only names %s, and no such template gave a document: check the path, as in templates/service.yaml", pattern)
		}
	}
	return slices.DeleteFunc(documents, func(document chartplan.Manifest) bool {
		return len(patterns) > 0 && !slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, document) })
	}), nil
}
