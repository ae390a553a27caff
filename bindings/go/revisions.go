package chartplan

// #include <chartplan.h>
import "C"

import "context"

// DiffRevisions tells what differs between two revisions of a release, as Helm stored them. The plan names no release,
// and cannot be applied: for that, see Release.RollbackTo.
func (p *Planner) DiffRevisions(ctx context.Context, cluster *Cluster, revisions RevisionsRequest) (*Plan, error) {
	return within(ctx, p, func(c *call) (*Plan, error) {
		borrowed, err := c.borrowCluster(cluster)
		if err != nil {
			return nil, err
		}
		request, err := c.request(revisions)
		if err != nil {
			return nil, err
		}
		var result *C.chartplan_result
		if err := c.takeError(C.chartplan_diff_revisions(c.library, borrowed, request, &result)); err != nil {
			return nil, err
		}
		return c.takePlan(result)
	})
}
