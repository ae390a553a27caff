package chartplan

/*
#include <chartplan.h>

extern void chartplanGoFinalPlan(void*, char*);
extern void chartplanGoOutput(void*, char*);
*/
import "C"

import (
	"cmp"
	"context"
)

// ApplyOptions let a program follow an apply. Each function runs on a thread of the library's, and may be nil.
type ApplyOptions struct {
	// FinalPlan gets the plan with nothing unknown, before Helm starts. Its error ends the apply with nothing changed.
	FinalPlan func(*Plan) error
	// Output gets each line that Helm prints, as it comes: masked, and with no line break.
	Output func(line string)
}

// Applied is what an apply did. It holds no secret.
type Applied struct {
	Plan     *Plan  // with nothing unknown. Unless it has changes, Helm did not run.
	Revision int    // the release's newest, or 0 if it is gone
	Notes    string // the chart's, masked
}

// Apply resolves a release, and has Helm install, upgrade, roll back or uninstall it.
//
// After an error of [Planner.Resolve], nothing has changed. It fails with [ErrHelm] if Helm does. When ctx ends, it asks
// Helm to stop, and waits until that has recorded the failure.
func (p *Planner) Apply(ctx context.Context, release Release, plan *Plan, options ApplyOptions) (*Applied, error) {
	if plan == nil {
		return nil, invalid("plan", "is nil; to apply with no plan to check, call ApplyWithoutPlan")
	}
	return p.apply(ctx, release, plan, options)
}

// ApplyWithoutPlan is [Planner.Apply] with no earlier plan to hold to: it does whatever a plan made now shows.
func (p *Planner) ApplyWithoutPlan(ctx context.Context, release Release, options ApplyOptions) (*Applied, error) {
	return p.apply(ctx, release, nil, options)
}

// An applyCall is what the callbacks of one apply share.
type applyCall struct {
	*call
	finalPlan    func(text string) error
	output       func(line string)
	finalPlanErr error
}

// decoding gives a function that passes a plan's text on to take, or nil if that is.
func decoding[P any](decode func(string) (P, error), take func(P) error) func(string) error {
	if take == nil {
		return nil
	}
	return func(text string) error {
		plan, err := decode(text)
		if err != nil {
			return err
		}
		return take(plan)
	}
}

func (a *applyCall) listen(options *C.chartplan_options) {
	if a.finalPlan != nil {
		C.chartplan_options_set_final_plan(options, C.chartplan_text_fn(C.chartplanGoFinalPlan), a.userData(a))
	}
	if a.output != nil {
		C.chartplan_options_set_output(options, C.chartplan_text_fn(C.chartplanGoOutput), a.userData(a))
	}
}

func (p *Planner) apply(ctx context.Context, release Release, plan *Plan, options ApplyOptions) (*Applied, error) {
	return within(ctx, p, func(c *call) (*Applied, error) {
		a := &applyCall{call: c, finalPlan: decoding(c.wording.decodePlan, options.FinalPlan), output: options.Output}
		if err := c.deriveLibrary(c.library, a.listen); err != nil {
			return nil, err
		}
		r, err := c.lend(release)
		if err != nil {
			return nil, err
		}
		var result *C.chartplan_result
		err = r.takeError(C.chartplan_apply(c.library, r.argument, c.stored(plan), &result))
		if err = cmp.Or(a.finalPlanErr, err); err != nil {
			C.chartplan_result_free(result)
			return nil, err
		}
		return c.takeApplied(result)
	})
}

func (c *call) takeApplied(result *C.chartplan_result) (*Applied, error) {
	var fields struct {
		Plan     string `json:"plan"`
		Revision int    `json:"revision"`
		Notes    string `json:"notes"`
	}
	if _, err := takeResult(result, &fields); err != nil {
		return nil, err
	}
	plan, err := c.wording.decodePlan(fields.Plan)
	if err != nil {
		return nil, err
	}
	return &Applied{Plan: plan, Revision: fields.Revision, Notes: fields.Notes}, nil
}

// Mask strikes the secrets of a [Resolution] from what an installer of the program's own printed, as Apply does.
func (p *Planner) Mask(text string, secrets []string) (string, error) {
	return within(context.Background(), p, func(c *call) (string, error) {
		arguments := maskRequest{Text: Text(text)}
		for _, secret := range secrets {
			arguments.Secrets = append(arguments.Secrets, Text(secret))
		}
		request, err := c.request(arguments)
		if err != nil {
			return "", err
		}
		var result *C.chartplan_result
		if err := c.takeError(C.chartplan_mask(c.library, request, &result)); err != nil {
			return "", err
		}
		shown, err := takeResult(result, &struct{}{})
		return string(shown), err
	})
}
