package provider

// An error in the last plan of a create can do harm. Under create_before_destroy, Terraform then keeps the old resource
// only as a deposed object, and after a failed install it keeps nothing. So that plan repeats what the first one
// claimed, and leaves its error to Create.

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// A creation is what the first plan of a create tells the last.
type creation[Found any] struct {
	Computed encoded `json:"computed"`
	Found    Found   `json:"found"`             // what a refresh would have seen
	Renamed  string  `json:"renamed,omitempty"` // the release whose place it takes
}

// encoded has some attributes, in a form that a private state can hold.
type encoded map[string]tfprotov6.DynamicValue

func encode(planned object, names ...string) encoded {
	some := encoded{}
	for _, name := range names {
		some[name], _ = tfprotov6.NewDynamicValue(planned[name].Type(), planned[name])
	}
	return some
}

func (e encoded) copyTo(attributes object) {
	for name, attribute := range e {
		if value, err := attribute.Unmarshal(attributes[name].Type()); err == nil {
			attributes[name] = value
		}
	}
}

// reviewedCreation is nil in a first plan. One that does not know the cluster is always a first.
func reviewedCreation[Found any](s *session, id string) (reviewed *creation[Found]) {
	for _, key := range s.createKeys(id) {
		if reviewed == nil && s.knowsCluster() {
			readClaim(key, &reviewed)
		}
	}
	return reviewed
}

func (s *session) leaveErrorsToCreate(id string, claimed encoded, arguments, planned object, diagnostics *diag.Diagnostics) {
	s.refuse(id, diagnostics.Errors()...)
	*diagnostics = diagnostics.Warnings()
	maps.DeleteFunc(claimed, func(name string, _ tfprotov6.DynamicValue) bool { return !arguments[name].IsNull() })
	claimed.copyTo(planned)
}

// refuse adds to the errors with which Create will end at once.
func (s *session) refuse(id string, errors ...diag.Diagnostic) {
	stored, _ := s.refusals.Load(id)
	earlier, _ := stored.(diag.Diagnostics)
	s.refusals.Store(id, append(earlier, errors...))
}

// isRefused starts a Create.
func (s *session) isRefused(id string, diagnostics *diag.Diagnostics) bool {
	dropNotes(s.createKeys(id)...)
	refusal, isThere := s.refusals.LoadAndDelete(id)
	if isThere {
		diagnostics.Append(refusal.(diag.Diagnostics)...)
	}
	return isThere
}
