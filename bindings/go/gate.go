package chartplan

// #include <chartplan.h>
import "C"

import (
	"context"
	"errors"
)

type gateRequest struct {
	Codes []string `request:"fail_on"`
}

// Matching returns the plan's blockers, risks and warnings with these codes, which are as for [Release.FailOn].
// An unknown code is [ErrInvalidRequest].
func (p *Planner) Matching(ctx context.Context, plan *Plan, codes ...string) ([]Notice, error) {
	return within(ctx, p, func(c *call) ([]Notice, error) {
		request, err := c.request(gateRequest{codes})
		if err != nil {
			return nil, err
		}
		var result *C.chartplan_result
		if err := c.takeError(C.chartplan_gate(c.library, c.stored(plan), request, &result)); err != nil {
			return nil, err
		}
		var fields struct {
			Notices []Notice `json:"notices"`
		}
		_, err = takeResult(result, &fields)
		return fields.Notices, err
	})
}

// IsGated reports whether [Planner.Resolve] refused for a notice that [Release.FailOn] names.
func IsGated(err error) bool {
	var failure *Error
	return errors.As(err, &failure) && failure.Code == ErrRefused && failure.Object == "" && failure.Field == "fail_on"
}
