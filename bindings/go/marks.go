package chartplan

import (
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Deeper than any real values, and shallow enough to stop a cycle long before the stack ends.
const maxValueDepth = 5000

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

type mark struct {
	Pointer   string      `json:"pointer"`
	Unknown   bool        `json:"unknown,omitempty"`
	Type      UnknownType `json:"type,omitempty"`
	Sensitive bool        `json:"sensitive,omitempty"`
	Concat    bool        `json:"concat,omitempty"`
}

// addValue writes a value as the library takes it: content, or plain JSON with its marks beside it.
func addValue(members object, value any, field string) error {
	var m marker
	plain, err := m.plain(value, field+".value")
	if err != nil {
		return err
	}
	// Content takes no marks, so those of the whole go on the document or setting itself.
	var inner []mark
	for _, found := range m.marks {
		switch {
		case found.Pointer != "" || found.Concat:
			inner = append(inner, found)
		case found.Unknown:
			members["unknown"], members["type"] = true, cmp.Or(found.Type, UnknownString)
		default:
			members["sensitive"] = true
		}
	}
	if content, ok := plain.(Content); ok {
		return content.addTo(members, field)
	}
	members["value"], members["marks"] = plain, inner
	return nil
}

// A marker takes each Unknown and Secret out of a value, and notes where it stood.
type marker struct {
	marks  []mark
	steps  []string
	depth  int
	hidden bool // inside a Secret, whose keys an error must not show
}

func (m *marker) pointer() string {
	var pointer strings.Builder
	for _, step := range m.steps {
		pointer.WriteByte('/')
		pointerEscaper.WriteString(&pointer, step)
	}
	return pointer.String()
}

func (m *marker) refuse(field, complaint string, advice ...string) error {
	if len(m.steps) > 0 && !m.hidden {
		complaint += " at " + strconv.Quote(m.pointer())
	}
	return invalid(field, strings.Join(append([]string{complaint}, advice...), "; "))
}

func (m *marker) plain(value any, field string) (any, error) {
	if m.depth++; m.depth > maxValueDepth {
		return nil, invalid(field, "holds itself, or is nested too deeply")
	}
	defer func() { m.depth-- }()

	reflected := reflect.ValueOf(value)
	if value == nil || reflected.Kind() == reflect.Pointer && reflected.IsNil() {
		return nil, nil
	}
	switch typed := value.(type) {
	case Unknown:
		m.marks = append(m.marks, mark{Pointer: m.pointer(), Unknown: true, Type: typed.Type})
		return nil, nil
	case Secret:
		m.marks = append(m.marks, mark{Pointer: m.pointer(), Sensitive: true})
		defer func(hidden bool) { m.hidden = hidden }(m.hidden)
		m.hidden = true
		return m.plain(typed.Reveal(), field)
	case Concatenation:
		m.marks = append(m.marks, mark{Pointer: m.pointer(), Concat: true})
		return m.plainList(reflect.ValueOf(typed.parts), field)
	case Content:
		if len(m.steps) > 0 {
			return nil, m.refuse(field, "has a Content", "that can only be the whole Value of a Document or a Setting")
		}
		if typed == (Content{}) {
			return nil, m.refuse(field, "is the zero Content", "make one with Text, Bytes or File")
		}
		return typed, nil
	case *Unknown, *Secret, *Concatenation, *Content:
		return m.plainByKind(reflected, field)
	case json.Number:
		return m.marshalled(value, field)
	}
	switch marshaler := withPointerMethods(reflected).(type) {
	case json.Marshaler:
		return m.marshalled(marshaler, field)
	case encoding.TextMarshaler:
		// Not through encoding/json, which would replace bytes that are not UTF-8.
		text, err := marshaler.MarshalText()
		if err != nil {
			return nil, m.refuse(field, "has a "+reflected.Type().String()+" with no text form")
		}
		return m.plain(string(text), field)
	}
	return m.plainByKind(reflected, field)
}

// withPointerMethods returns a pointer to a copy, unless the value is a pointer already.
func withPointerMethods(value reflect.Value) any {
	if value.Kind() == reflect.Pointer {
		return value.Interface()
	}
	pointer := reflect.New(value.Type())
	pointer.Elem().Set(value)
	return pointer.Interface()
}

func (m *marker) plainByKind(value reflect.Value, field string) (any, error) {
	switch value.Kind() {
	case reflect.Pointer:
		return m.plain(value.Elem().Interface(), field)
	case reflect.Map:
		return m.plainMap(value, field)
	case reflect.Slice, reflect.Array:
		if value.Kind() == reflect.Slice && value.Type().Elem() == reflect.TypeFor[byte]() {
			return nil, m.refuse(field, "has a []byte", "use string(), or Bytes() as the whole Value")
		}
		return m.plainList(value, field)
	case reflect.Struct:
		return nil, m.refuse(field, "has a "+value.Type().String()+", a struct with no MarshalJSON or MarshalText method",
			"pass a map, or marshal it and pass a json.RawMessage")
	case reflect.String:
		if !utf8.ValidString(value.String()) {
			return nil, m.refuse(field, "has a string that is not valid UTF-8")
		}
		return value.String(), nil
	case reflect.Float32, reflect.Float64:
		if math.IsNaN(value.Float()) || math.IsInf(value.Float(), 0) {
			return nil, m.refuse(field, "has a number that is not finite")
		}
	}
	return m.marshalled(value.Interface(), field)
}

// keyText reads a key as Helm reads one in a file.
func keyText(key reflect.Value) (text string, isKey bool) {
	if key.Kind() == reflect.Interface {
		key = key.Elem()
	}
	switch {
	case key.Kind() == reflect.String:
		return key.String(), true
	case key.Kind() == reflect.Bool:
		return strconv.FormatBool(key.Bool()), true
	case key.CanInt():
		return strconv.FormatInt(key.Int(), 10), true
	case key.CanUint():
		return strconv.FormatUint(key.Uint(), 10), true
	}
	return "", false
}

func (m *marker) plainMap(value reflect.Value, field string) (any, error) {
	entries := make(map[string]reflect.Value, value.Len())
	for key, entry := range value.Seq2() {
		text, isKey := keyText(key)
		switch {
		case !isKey:
			return nil, m.refuse(field, "has a map whose keys are not strings, integers or bools")
		case !utf8.ValidString(text):
			return nil, m.refuse(field, "has a key that is not valid UTF-8")
		case entries[text].IsValid():
			return nil, m.refuse(field, "has a key twice, in two types")
		}
		entries[text] = entry
	}
	members := make(object, len(entries))
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		var err error
		if members[key], err = m.plainBelow(key, entries[key], field); err != nil {
			return nil, err
		}
	}
	return members, nil
}

func (m *marker) plainList(value reflect.Value, field string) (any, error) {
	items := make([]any, value.Len())
	for i := range items {
		var err error
		if items[i], err = m.plainBelow(strconv.Itoa(i), value.Index(i), field); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func (m *marker) plainBelow(step string, value reflect.Value, field string) (any, error) {
	m.steps = append(m.steps, step)
	defer func() { m.steps = m.steps[:len(m.steps)-1] }()
	return m.plain(value.Interface(), field)
}

// marshalled names only the type in an error, since those of encoding/json may quote the value.
func (m *marker) marshalled(value any, field string) (any, error) {
	text, err := json.Marshal(value)
	name := strings.TrimPrefix(reflect.TypeOf(value).String(), "*")
	switch {
	case errors.Is(err, errMarkInJSON):
		return nil, m.refuse(field, "has an Unknown, a Secret or a Content outside maps and slices, in a "+name)
	case err != nil:
		return nil, m.refuse(field, "has a "+name+" with no JSON form")
	case !utf8.Valid(text):
		return nil, m.refuse(field, "has a "+name+" whose JSON is not valid UTF-8")
	}
	return json.RawMessage(text), nil
}
