// Package provider is the resources, the data source and the provider's settings, in terraform-plugin-framework's terms.
// Start with release_plan.go, which says what a plan may claim and why.
package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"chartplan"
)

type chartplanProvider struct{}

// New makes the provider.
func New() provider.Provider { return chartplanProvider{} }

func (chartplanProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName, resp.Version = "chartplan", chartplan.Version()
}

func (chartplanProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return &releaseResource{} },
		func() resource.Resource { return &setResource{} },
	}
}

func (chartplanProvider) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return &templateSource{} }}
}

func (chartplanProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	type attributes = map[string]schema.Attribute
	var (
		text     = schema.StringAttribute{Optional: true}
		required = schema.StringAttribute{Required: true}
		secret   = schema.StringAttribute{Optional: true, Sensitive: true}
		texts    = schema.ListAttribute{Optional: true, ElementType: types.StringType}
		flag     = schema.BoolAttribute{Optional: true}
	)
	resp.Schema.Attributes = attributes{
		"kubernetes": schema.SingleNestedAttribute{Optional: true, Attributes: attributes{
			"config_path":              text,
			"config_paths":             texts,
			"config_context":           text,
			"config_context_auth_info": text,
			"config_context_cluster":   text,
			"host":                     text,
			"insecure":                 flag,
			"tls_server_name":          text,
			"cluster_ca_certificate":   text,
			"proxy_url":                text,
			"username":                 text,
			"password":                 secret,
			"token":                    secret,
			"client_certificate":       text,
			"client_key":               secret,
			"exec": schema.SingleNestedAttribute{Optional: true, Attributes: attributes{
				"api_version": required,
				"command":     required,
				"args":        texts,
				"env":         schema.MapAttribute{Optional: true, ElementType: types.StringType},
			}},
		}},
		"registries": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: attributes{"url": required, "username": required, "password": secret},
		}},
		"detail":                 text,
		"fail_on":                texts,
		"plan_directory":         text,
		"helm_driver":            text,
		"helm_version":           text,
		"server_check":           text,
		"show_old_values":        flag,
		"burst_limit":            schema.Int64Attribute{Optional: true},
		"qps":                    schema.Float64Attribute{Optional: true},
		"registry_config_path":   text,
		"repository_config_path": text,
		"repository_cache":       text,

		"debug":        flag,
		"plugins_path": text,
		"experiments":  schema.SingleNestedAttribute{Optional: true, Attributes: attributes{"manifest": flag}},
	}
	describe(resp.Schema.Attributes, providerDescriptions, unsupportedSettings.descriptions())
}

var unsupportedSettings = refusals{
	"debug":        "Helm's debug output holds secrets.",
	"plugins_path": "Helm's plugins are not run.",
	"experiments":  "Every plan shows what changes in the manifest.",
}

func (chartplanProvider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	resp.Diagnostics.Append(checkServerCheck(objectOf(req.Config.Raw))...)
	if resp.Diagnostics.Append(unsupportedSettings.check(req.Config.Raw)...); resp.Diagnostics.HasError() {
		return
	}
	session, err := newSession(req.Config.Raw)
	if err != nil {
		resp.Diagnostics.AddError("Cannot configure chartplan", err.Error())
		return
	}
	resp.ResourceData, resp.DataSourceData = session, session
}
