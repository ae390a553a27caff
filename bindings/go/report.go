package chartplan

// #include <chartplan.h>
import "C"

import (
	"context"
	"sync"
	"unsafe"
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

// A TitledPlan is one of the plans of [Planner.FormatMany].
type TitledPlan struct {
	Plan  *Plan
	Title string // tells it from other plans of the same release, and may be empty
}

// FormatMany prints plans as one report that starts with a line for each. Its Markdown fits one comment on GitHub.
func (p *Planner) FormatMany(ctx context.Context, plans []TitledPlan, options FormatOptions) (string, error) {
	return within(ctx, p, func(c *call) (string, error) {
		request, err := c.request(options)
		if err != nil {
			return "", err
		}
		stored, titles := make([]*C.char, len(plans)), make([]*C.char, len(plans))
		for i, titled := range plans {
			stored[i], titles[i] = c.stored(titled.Plan), c.cString(titled.Title)
		}
		var result *C.chartplan_result
		failure := C.chartplan_format_many(
			c.library, unsafe.SliceData(stored), unsafe.SliceData(titles), C.size_t(len(plans)), request, &result)
		if err := c.takeError(failure); err != nil {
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
