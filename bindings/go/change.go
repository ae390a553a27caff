package chartplan

import "encoding/json"

// An Identity names an object. A part is empty where it is unknown or sensitive, and so is the namespace of a
// cluster-scoped object.
type Identity struct {
	APIVersion string `json:"api_version"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace"`
	Name       string `json:"name"`
}

// A Change is what happens to one object.
type Change struct {
	Identity
	Source      string   `json:"source"` // the template file
	Action      Action   `json:"action"`
	Conditional bool     `json:"conditional"` // it may not be rendered at all; on a delete, it may be after all
	DecidedBy   []Source `json:"decided_by"`  // what decides that
	LeftBehind  bool     `json:"left_behind"` // it leaves the release and stays in the cluster
	Ignored     bool     `json:"ignored"`     // a rule covers the whole object

	Sides
	Fields []FieldChange `json:"fields"`

	Live      Presence   `json:"live"`
	Drift     []Drift    `json:"drift"`
	Conflicts []Conflict `json:"conflicts"`

	CheckedBy   Judge        `json:"checked_by"` // empty in a plan of format 1.0
	SideEffects []SideEffect `json:"side_effects"`

	Because []Source `json:"because"` // what makes it enter or leave the release

	Omitted bool `json:"omitted"` // it stays as it is, and OmitUnchanged left out its Sides
}

// A Judge is what said how Helm's write of an object will end.
type Judge string

const (
	JudgeNothing Judge = "nothing" // there is no write, or too little is known of it
	JudgeModel   Judge = "model"
	JudgeServer  Judge = "server"
)

// An Action is what the apply does to an object.
type Action string

const (
	ActionCreate  Action = "create"
	ActionUpdate  Action = "update"
	ActionReplace Action = "replace" // the new identity is not known yet, so Before may be replaced, or only updated
	ActionDelete  Action = "delete"
	ActionNoOp    Action = "no-op"
)

// A Presence is what the cluster holds under an object's name.
type Presence string

const (
	LiveUnread  Presence = "unread"
	LiveAbsent  Presence = "absent"
	LivePresent Presence = "present"
	LiveAdopted Presence = "adopted" // Helm will take it over
	LiveForeign Presence = "foreign" // it is someone else's, so Helm will refuse
)

// Sides has an object or a field before and after, as encoding/json decodes it, with numbers as json.Number.
type Sides struct {
	Before          any                `json:"before"`
	BeforeSensitive []string           `json:"before_sensitive"` // JSON Pointers into Before
	BeforePieces    map[string][]Piece `json:"before_pieces"`
	After           any                `json:"after"`
	Marks                              // of After
}

// Marks lists the hidden parts of a value as JSON Pointers, where "" is the whole. What stands there is only for display.
type Marks struct {
	Unknown   []string            `json:"unknown"`
	Sensitive []string            `json:"sensitive"`
	WaitsFor  map[string][]Source `json:"waits_for"` // for each pointer in Unknown
	Pieces    map[string][]Piece  `json:"pieces"`    // for each pointer at a string that is hidden only in part
}

// A Piece of a string is known text, or a gap.
type Piece struct {
	Text   string `json:"-"`
	Hidden Hidden `json:"hidden"` // empty for text
}

// Hidden says why a [Piece] is not shown.
type Hidden string

const (
	HiddenUnknown   Hidden = "unknown"
	HiddenSensitive Hidden = "sensitive"
)

// MarshalJSON implements [json.Marshaler]. A plan writes text as a bare string.
func (p Piece) MarshalJSON() ([]byte, error) {
	type fields Piece
	if p.Hidden == "" {
		return json.Marshal(p.Text)
	}
	return json.Marshal(fields(p))
}

// UnmarshalJSON implements [json.Unmarshaler].
func (p *Piece) UnmarshalJSON(data []byte) error {
	type fields Piece
	*p = Piece{}
	if len(data) > 0 && data[0] == '"' {
		return json.Unmarshal(data, &p.Text)
	}
	return json.Unmarshal(data, (*fields)(p))
}

// A Source is something that is not known until the apply, or that made a field change.
type Source struct {
	Kind SourceKind `json:"kind"`
	Name string     `json:"name"`
}

// A SourceKind says what the name of a [Source] is.
type SourceKind string

const (
	SourceInput   SourceKind = "input" // a path into the values, a document, or the post-renderer
	SourceDraw    SourceKind = "draw"  // the label of a generated value
	SourceClock   SourceKind = "clock" // likewise
	SourceCluster SourceKind = "cluster"
	SourceChart   SourceKind = "chart" // only in Because
)

// A Place is one field of an object, in two spellings.
type Place struct {
	Pointer string `json:"pointer"`
	Path    []Step `json:"path"`
}

// A Step leads to a member of a map, or to an item of a list.
type Step struct {
	Index *int   `json:"index"` // nil for a member of a map
	Key   string `json:"key"`   // the member; for an item, the field that names it, if there is one
	Label string `json:"label"` // the value of that field
}

// MarshalJSON implements [json.Marshaler]. A plan writes a member of a map as a bare string.
func (s Step) MarshalJSON() ([]byte, error) {
	type fields Step
	if s.Index == nil {
		return json.Marshal(s.Key)
	}
	return json.Marshal(fields(s))
}

// UnmarshalJSON implements [json.Unmarshaler].
func (s *Step) UnmarshalJSON(data []byte) error {
	type fields Step
	if len(data) > 0 && data[0] == '"' {
		*s = Step{}
		return json.Unmarshal(data, &s.Key)
	}
	return json.Unmarshal(data, (*fields)(s))
}

// An Edit is how a field differs.
type Edit string

const (
	EditAdd    Edit = "add"
	EditRemove Edit = "remove"
	EditChange Edit = "change"
)

// A FieldChange is a field that the apply changes.
type FieldChange struct {
	Place
	Edit Edit `json:"edit"`
	Sides
	Immutable     bool `json:"immutable"`      // the API server will refuse it
	SecretChanges bool `json:"secret_changes"` // a secret inside the string changes, not only the text around it
	NotApplied    bool `json:"not_applied"`    // the chart asks for it, and it will not take effect

	Because []Source `json:"because"` // what made it change; empty where that cannot be told
}

// A ValueChange is one of the user's values that differs from the deployed revision's.
type ValueChange struct {
	Name string `json:"name"` // its path as a key of --set, and its name as a Source
	Place
	Edit Edit `json:"edit"`
	Sides
}

// A SideEffect is a field that the apply changes though nobody asked for it, from the live object to the one afterwards.
type SideEffect struct {
	Place
	Edit Edit `json:"edit"`
	Sides
}

// Drift is a field that differs between what Helm last applied and the live object.
type Drift struct {
	Place
	Edit Edit `json:"edit"`
	Sides
	Reverted bool `json:"reverted"` // the apply undoes it
}

// A Conflict is a field that a server-side apply would change, and that another manager owns.
type Conflict struct {
	Place
	Manager string `json:"manager"`
}

// A Hook is compared with the one that the release has stored.
type Hook struct {
	Change
	Events []string `json:"events"`
	Weight int      `json:"weight"`
	Runs   bool     `json:"runs"` // in this apply
}

// A CRD is an object in crds/. Its Fields go from what is installed to what the chart has.
type CRD struct {
	Change
	Applied bool `json:"applied"` // Helm leaves crds/ alone on an upgrade
}
