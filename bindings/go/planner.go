package chartplan

// #include <chartplan.h>
import "C"

import (
	"context"
	"unsafe"
)

// Version returns the version of the C library, such as "0.1.0".
func Version() string { return C.GoString(C.chartplan_version()) }

// Options configure a [Planner].
type Options struct {
	Threads int    `request:"threads"` // for PlanMany; the default is every core
	Limits  Limits `request:"limits"`
}

// Limits bound what a chart or a server can make the process spend. Reaching one is [ErrLimit].
type Limits struct {
	Nesting         int64 `request:"nesting"`          // of values, expressions and template calls together
	Steps           int64 `request:"steps"`            // actions, loop rounds and visited values, for one release
	StringBytes     int64 `request:"string_bytes"`     // one string
	CollectionItems int64 `request:"collection_items"` // one list or map
	OutputBytes     int64 `request:"output_bytes"`     // all that one render prints
	MemoryBytes     int64 `request:"memory_bytes"`     // values alive at one time, for one release
	AliasBytes      int64 `request:"alias_bytes"`      // what the aliases of one YAML document expand to
	ArchiveBytes    int64 `request:"archive_bytes"`    // a chart unpacked; also any one file
	ReplyBytes      int64 `request:"reply_bytes"`      // one reply of a server or a post-renderer
	BranchRuns      int64 `request:"branch_runs"`      // runs of one template, before a plan widens to unknown
}

// A Planner does all the work, within its limits. One is enough for a program.
type Planner struct {
	handle  *handle
	limits  Limits
	threads int
}

// New makes a planner.
func New(options Options) (*Planner, error) {
	var c call
	defer c.end()
	request, err := c.request(options)
	if err != nil {
		return nil, err
	}
	var made *C.chartplan_context
	if err := takeError(C.chartplan_context_new(request, &made), nil); err != nil {
		return nil, err
	}
	p := &Planner{limits: options.Limits, threads: options.Threads}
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
	Stage       string // "index" and "download" count bytes, and "plan" counts the releases of PlanMany
	Subject     string // the repository, the chart, or the index of the release
	Done, Total uint64 // Total is 0 if it is not known
}

type progressKey struct{}

// WithProgress returns a context whose calls report their progress. One call never runs report twice at once.
func WithProgress(ctx context.Context, report func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}
