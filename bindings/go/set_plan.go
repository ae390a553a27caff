package chartplan

// #include <chartplan.h>
import "C"

import (
	"context"
	"encoding/json"
	"strings"
)

// A SetPlan is what applying a [ReleaseSet] will change. It is safe to store and to show.
type SetPlan struct {
	FormatVersion string           `json:"format_version"`
	Comparison    bool             `json:"comparison"` // of two sets, so it cannot be applied
	HasChanges    bool             `json:"has_changes"`
	Releases      []PlannedRelease `json:"releases"` // in the order of the apply
	Hooks         []PlannedHook    `json:"hooks"`
	Warnings      []Notice         `json:"warnings"` // about no one release, such as "release_left"

	stored string
}

// A PlannedRelease is one release of a [SetPlan].
type PlannedRelease struct {
	ID          string   `json:"id"`
	KubeContext string   `json:"kube_context"`
	Needs       []string `json:"needs"`
	Installed   bool     `json:"installed"` // afterwards
	Plan        *Plan    `json:"plan"`
}

// A PlannedHook is a program that the set's files name. It is no hook of Helm's.
type PlannedHook struct {
	Release string   `json:"release"` // its ID, or empty for a hook of the set itself
	Name    string   `json:"name"`
	Event   string   `json:"event"`
	Command []string `json:"command"` // for display
	Known   bool     `json:"known"`   // false if part of the command is not
	Runs    bool     `json:"runs"`    // in this apply, if that allows hooks
}

// ParseSetPlan reads what [SetPlan.JSON] or `chartplan helmfile plan -o json` wrote, in any encoding that a values file
// may have.
func ParseSetPlan(data []byte) (*SetPlan, error) {
	text, err := decodeText("plan", data)
	if err != nil {
		return nil, err
	}
	plan, err := wording{of: InterfaceGo}.decodeSetPlan(text)
	if err != nil {
		return nil, err
	}
	// The library judges whether a member is missing, and the version.
	planner, err := defaultPlanner()
	if err == nil {
		_, err = planner.MatchingInSet(context.Background(), plan)
	}
	if err != nil {
		return nil, err
	}
	return plan, nil
}

func (w wording) decodeSetPlan(text string) (*SetPlan, error) {
	type fields SetPlan // without UnmarshalJSON
	var decoded struct {
		fields
		Kind     string `json:"kind"`
		Releases []struct {
			PlannedRelease
			Plan json.RawMessage `json:"plan"` // since its advice is that of a set
		} `json:"releases"`
	}
	decoded.stored = strings.TrimSpace(text)
	if err := json.Unmarshal([]byte(decoded.stored), &decoded); err != nil {
		return nil, invalid("plan", "is not the plan of a set: "+err.Error())
	}
	if decoded.Kind != "release-set" {
		return nil, invalid("plan", "is not the plan of a set")
	}
	w.isOfSet = true
	plan := (*SetPlan)(&decoded.fields)
	plan.Releases = make([]PlannedRelease, len(decoded.Releases))
	for i, release := range decoded.Releases {
		own, err := w.decodePlan(string(release.Plan))
		if err != nil {
			return nil, err
		}
		plan.Releases[i] = release.PlannedRelease
		plan.Releases[i].Plan = own
	}
	return plan, w.advise(plan.Warnings)
}

func (c *call) takeSetPlan(result *C.chartplan_result) (*SetPlan, error) {
	defer C.chartplan_result_free(result)
	return c.wording.decodeSetPlan(C.GoString(C.chartplan_result_json(result)))
}

// text is for the functions that take either kind of plan, and read only what is stored of it.
func (p *SetPlan) text() *Plan {
	if p == nil {
		return nil
	}
	return &Plan{stored: p.stored}
}

// FormatSet prints the plan of a set for people, as one report that starts with a line for each release.
func (p *Planner) FormatSet(ctx context.Context, plan *SetPlan, options FormatOptions) (string, error) {
	return p.FormatContext(ctx, plan.text(), options)
}

// MatchingInSet is [Planner.Matching] for every release of a set, and for the set's own warnings.
func (p *Planner) MatchingInSet(ctx context.Context, plan *SetPlan, codes ...string) ([]Notice, error) {
	return p.Matching(ctx, plan.text(), codes...)
}

// String returns the text report, as [Plan.String] does.
func (p SetPlan) String() string { return p.text().String() }

// JSON returns the plan exactly as the library wrote it.
func (p SetPlan) JSON() []byte { return []byte(p.stored) }

// MarshalJSON implements [json.Marshaler], as [Plan.MarshalJSON] does.
func (p SetPlan) MarshalJSON() ([]byte, error) { return p.text().MarshalJSON() }

// UnmarshalJSON implements [json.Unmarshaler], as [ParseSetPlan].
func (p *SetPlan) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	parsed, err := ParseSetPlan(data)
	if err == nil {
		*p = *parsed
	}
	return err
}
