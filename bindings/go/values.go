package chartplan

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
)

// A Document is one source of values, merged as a file after Helm's -f is. Set either Content or Value.
type Document struct {
	// Content is YAML or JSON.
	Content Content `request:"inline"`
	// Value is a map with string keys, or an Unknown for a document that may set anything.
	//
	// A value is nil, a bool, a number, a string, a slice, a map with string keys, an Unknown, a Secret, or a pointer
	// to one of those. Anything else, such as a struct, is what encoding/json makes of it, and cannot hold an Unknown
	// or a Secret. Numbers reach templates as float64, as those of a values file do.
	Value any

	Sensitive bool   `request:"sensitive"` // every value in it is a secret
	Name      string `request:"name"`      // for errors, and for "known after apply"
}

func (d Document) addTo(members object, field string) error {
	if d.Value == nil {
		return nil
	}
	err := addValue(members, d.Value, field)
	delete(members, "type") // An unknown document can only be a map.
	return err
}

// A Setting puts one value at one path. With neither Content nor Value, it removes the chart's default.
type Setting struct {
	Path      string  `request:"path"`   // as a key of --set: a.b[0].c, with a backslash before a dot in a key
	Content   Content `request:"inline"` // becomes a string
	Value     any     // as in a Document, and of any type
	Sensitive bool    `request:"sensitive"`
}

func (s Setting) addTo(members object, field string) error {
	if s.Value == nil && s.Content != (Content{}) {
		return nil
	}
	return addValue(members, s.Value, field)
}

// Unknown stands for a value that is not known yet. The zero Unknown is a string that is not empty.
type Unknown struct {
	Type UnknownType
}

// An UnknownType is what is known of an [Unknown].
type UnknownType string

const (
	UnknownString        UnknownType = "string" // and not empty
	UnknownStringOrEmpty UnknownType = "string-or-empty"
	UnknownBool          UnknownType = "bool"
	UnknownNumber        UnknownType = "number"
	UnknownList          UnknownType = "list"
	UnknownMap           UnknownType = "map"
	UnknownAny           UnknownType = "any"
)

var errMarkInJSON = errors.New("an Unknown or a Secret can be in maps and slices, but has no JSON form")

// MarshalJSON fails, so that an Unknown inside a struct is never taken for a known value.
func (Unknown) MarshalJSON() ([]byte, error) { return nil, errMarkInJSON }

// A Secret is a value that no plan, report or error shows. It prints and logs as "(sensitive)".
type Secret struct {
	// A function, since fmt prints unexported fields by reflection and never calls their Format.
	reveal func() any
}

// Sensitive marks a value, and all that it holds, as a secret. The value may be an [Unknown].
func Sensitive(value any) Secret { return Secret{func() any { return value }} }

// Reveal returns the value that was given to [Sensitive].
func (s Secret) Reveal() any {
	if s.reveal == nil {
		return nil
	}
	return s.reveal()
}

const masked = "(sensitive)"

// Format implements [fmt.Formatter], for every verb.
func (Secret) Format(state fmt.State, _ rune) { io.WriteString(state, masked) }

// LogValue implements [slog.LogValuer].
func (Secret) LogValue() slog.Value { return slog.StringValue(masked) }

// MarshalJSON fails, so that a Secret inside a struct loses neither its value nor its mark.
func (Secret) MarshalJSON() ([]byte, error) { return nil, errMarkInJSON }
