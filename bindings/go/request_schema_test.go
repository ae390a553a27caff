package chartplan

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"reflect"
	"slices"
	"testing"
	"time"
)

type schemaRules struct {
	Ref        string `json:"$ref"`
	Type       any
	Items      *schemaRules
	AllOf      []schemaRules
	Properties map[string]schemaRules
	Functions  []string `json:"x-functions"`
}

type requestSchema map[string]schemaRules

// addFields puts "definition.field" and its JSON type into fields, for a definition and all that it holds.
func (s requestSchema) addFields(fields map[string]string, prefix, definition string) {
	for _, group := range s[definition].AllOf {
		s.addFields(fields, prefix, path.Base(group.Ref))
	}
	for name, rules := range s[definition].Properties {
		kind, _ := rules.Type.(string)
		if rules.Ref != "" {
			kind = "object"
		}
		fields[prefix+"."+name] = kind
		if rules.Items != nil {
			rules = *rules.Items
		}
		if rules.Ref != "" {
			s.addFields(fields, prefix+"."+name, path.Base(rules.Ref))
		}
	}
}

// addWritten does the same for what a request was written as, as far as the schema has something to compare with.
func addWritten(fields, inSchema map[string]string, prefix string, written any) {
	switch typed := written.(type) {
	case []any:
		for _, item := range typed {
			addWritten(fields, inSchema, prefix, item)
		}
	case object:
		for name, value := range typed {
			place := prefix + "." + name
			if value == nil {
				continue
			}
			fields[place] = map[reflect.Kind]string{reflect.Bool: "boolean", reflect.Float64: "integer",
				reflect.String: "string", reflect.Slice: "array", reflect.Map: "object"}[reflect.TypeOf(value).Kind()]
			if kind, isKnown := inSchema[place]; isKnown && kind == "" {
				fields[place] = "" // it takes several types
			} else if name != "env" && name != "labels" {
				addWritten(fields, inSchema, place, value)
			}
		}
	}
}

// fill sets every field that a request can have, with that form of content.
func fill(target reflect.Value, content Content) {
	marked := object{"a": Unknown{Type: UnknownBool}, "b": Sensitive("x"), "c": Concat("x")}
	switch typed := target.Addr().Interface().(type) {
	case *Content:
		*typed = content
	case **Plan:
		*typed = &Plan{stored: "{}"}
	case *map[string]string:
		*typed = map[string]string{"A": "b"}
	case *[]Document:
		*typed = []Document{{Value: marked, Name: "named"}, {Value: Sensitive(content)}, {Value: Unknown{}},
			{Value: URL("address"), Timeout: time.Second}}
	case *[]Setting:
		*typed = []Setting{{"a", marked}, {"b", Sensitive(content)}, {"c", Unknown{}}}
	default:
		fillByKind(target, content)
	}
}

func fillByKind(target reflect.Value, content Content) {
	switch target.Kind() {
	case reflect.Bool:
		target.SetBool(true)
	case reflect.Int, reflect.Int64:
		target.SetInt(1)
	case reflect.String:
		target.SetString("text")
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		fill(target.Elem(), content)
	case reflect.Slice:
		target.Set(reflect.MakeSlice(target.Type(), 1, 1))
		fill(target.Index(0), content)
	case reflect.Struct:
		for i := range target.NumField() {
			if target.Type().Field(i).Tag.Get("request") != "" {
				fill(target.Field(i), content)
			}
		}
	default:
		panic(fmt.Sprint("no request has a ", target.Type()))
	}
}

func TestRequestsAreWrittenWithTheFieldsAndTypesOfTheSchema(t *testing.T) {
	var document struct {
		Definitions requestSchema `json:"$defs"`
	}
	text, err := os.ReadFile("../../docs/request.schema.json")
	if err == nil {
		err = json.Unmarshal(text, &document)
	}
	if err != nil {
		t.Fatal(err)
	}
	inSchema := map[string]string{}
	for name, rules := range document.Definitions {
		if len(rules.Functions) > 0 {
			document.Definitions.addFields(inSchema, name, name)
		}
	}

	inGo := map[string]string{}
	for name, request := range map[string]any{
		"context": &Options{}, "chart_source": &ChartSource{}, "cluster": &ClusterSettings{},
		"reader": &TransportSettings{}, "render": &RenderOptions{}, "plan": &Release{}, "format": &FormatOptions{},
		"canonicalize": &CanonicalizeRequest{}, "diff": &DiffRequest{},
		"revisions": &RevisionsRequest{}, "mask": &maskRequest{}, "gate": &gateRequest{},
		"helmfile": &Helmfile{}, "set_plan": &SetOptions{}, "set_render": &SetRenderOptions{},
	} {
		for _, content := range []Content{Text("text"), Text("\xff"), File("path")} {
			filled := reflect.ValueOf(request).Elem()
			fill(filled, content)
			var written any
			encoded, err := encodeRequest(filled.Interface())
			if err == nil {
				err = json.Unmarshal([]byte(encoded), &written)
			}
			if err != nil {
				t.Fatal(name, err)
			}
			addWritten(inGo, inSchema, name, written)
		}
	}
	// A render also takes a Release, of which the library refuses what only a plan can have.
	release := map[string]string{}
	document.Definitions.addFields(release, "", "release")
	for field := range release {
		inGo["render"+field] = inGo["plan"+field]
	}

	shared := map[string]string{}
	document.Definitions.addFields(shared, "", "set_options")
	for field := range shared {
		inGo["set_render"+field] = inGo["set_plan"+field]
	}
	delete(inSchema, "set_plan.cluster_settings.format_version") // the request's own counts

	for _, field := range slices.Sorted(maps.Keys(inSchema)) {
		if kind, isWritten := inGo[field]; !isWritten || kind != inSchema[field] {
			t.Errorf("%s is %q in the schema and %q in Go", field, inSchema[field], kind)
		}
		delete(inGo, field)
	}
	for field := range inGo {
		t.Errorf("the schema has no %s", field)
	}
}
