package chartplan

// #include <chartplan.h>
import "C"

import "context"

// Canonical is a set of objects in canonical form.
type Canonical struct {
	YAML    string            `json:"-"`
	Objects []CanonicalObject `json:"objects"`
}

// A CanonicalObject is one object in canonical form.
type CanonicalObject struct {
	Identity
	Object    map[string]any `json:"object"`    // numbers are json.Number
	Sensitive []string       `json:"sensitive"` // JSON Pointers into Object
}

// Canonicalize gives the form in which spellings that Kubernetes does not tell apart are the same.
func (p *Planner) Canonicalize(ctx context.Context, request CanonicalizeRequest) (*Canonical, error) {
	return within(ctx, p, func(c *call) (*Canonical, error) {
		encoded, err := c.request(request)
		if err != nil {
			return nil, err
		}
		var result *C.chartplan_result
		if err := c.takeError(C.chartplan_canonicalize(c.library, encoded, nil, &result)); err != nil {
			return nil, err
		}
		var canonical Canonical
		yaml, err := takeResult(result, &canonical)
		if err != nil {
			return nil, err
		}
		canonical.YAML = string(yaml)
		return &canonical, nil
	})
}

// Diff compares manifests field by field, and gives a plan with no release or chart. It masks only the values of
// Secrets, since manifests do not say where else a secret went.
func (p *Planner) Diff(ctx context.Context, request DiffRequest) (*Plan, error) {
	return within(ctx, p, func(c *call) (*Plan, error) {
		encoded, err := c.request(request)
		if err != nil {
			return nil, err
		}
		var result *C.chartplan_result
		if err := c.takeError(C.chartplan_diff(c.library, encoded, nil, &result)); err != nil {
			return nil, err
		}
		return c.takePlan(result)
	})
}
