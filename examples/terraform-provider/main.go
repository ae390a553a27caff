// The Terraform provider for chartplan_release. docs/terraform.md is its manual.
package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"chartplan/examples/terraform-provider/internal/provider"
)

func main() {
	// Helm logs objects that the server rejects, secrets included, and Terraform keeps what a provider prints.
	slog.SetDefault(slog.New(slog.DiscardHandler))

	options := providerserver.ServeOpts{Address: "example.com/chartplan/chartplan"}
	if err := providerserver.Serve(context.Background(), provider.New, options); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
