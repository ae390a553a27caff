package provider

// A create may take over a release that exists. Under create_before_destroy, Terraform then destroys the resource that
// had it, in this run or a later one, and nothing tells Delete that the release lives on. So each resource has a random
// token, its tenure. A takeover labels the release with it, and a destroy leaves a release that has another's.

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	release "helm.sh/helm/v4/pkg/release/v1"

	"chartplan"
	"chartplan/examples/terraform-provider/internal/cluster"
)

const takeoverRemark = "Another resource has taken it over since this one was applied, as a replacement does under " +
	"create_before_destroy. Destroy that one to uninstall it."

// An import or a move must not write to the cluster, so its first refresh takes whichever tenure the release has.
const inheritedTenure = "inherited"

func readTenure(ctx context.Context, private privateState, diagnostics *diag.Diagnostics) (tenure string) {
	readPrivate(ctx, private, tenureKey, &tenure, diagnostics)
	return tenure
}

// ownTenure makes one if the resource has none yet.
func ownTenure(ctx context.Context, private privateState, diagnostics *diag.Diagnostics) string {
	tenure := readTenure(ctx, private, diagnostics)
	if tenure == "" || tenure == inheritedTenure {
		tenure = rand.Text()
		writePrivate(ctx, private, tenureKey, tenure, diagnostics)
	}
	return tenure
}

func inheritTenure(ctx context.Context, newest *release.Release, private privateState, diagnostics *diag.Diagnostics) {
	if readTenure(ctx, private, diagnostics) == inheritedTenure {
		writePrivate(ctx, private, tenureKey, cluster.TenureOf(newest), diagnostics)
	}
}

func isAnothers(newest *release.Release, tenure string) bool {
	return newest != nil && cluster.TenureOf(newest) != "" && cluster.TenureOf(newest) != tenure
}

// takeOver labels a release that a create has found installed, and one that an update has found to be another's.
func takeOver(ctx context.Context, connection *cluster.Cluster, found chartplan.ReleaseSummary, tenure string, isCreate bool) error {
	if found.Revision == 0 {
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	newest, err := connection.Newest(ctx, found.Namespace, found.Name)
	if newest != nil && isCreate || isAnothers(newest, tenure) {
		err = connection.SetTenure(ctx, newest, tenure)
	}
	if err != nil {
		return fmt.Errorf("marking %s/%s as taken over: %w", found.Namespace, found.Name, err)
	}
	return nil
}
