package chartplan

import (
	"encoding/json"
	"strings"
)

var requiredPlanMembers = []string{
	"format_version", "against", "helm_version", "has_changes", "complete", "release", "chart", "changes", "hooks",
	"crds", "generated", "notes", "assumptions", "warnings", "blockers",
}

// ParsePlan reads what [Plan.JSON] or `chartplan plan -o json` wrote, in any encoding that a values file may have.
func ParsePlan(data []byte) (*Plan, error) {
	text, err := decodeText("plan", data)
	if err != nil {
		return nil, err
	}
	plan, err := wording{of: InterfaceGo}.decodePlan(text)
	if err != nil {
		return nil, err
	}
	// A member that is missing would read as its zero value, and so perhaps as "no changes".
	var members map[string]json.RawMessage
	if err := json.Unmarshal([]byte(plan.stored), &members); err != nil {
		return nil, invalid("plan", "is not a plan: "+err.Error())
	}
	for _, name := range requiredPlanMembers {
		if member, ok := members[name]; !ok || string(member) == "null" {
			return nil, invalid("plan", "is not a plan: it lacks the member "+name)
		}
	}
	return plan, nil
}

// decodePlan is enough for what the library has just written, and takes one pass.
func (w wording) decodePlan(text string) (*Plan, error) {
	type fields Plan // without UnmarshalJSON
	plan := &Plan{stored: strings.TrimSpace(text)}
	err := decodeJSON([]byte(plan.stored), (*fields)(plan))
	switch major, _, _ := strings.Cut(plan.FormatVersion, "."); {
	case major != "" && !strings.HasPrefix(formatVersion, major+"."):
		return nil, invalid("plan", "has format version "+plan.FormatVersion+", and this package reads "+formatVersion)
	case err != nil:
		return nil, invalid("plan", "is not a plan: "+err.Error())
	case major == "" || plan.Against == "":
		return nil, invalid("plan", "is not a plan")
	}
	return plan, w.advise(plan.Blockers, plan.Risks, plan.Warnings)
}

// JSON returns the plan exactly as the library wrote it.
func (p Plan) JSON() []byte { return []byte(p.stored) }

// MarshalJSON implements [json.Marshaler]. It keeps the members that only a later version knows. The zero Plan is null.
func (p Plan) MarshalJSON() ([]byte, error) {
	if p.stored == "" {
		return []byte("null"), nil
	}
	return p.JSON(), nil
}

// UnmarshalJSON implements [json.Unmarshaler].
func (p *Plan) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	return p.UnmarshalBinary(data)
}

// MarshalBinary implements [encoding.BinaryMarshaler], which encoding/gob uses. It gives [Plan.JSON].
func (p Plan) MarshalBinary() ([]byte, error) { return p.JSON(), nil }

// UnmarshalBinary implements [encoding.BinaryUnmarshaler], as [ParsePlan].
func (p *Plan) UnmarshalBinary(data []byte) error {
	parsed, err := ParsePlan(data)
	if err == nil {
		*p = *parsed
	}
	return err
}
