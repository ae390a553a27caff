package chartplan

// #include <chartplan.h>
import "C"

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"
	"unsafe"
)

// A ReleaseSet is releases that are planned and applied together. It is read once, and never changed.
type ReleaseSet struct {
	handle *handle
}

// LoadHelmfile reads a helmfile. It reads files and environment variables and runs sops, but fetches no chart and asks
// no cluster.
func (p *Planner) LoadHelmfile(ctx context.Context, helmfile Helmfile) (*ReleaseSet, error) {
	return within(ctx, p, func(c *call) (*ReleaseSet, error) {
		request, err := c.request(helmfile)
		if err != nil {
			return nil, err
		}
		var made *C.chartplan_set
		if err := c.takeError(C.chartplan_set_load_helmfile(c.library, request, &made)); err != nil {
			return nil, err
		}
		set := &ReleaseSet{}
		set.handle = newHandle(set, unsafe.Pointer(made), func() { C.chartplan_set_free(made) })
		return set, nil
	})
}

// Close frees the set, which may be nil, and returns nil.
func (set *ReleaseSet) Close() error {
	if set != nil {
		set.handle.close()
	}
	return nil
}

func (c *call) borrowSet(set *ReleaseSet) (*C.chartplan_set, error) {
	if set == nil {
		return nil, nil
	}
	object, err := c.borrow(set.handle, "release set")
	runtime.KeepAlive(set)
	return (*C.chartplan_set)(object), err
}

// A setCall has the arguments that the library's functions for a set share.
type setCall struct {
	set      *C.chartplan_set
	request  *C.char
	clusters *C.chartplan_set_cluster
	count    C.size_t
}

func (c *call) lendSet(set *ReleaseSet, options SetOptions, more ...any) (s setCall, err error) {
	if s.set, err = c.borrowSet(set); err != nil {
		return s, err
	}
	var clusters []C.chartplan_set_cluster
	for _, kubeContext := range slices.Sorted(maps.Keys(options.Clusters)) {
		cluster, err := c.borrowCluster(options.Clusters[kubeContext])
		if err != nil {
			return s, err
		}
		clusters = append(clusters, C.chartplan_set_cluster{kube_context: c.cString(kubeContext), cluster: cluster})
	}
	s.clusters, s.count = unsafe.SliceData(clusters), C.size_t(len(clusters))
	s.request, err = c.request(append(more, options)...)
	return s, err
}

func (c *call) lendOfflineSet(set *ReleaseSet, options SetOptions, more ...any) (setCall, error) {
	if len(options.Clusters) > 0 {
		return setCall{}, invalid("clusters", "are only for a plan and an apply")
	}
	return c.lendSet(set, options, more...)
}

// A SetRelease is one release of a set, as its files have it.
type SetRelease struct {
	ID              string            `json:"id"`
	Name            string            `json:"name"`
	Namespace       string            `json:"namespace"`
	KubeContext     string            `json:"kube_context"`
	Chart           string            `json:"chart"`
	Version         string            `json:"version"`
	Needs           []string          `json:"needs"` // by their IDs
	Installed       bool              `json:"installed"`
	Labels          map[string]string `json:"labels"`
	Values          map[string]any    `json:"values"`           // with secrets as they really are
	Flags           []string          `json:"flags"`            // for `helm upgrade`
	UnknownValues   []string          `json:"unknown_values"`   // JSON Pointers into Values
	SensitiveValues []string          `json:"sensitive_values"` // the same
	Unsupported     string            `json:"unsupported"`      // why it cannot be planned, if it cannot
}

// DescribeSet lists the releases of a set with their values, as `chartplan helmfile build` does.
func (p *Planner) DescribeSet(ctx context.Context, set *ReleaseSet) ([]SetRelease, error) {
	return within(ctx, p, func(c *call) ([]SetRelease, error) {
		borrowed, err := c.borrowSet(set)
		if err != nil {
			return nil, err
		}
		var result *C.chartplan_result
		if err := c.takeError(C.chartplan_set_describe(c.library, borrowed, &result)); err != nil {
			return nil, err
		}
		var fields struct {
			Releases []SetRelease `json:"releases"`
		}
		_, err = takeResult(result, &fields)
		return fields.Releases, err
	})
}

// A SetRendering is the releases of a set, rendered with no cluster. It holds secrets.
type SetRendering struct {
	Output   string // what `helmfile template` prints
	Releases []RenderedRelease
	Warnings []string
}

// A RenderedRelease is one release's part of a [SetRendering].
type RenderedRelease struct {
	ID     string
	Output string     // what `helm template` prints
	Files  []Manifest // what `helm template --output-dir` writes, with ListFiles
}

