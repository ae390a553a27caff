package chartplan

// #include <chartplan.h>
import "C"

import (
	"cmp"
	"context"
	"unsafe"
)

// A Planner does all the work, within its limits. One is enough for a program.
type Planner struct {
	handle  *handle
	limits  Limits
	threads int
	wording wording
}

// New makes a planner. Its advice names this package's fields, unless options name another Interface.
func New(options Options) (*Planner, error) {
	options.Interface = cmp.Or(options.Interface, InterfaceGo)
	c := call{wording: wording{of: options.Interface}}
	defer c.end()
	request, err := c.request(options)
	if err != nil {
		return nil, err
	}
	var made *C.chartplan_context
	if err := takeError(C.chartplan_context_new(request, &made), nil); err != nil {
		return nil, c.inOwnWords(err)
	}
	p := &Planner{limits: options.Limits, threads: options.Threads, wording: c.wording}
	p.handle = newHandle(p, unsafe.Pointer(made), func() { C.chartplan_context_free(made) })
	return p, nil
}

// Close frees the planner, which may be nil, and returns nil. Its charts and clusters stay usable with other planners.
func (p *Planner) Close() error {
	if p != nil {
		p.handle.close()
	}
	return nil
}

// Progress says that Done of Total units of a stage are finished.
type Progress struct {
	Stage       string // "index" and "download" count bytes, "plan" the releases of PlanMany; Apply has "resolve" and "helm"
	Subject     string // the repository, the chart, or the index of the release
	Done, Total uint64 // Total is 0 if it is not known
}

type progressKey struct{}

// WithProgress returns a context whose calls report their progress. One call never runs report twice at once.
func WithProgress(ctx context.Context, report func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}
