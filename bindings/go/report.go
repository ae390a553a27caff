package chartplan

// #include <chartplan.h>
import "C"

import (
	"context"
	"sync"
)

// Format prints a plan or a diff for people.
func (p *Planner) Format(plan *Plan, options FormatOptions) (string, error) {
	return p.FormatContext(context.Background(), plan, options)
}

// FormatContext is [Planner.Format] with a context that can cancel it.
func (p *Planner) FormatContext(ctx context.Context, plan *Plan, options FormatOptions) (string, error) {
	return within(ctx, p, func(c *call) (string, error) {
		request, err := c.request(options)
		if err != nil {
			return "", err
		}
		var result *C.chartplan_result
		if err := c.takeError(C.chartplan_format(c.library, c.stored(plan), request, &result)); err != nil {
			return "", err
		}
		report, err := takeResult(result, &struct{}{})
		return string(report), err
	})
}

var defaultPlanner = sync.OnceValues(func() (*Planner, error) { return New(Options{}) })

// String returns the text report, made within the default limits, or else the reason that there is none.
func (p Plan) String() string {
	var report string
	planner, err := defaultPlanner()
	if err == nil {
		report, err = planner.Format(&p, FormatOptions{})
	}
	if err != nil {
		return "(no report: " + err.Error() + ")"
	}
	return report
}
