package chartplan

// #include <chartplan.h>
import "C"

import (
	"context"
	"strings"
)

// An Explanation tells where one field comes from; docs/explain.md describes it. It holds no secret.
type Explanation struct {
	Object  string `json:"object"`
	Pointer string `json:"pointer"`
	ShownValue
	WaitsFor  []Source       `json:"waits_for"`
	Values    []UsedValue    `json:"values"`
	Complete  bool           `json:"complete"`   // false if a limit ended the search for Values
	WrittenBy []TemplateLine `json:"written_by"` // the object's file first, then the templates that it called
	Because   []Source       `json:"because"`    // as in the plan, if the field changes
	Text      string         `json:"-"`          // what `chartplan explain` prints
}

// A ShownValue is for display only where any of it is unknown or sensitive.
type ShownValue struct {
	Value     any  `json:"value"`
	Unknown   bool `json:"unknown"`
	Sensitive bool `json:"sensitive"`
}

// A UsedValue is a value that a field depends on.
type UsedValue struct {
	Name string `json:"name"` // its path as a key of --set
	ShownValue
	SetBy  Setter `json:"set_by"`
	Switch bool   `json:"switch"` // it decides whether the field is there at all
}

// A Setter is what gave a value.
type Setter struct {
	Kind SetterKind `json:"kind"`
	Name string     `json:"name"` // of the file or the flag
	Line int        `json:"line"` // 0 if there is none
}

// A SetterKind says what the name of a [Setter] is.
type SetterKind string

const (
	SetByNothing SetterKind = "unset"
	SetByDefault SetterKind = "default"
	SetByFile    SetterKind = "file"
	SetByFlag    SetterKind = "flag"
	SetByRelease SetterKind = "release" // Helm reuses it from the deployed revision
)

// A TemplateLine is a line of a template file.
type TemplateLine struct {
	File string `json:"file"`
	Line int    `json:"line"` // 0 if it cannot be told
}

// Explain tells where one field of a release comes from. The object is such as "Deployment/web". The field is a path
// such as "spec.replicas", or a JSON Pointer.
func (p *Planner) Explain(ctx context.Context, release Release, object, field string) (*Explanation, error) {
	return within(ctx, p, func(c *call) (*Explanation, error) {
		r, err := c.lend(release)
		if err != nil {
			return nil, err
		}
		if strings.ContainsRune(object+field, 0) {
			return nil, invalid("field", "neither it nor the object may hold a NUL")
		}
		var result *C.chartplan_result
		failure := C.chartplan_explain(c.library, r.argument, c.cString(object), c.cString(field), &result)
		if err := r.takeError(failure); err != nil {
			return nil, err
		}
		var explanation Explanation
		text, err := takeResult(result, &explanation)
		if err != nil {
			return nil, err
		}
		explanation.Text = string(text)
		return &explanation, nil
	})
}
