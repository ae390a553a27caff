package chartplan

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"time"
)

// A Document is one source of values, merged as a file after Helm's -f is.
type Document struct {
	// Value is a map, a [Content] that is YAML or JSON, or an [Unknown] for a document that may set
	// anything. Inside [Sensitive], every value in it is a secret.
	//
	// The map holds nil, bools, numbers, strings, slices, maps, Unknowns, Secrets, Concatenations, and pointers
	// to those. A key is a string, or an integer or a bool, which is read as in a file.
	// A type with a MarshalJSON or MarshalText method is what that makes of it, and cannot hold an Unknown or a
	// Secret. Any other struct, a []byte and a Content are refused there. Numbers reach templates as float64, as those
	// of a values file do.
	Value any

	Name string `request:"name"` // for errors, and for "known after apply"

	Timeout time.Duration `request:"timeout_seconds"` // how long the server of a [URL] may stay silent; 2 minutes if 0
}

func (d Document) addTo(members object, field string) error {
	err := addValue(members, d.Value, field)
	delete(members, "type") // An unknown document can only be a map.
	return err
}

// A Setting puts one value at one path.
type Setting struct {
	Path string `request:"path"` // as a key of --set: a.b[0].c, with a backslash before a dot in a key
	// Value is anything that the map of a [Document] can hold, or a [Content], which becomes a string. Either may be
	// inside [Sensitive]. Nil removes the chart's default.
	Value any
}

func (s Setting) addTo(members object, field string) error { return addValue(members, s.Value, field) }

// Unknown stands for a value that is not known yet. The zero Unknown is a string that is not empty.
//
// Formatting one gives ordinary text, which is known. Use [Concat] instead.
type Unknown struct {
	Type UnknownType
}

var errMarkInJSON = errors.New("an Unknown, a Secret or a Content has no JSON form")

// MarshalJSON fails, so that an Unknown inside a struct is never taken for a known value.
func (Unknown) MarshalJSON() ([]byte, error) { return nil, errMarkInJSON }

// A Secret is a value that no plan, report or error shows. It prints as "(sensitive)", and no log shows it.
// For a map, slice or struct that holds one, slog's JSON handler writes an error in place of the whole attribute.
type Secret struct {
	// A function, since fmt prints unexported fields by reflection and never calls their Format.
	reveal func() any
}

// Sensitive marks a value, and all that it holds, as a secret. The value may be an [Unknown] or a [Content].
//
// The mark does not survive formatting: fmt.Sprintf("%s@db", secret) is the text "(sensitive)@db". Use [Concat].
func Sensitive(value any) Secret { return Secret{func() any { return value }} }

// Reveal returns the value that was given to [Sensitive].
func (s Secret) Reveal() any {
	if s.reveal == nil {
		return nil
	}
	return s.reveal()
}

// A Concatenation is a string that [Concat] made.
type Concatenation struct {
	parts []any
}

// Concat makes one string for use in values. Each part is a string, an [Unknown] string or a Concatenation, and may be
// inside [Sensitive]. A plan hides only the parts that it must.
//
//	Concat("postgres://shop:", Sensitive(password), "@", Unknown{}, "/shop")
func Concat(parts ...any) Concatenation { return Concatenation{slices.Clone(parts)} }

// MarshalJSON fails, so that a Concatenation inside a struct is never taken for an empty map.
func (Concatenation) MarshalJSON() ([]byte, error) { return nil, errMarkInJSON }

const masked = "(sensitive)"

// Format implements [fmt.Formatter], for every verb.
func (Secret) Format(state fmt.State, _ rune) { io.WriteString(state, masked) }

// LogValue implements [slog.LogValuer].
func (Secret) LogValue() slog.Value { return slog.StringValue(masked) }

// MarshalJSON fails, so that a Secret inside a struct loses neither its value nor its mark.
func (Secret) MarshalJSON() ([]byte, error) { return nil, errMarkInJSON }
