package chartplan

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"strings"
	"time"
	"unicode/utf8"
)

type object = map[string]any

// A requestPart is a struct whose tags do not say all of how it is written.
type requestPart interface {
	addTo(members object, field string) error
}

// encodeRequest writes the tagged fields of structs as one JSON object. It does not leave that to encoding/json, which
// would replace bytes that are not UTF-8, and could not say which field an error is in.
func encodeRequest(parts ...any) (string, error) {
	request := object{"format_version": formatVersion}
	for _, part := range parts {
		members, err := encodeStruct(reflect.ValueOf(part), "")
		if err != nil {
			return "", err
		}
		maps.Copy(request, members)
	}
	text, err := json.Marshal(request)
	if err != nil {
		return "", invalid("request", err.Error())
	}
	return string(text), nil
}

// encodeStruct leaves out zero fields. A field that is tagged "inline" adds its own members.
func encodeStruct(value reflect.Value, field string) (object, error) {
	members := object{}
	for i := range value.NumField() {
		name := value.Type().Field(i).Tag.Get("request")
		if name == "" || value.Field(i).IsZero() {
			continue
		}
		place := field
		if name != "inline" {
			place = strings.TrimPrefix(field+"."+name, ".")
		}
		member, err := encodeField(value.Field(i), place)
		if err != nil {
			return nil, err
		}
		if name == "inline" {
			maps.Copy(members, member.(object))
		} else {
			members[name] = member
		}
	}
	if part, ok := value.Interface().(requestPart); ok {
		return members, part.addTo(members, field)
	}
	return members, nil
}

func encodeField(value reflect.Value, field string) (any, error) {
	switch typed := value.Interface().(type) {
	case time.Duration:
		if strings.HasSuffix(field, "_seconds") {
			return math.Ceil(typed.Seconds()), nil
		}
		return typed.String(), nil
	case *Plan:
		return typed.stored, nil
	case map[string]string:
		return new(marker).plain(typed, field)
	case string:
		if !utf8.ValidString(typed) {
			return nil, invalid(field, "is not valid UTF-8")
		}
	}
	switch value.Kind() {
	case reflect.Pointer:
		return encodeField(value.Elem(), field)
	case reflect.Struct:
		return encodeStruct(value, field)
	case reflect.Slice:
		items := make([]any, value.Len())
		for i := range items {
			var err error
			if items[i], err = encodeField(value.Index(i), fmt.Sprintf("%s[%d]", field, i)); err != nil {
				return nil, err
			}
		}
		return items, nil
	}
	return value.Interface(), nil
}

// Content is bytes, or a file that has them. The zero Content is absent, which differs from Text("").
type Content struct {
	form string
	data string
}

// Text is content in memory. It need not be UTF-8.
func Text(text string) Content {
	if utf8.ValidString(text) {
		return Content{"text", text}
	}
	return Content{"base64", base64.StdEncoding.EncodeToString([]byte(text))}
}

// Bytes is [Text] for a copy of data.
func Bytes(data []byte) Content { return Text(string(data)) }

// File is the content that a file has at the time of the call.
func File(path string) Content { return Content{"file", path} }

// URL is what an HTTP or HTTPS address gives at the time of the call. Only a [Document] can be one.
func URL(address string) Content { return Content{"url", address} }

// MarshalJSON fails, so that a Content inside a struct is never taken for an empty map.
func (Content) MarshalJSON() ([]byte, error) { return nil, errMarkInJSON }

func (c Content) addTo(members object, field string) (err error) {
	members[c.form], err = encodeField(reflect.ValueOf(c.data), field)
	return err
}
