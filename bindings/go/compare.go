package chartplan

// #include <chartplan.h>
import "C"

import (
	"cmp"
	"context"
)

// Compare tells what a pull request changes: it plans head as an upgrade of what base would have installed. Neither has
// a Cluster or a previous state, and either may have unknown and sensitive values.
func (p *Planner) Compare(ctx context.Context, base, head Release) (*Plan, error) {
	return within(ctx, p, func(c *call) (*Plan, error) {
		old, err := c.lend(base)
		if err != nil {
			return nil, err
		}
		next, err := c.lend(head)
		if err != nil {
			return nil, err
		}
		var result *C.chartplan_result
		failure := C.chartplan_compare(c.library, old.argument, next.argument, &result)
		if err := takeError(failure, cmp.Or(ctx.Err(), next.postRenderErr, old.postRenderErr)); err != nil {
			return nil, err
		}
		return c.takePlan(result)
	})
}
