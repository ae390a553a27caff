package chartplan

// #include <chartplan.h>
import "C"

import "context"

// A CanonicalizeRequest has the manifests for [Planner.Canonicalize].
type CanonicalizeRequest struct {
	Manifests     Content `request:"manifests"`      // YAML or JSON documents
	Namespace     string  `request:"namespace"`      // for objects that name none
	RevealSecrets bool    `request:"reveal_secrets"` // otherwise the values of Secrets are null
}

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
		if err := c.takeError(C.chartplan_canonicalize(c.library, encoded, c.control, &result)); err != nil {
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

// A DiffRequest has the two sets of YAML or JSON documents for [Planner.Diff].
type DiffRequest struct {
	Before    Content      `request:"before"`
	After     Content      `request:"after"`
	Namespace string       `request:"namespace"` // for objects that name none
	Ignore    []IgnoreRule `request:"ignore"`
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
		if err := c.takeError(C.chartplan_diff(c.library, encoded, c.control, &result)); err != nil {
			return nil, err
		}
		return takePlan(result)
	})
}