// RenderSet does what `helmfile template` does, on all cores. It takes no unknown value.
func (p *Planner) RenderSet(ctx context.Context, set *ReleaseSet, options SetOptions, listing SetRenderOptions) (*SetRendering, error) {
	return within(ctx, p, func(c *call) (*SetRendering, error) {
		s, err := c.lendOfflineSet(set, options, listing)
		if err != nil {
			return nil, err
		}
		var result *C.chartplan_result
		if err := c.takeError(C.chartplan_set_render(c.library, s.set, s.request, &result)); err != nil {
			return nil, err
		}
		var fields struct {
			Releases []struct {
				ID    string          `json:"id"`
				Size  int             `json:"size"`
				Files []resultContent `json:"files"`
			} `json:"releases"`
			Warnings []string `json:"warnings"`
		}
		output, err := takeResult(result, &fields)
		if err != nil {
			return nil, err
		}
		rendering := &SetRendering{Output: string(output), Warnings: fields.Warnings}
		rest := rendering.Output
		for _, it := range fields.Releases {
			rendering.Releases = append(rendering.Releases, RenderedRelease{it.ID, rest[:it.Size], manifestsOf(it.Files)})
			rest = rest[it.Size+1:]
		}
		return rendering, nil
	})
}

// PlanSet tells what applying a set will change. Each release is planned against its cluster as the releases before it
// will leave it. It changes nothing and runs no hook. If any release cannot be planned, it fails.
func (p *Planner) PlanSet(ctx context.Context, set *ReleaseSet, options SetOptions) (*SetPlan, error) {
	return within(ctx, p, func(c *call) (*SetPlan, error) {
		s, err := c.lendSet(set, options)
		if err != nil {
			return nil, err
		}
		var result *C.chartplan_result
		if err := c.takeError(C.chartplan_set_plan(c.library, s.set, s.request, s.clusters, s.count, &result)); err != nil {
			return nil, err
		}
		return c.takeSetPlan(result)
	})
}

// CompareSets plans head as if base had been applied, with no cluster: what a pull request changes.
func (p *Planner) CompareSets(ctx context.Context, base, head *ReleaseSet, options SetOptions) (*SetPlan, error) {
	return within(ctx, p, func(c *call) (*SetPlan, error) {
		old, err := c.borrowSet(base)
		if err != nil {
			return nil, err
		}
		s, err := c.lendOfflineSet(head, options)
		if err != nil {
			return nil, err
		}
		var result *C.chartplan_result
		if err := c.takeError(C.chartplan_set_compare(c.library, old, s.set, s.request, &result)); err != nil {
			return nil, err
		}
		return c.takeSetPlan(result)
	})
}

// SetApplyOptions let a program follow the apply of a set. Each function runs on a thread of the library's, and may be
// nil.
type SetApplyOptions struct {
	// FinalPlan gets what is left to do, once all is checked. Its error ends the apply with nothing changed.
	FinalPlan func(*SetPlan) error
	// Output gets each line that Helm or a hook prints: masked, and after the ID of its release.
	Output func(line string)
}

// AppliedSet is what the apply of a set did. It holds no secret.
type AppliedSet struct {
	Plan     *SetPlan // with nothing unknown
	Releases []AppliedRelease
}

// An AppliedRelease is one release after the apply of its set.
type AppliedRelease struct {
	ID       string `json:"id"`
	Revision int    `json:"revision"` // the newest, or 0 if the release is gone
	Notes    string `json:"notes"`    // the chart's, masked, if Helm ran
}

// ApplySet checks every release against the plan, and then applies each in its turn. If the check fails, nothing has
// changed. A later error says which releases were applied, and the same call goes on from there.
func (p *Planner) ApplySet(ctx context.Context, set *ReleaseSet, options SetOptions, plan *SetPlan, follow SetApplyOptions) (*AppliedSet, error) {
	if plan == nil {
		return nil, invalid("plan", "is nil; to apply with no plan to check, call ApplySetWithoutPlan")
	}
	return p.applySet(ctx, set, options, plan, follow)
}

// ApplySetWithoutPlan is [Planner.ApplySet] with no earlier plan to hold to: it does whatever a plan made now shows.
func (p *Planner) ApplySetWithoutPlan(ctx context.Context, set *ReleaseSet, options SetOptions, follow SetApplyOptions) (*AppliedSet, error) {
	return p.applySet(ctx, set, options, nil, follow)
}

func (p *Planner) applySet(ctx context.Context, set *ReleaseSet, options SetOptions, plan *SetPlan, follow SetApplyOptions) (*AppliedSet, error) {
	return within(ctx, p, func(c *call) (*AppliedSet, error) {
		a := &applyCall{call: c, finalPlan: decoding(c.wording.decodeSetPlan, follow.FinalPlan), output: follow.Output}
		if err := c.deriveLibrary(c.library, a.listen); err != nil {
			return nil, err
		}
		s, err := c.lendSet(set, options)
		if err != nil {
			return nil, err
		}
		var result *C.chartplan_result
		err = c.takeError(C.chartplan_set_apply(c.library, s.set, s.request, s.clusters, s.count, c.stored(plan.text()), &result))
		if err = cmp.Or(a.finalPlanErr, err); err != nil {
			C.chartplan_result_free(result)
			return nil, err
		}
		var fields struct {
			Plan     string           `json:"plan"`
			Releases []AppliedRelease `json:"releases"`
		}
		if _, err := takeResult(result, &fields); err != nil {
			return nil, err
		}
		final, err := c.wording.decodeSetPlan(fields.Plan)
		if err != nil {
			return nil, err
		}
		return &AppliedSet{Plan: final, Releases: fields.Releases}, nil
	})
}
