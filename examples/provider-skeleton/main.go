// The boilerplate of a Terraform provider with one resource, acme_shop. It does not build alone:
// docs/guides/embed-in-a-provider.md adds the functions configure, report and apply.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

func main() {
	options := providerserver.ServeOpts{Address: "example.com/acme/acme"}
	if err := providerserver.Serve(context.Background(), func() provider.Provider { return acme{} }, options); err != nil {
		log.Fatal(err)
	}
}

type acme struct{}

func (acme) Metadata(_ context.Context, _ provider.MetadataRequest, out *provider.MetadataResponse) {
	out.TypeName = "acme"
}

func (acme) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (acme) Configure(ctx context.Context, _ provider.ConfigureRequest, out *provider.ConfigureResponse) {
	if err := configure(ctx); err != nil {
		out.Diagnostics.AddError("Cannot configure the provider", err.Error())
	}
}

func (acme) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (acme) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return shopResource{} }}
}

// The arguments of a shopResource are the chart's values.
type shopResource struct{}

func (shopResource) Metadata(_ context.Context, _ resource.MetadataRequest, out *resource.MetadataResponse) {
	out.TypeName = "acme_shop"
}

func (shopResource) Schema(_ context.Context, _ resource.SchemaRequest, out *resource.SchemaResponse) {
	out.Schema.Attributes = map[string]schema.Attribute{
		"database": schema.SingleNestedAttribute{Required: true, Attributes: map[string]schema.Attribute{
			"host":     schema.StringAttribute{Required: true},
			"password": schema.StringAttribute{Required: true, Sensitive: true},
		}},
	}
}

// The report is a warning and no attribute: Terraform plans again during the apply, and fails if an attribute differs.
func (shopResource) ModifyPlan(ctx context.Context, in resource.ModifyPlanRequest, out *resource.ModifyPlanResponse) {
	if in.Plan.Raw.Equal(in.State.Raw) {
		return
	}
	if text, err := report(ctx, in.Plan.Raw); err != nil {
		out.Diagnostics.AddError("Cannot plan the shop", err.Error())
	} else {
		out.Diagnostics.AddWarning("The shop will change", text)
	}
}

func (shopResource) Create(ctx context.Context, in resource.CreateRequest, out *resource.CreateResponse) {
	if err := apply(ctx, in.Plan.Raw); err != nil {
		out.Diagnostics.AddError("Cannot install the shop", err.Error())
		return
	}
	out.State.Raw = in.Plan.Raw
}

func (shopResource) Read(context.Context, resource.ReadRequest, *resource.ReadResponse) {}

func (shopResource) Update(ctx context.Context, in resource.UpdateRequest, out *resource.UpdateResponse) {
	if err := apply(ctx, in.Plan.Raw); err != nil {
		out.Diagnostics.AddError("Cannot upgrade the shop", err.Error())
		return
	}
	out.State.Raw = in.Plan.Raw
}

func (shopResource) Delete(ctx context.Context, in resource.DeleteRequest, out *resource.DeleteResponse) {
	if err := apply(ctx, tftypes.NewValue(in.State.Raw.Type(), nil)); err != nil {
		out.Diagnostics.AddError("Cannot uninstall the shop", err.Error())
	}
}
