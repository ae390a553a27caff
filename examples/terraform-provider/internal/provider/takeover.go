package provider

// A create may take over a release that exists. Under create_before_destroy, Terraform then destroys the resource that
// had it, in this run or a later one, and nothing tells Delete that the release lives on. So a takeover leaves its time
// on the release, each resource keeps the time at which it last had its releases, and a destroy compares the two.

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"chartplan"
	"chartplan/examples/terraform-provider/internal/cluster"
)

const takeoverRemark = "Another resource has taken it over since this one was applied, as a replacement does under " +
	"create_before_destroy. Destroy that one to uninstall it."

// noteTenure records that the resource has its releases as of now, and gives that time.
func noteTenure(ctx context.Context, private privateState, diagnostics *diag.Diagnostics) int64 {
	now := time.Now().UnixMilli()
	diagnostics.Append(private.SetKey(ctx, tenureKey, strconv.AppendInt(nil, now, 10))...)
	return now
}

func readTenure(ctx context.Context, private privateState, diagnostics *diag.Diagnostics) (at int64) {
	readPrivate(ctx, private, tenureKey, &at, diagnostics)
	return at
}

// markTakeover does nothing for a release that the apply found absent, or left so.
func markTakeover(ctx context.Context, connection *cluster.Cluster, found chartplan.ReleaseSummary, tenure int64) error {
	if found.Revision == 0 {
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	newest, err := connection.Newest(ctx, found.Namespace, found.Name)
	if newest != nil {
		err = connection.MarkTakenOver(ctx, newest, tenure)
	}
	if err != nil {
		return fmt.Errorf("marking %s/%s as taken over: %w", found.Namespace, found.Name, err)
	}
	return nil
}

func wasTakenOver(ctx context.Context, connection *cluster.Cluster, namespace, name string, tenure int64) (bool, error) {
	newest, err := connection.Newest(ctx, namespace, name)
	return newest != nil && cluster.TakenOverAt(newest) > tenure, err
}
