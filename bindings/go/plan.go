package chartplan

// #include <chartplan.h>
import "C"

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
)

// Plan tells what installing, upgrading or uninstalling a release will change. It changes nothing, and the same inputs
// and cluster give the same plan.
func (p *Planner) Plan(ctx context.Context, release Release) (*Plan, error) {
	return within(ctx, p, func(c *call) (*Plan, error) {
		r, err := c.lend(release)
		if err != nil {
			return nil, err
		}
		var result *C.chartplan_result
		if err := r.takeError(C.chartplan_plan(c.library, r.argument, nil, &result)); err != nil {
			return nil, err
		}
		return c.takePlan(result)
	})
}

// An Outcome is the plan of one release, or the reason that there is none.
type Outcome struct {
	Plan *Plan
	Err  error
}

// PlanMany plans releases on all cores, sharing what it reads of their clusters. It returns an outcome for each, in
// order, and one that fails does not stop the rest. If it returns an error, it planned nothing.
func (p *Planner) PlanMany(ctx context.Context, releases []Release) ([]Outcome, error) {
	return within(ctx, p, func(c *call) ([]Outcome, error) {
		outcomes := make([]Outcome, len(releases))
		lent := make([]*releaseCall, len(releases))
		// A release that cannot be lent stays zero, which the library refuses, so that progress has the caller's indices.
		arguments := make([]C.chartplan_release, len(releases))
		for i, release := range releases {
			if lent[i], outcomes[i].Err = c.lend(release); lent[i] != nil {
				arguments[i] = *lent[i].argument
			}
		}
		results := make([]*C.chartplan_result, len(releases))
		failures := make([]*C.chartplan_error, len(releases))
		if err := c.takeError(C.chartplan_plan_many(c.library, unsafe.SliceData(arguments), C.size_t(len(arguments)),
			nil, unsafe.SliceData(results), unsafe.SliceData(failures))); err != nil {
			return nil, err
		}
		// Decoding a plan takes about as long as making it.
		inParallel(len(outcomes), p.threads, func(i int) {
			switch {
			case lent[i] == nil:
				C.chartplan_error_free(failures[i])
			case failures[i] != nil:
				outcomes[i].Err = lent[i].takeError(failures[i])
			default:
				outcomes[i].Plan, outcomes[i].Err = c.takePlan(results[i])
			}
			outcomes[i].Err = c.inOwnWords(outcomes[i].Err)
		})
		return outcomes, nil
	})
}

// inParallel calls work once with each index below count. With threads at zero, it uses every core.
func inParallel(count, threads int, work func(index int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(count, cmp.Or(threads, runtime.GOMAXPROCS(0))) {
		workers.Add(1)
		go func() {
			defer workers.Done()
			for index := int(next.Add(1) - 1); index < count; index = int(next.Add(1) - 1) {
				work(index)
			}
		}()
	}
	workers.Wait()
}

// Instructions are what an installer must be told, so that it does what the plan says.
type Instructions struct {
	Command        Command `json:"command"`
	ServerSide     bool    `json:"server_side"`
	ForceConflicts bool    `json:"force_conflicts"`
	ForceReplace   bool    `json:"force_replace"`
}

// A Command is what an installer is to do.
type Command string

const (
	CommandNone      Command = "none"
	CommandInstall   Command = "install"
	CommandUpgrade   Command = "upgrade"
	CommandRollback  Command = "rollback"
	CommandUninstall Command = "uninstall"
)

// A Resolution is a release that is ready for an installer of the program's own, such as Helm's SDK. Without one, call
// [Planner.Apply]. All of it but Plan and Instructions holds secrets.
type Resolution struct {
	Plan    *Plan  // with nothing unknown
	Archive []byte // the frozen chart, a .tgz file; empty unless there is something to install
	Values  []byte // the user's values as JSON, to install Archive with
	State   string // to keep for Release.PreviousState
	Memory  []byte // the generated values and the inputs' fingerprint as JSON, which Archive has too
	// Secrets has every sensitive scalar of the values and the manifests, for [Planner.Mask].
	Secrets []string
	Contents
	Instructions Instructions
}

// Resolve freezes a release whose inputs are all known. It fails with [ErrRefused] if the result is not what plan
// showed, or for blockers: see [IsBlocked]. A nil plan is [ErrInvalidRequest].
func (p *Planner) Resolve(ctx context.Context, release Release, plan *Plan) (*Resolution, error) {
	if plan == nil {
		return nil, invalid("plan", "is nil; to resolve with no plan to check, call ResolveWithoutPlan")
	}
	return p.resolve(ctx, release, plan)
}

// ResolveWithoutPlan is [Planner.Resolve] with no earlier plan to hold to: it takes whatever a plan made now shows.
func (p *Planner) ResolveWithoutPlan(ctx context.Context, release Release) (*Resolution, error) {
	return p.resolve(ctx, release, nil)
}

func (p *Planner) resolve(ctx context.Context, release Release, plan *Plan) (*Resolution, error) {
	return within(ctx, p, func(c *call) (*Resolution, error) {
		r, err := c.lend(release)
		if err != nil {
			return nil, err
		}
		var result *C.chartplan_result
		if err := r.takeError(C.chartplan_resolve(c.library, r.argument, c.stored(plan), nil, &result)); err != nil {
			return nil, err
		}
		return c.takeResolution(result)
	})
}

func (c *call) takeResolution(result *C.chartplan_result) (*Resolution, error) {
	var fields struct {
		resultContents
		Plan         string          `json:"plan"`
		Instructions Instructions    `json:"instructions"`
		Values       string          `json:"values"`
		State        string          `json:"state"`
		Memory       string          `json:"memory"`
		Secrets      []resultContent `json:"secrets"`
	}
	archive, err := takeResult(result, &fields)
	if err != nil {
		return nil, err
	}
	plan, err := c.wording.decodePlan(fields.Plan)
	if err != nil {
		return nil, err
	}
	resolution := &Resolution{
		Plan:         plan,
		Archive:      archive,
		Values:       []byte(fields.Values),
		State:        fields.State,
		Memory:       []byte(fields.Memory),
		Contents:     fields.contents(),
		Instructions: fields.Instructions,
	}
	for _, secret := range fields.Secrets {
		resolution.Secrets = append(resolution.Secrets, secret.String())
	}
	return resolution, nil
}

func (c *call) stored(plan *Plan) *C.char {
	if plan == nil {
		return nil
	}
	return c.cString(plan.stored)
}
