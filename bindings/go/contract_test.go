package chartplan_test

import (
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"chartplan"
)

// addNames collects the names that a tag gives to the fields of a type, at any depth.
func addNames(names map[string]bool, tag string, of reflect.Type) {
	switch of.Kind() {
	case reflect.Slice, reflect.Map, reflect.Pointer:
		addNames(names, tag, of.Elem())
	case reflect.Struct:
		for i := range of.NumField() {
			if field := of.Field(i); field.IsExported() {
				name, _, _ := strings.Cut(field.Tag.Get(tag), ",")
				names[name] = true
				addNames(names, tag, field.Type)
			}
		}
	}
}

func TestPlanHasEveryMemberOfTheSchema(t *testing.T) {
	inGo, inSchema := map[string]bool{}, map[string]bool{"": true, "-": true}
	addNames(inGo, "json", reflect.TypeFor[chartplan.Plan]())
	var walk func(any)
	walk = func(schema any) {
		switch typed := schema.(type) {
		case []any:
			for _, item := range typed {
				walk(item)
			}
		case values:
			properties, _ := typed["properties"].(values)
			for name := range properties {
				inSchema[name] = true
			}
			walk(slices.Collect(maps.Values(typed)))
		}
	}
	var schema any
	equal(t, json.Unmarshal(must(os.ReadFile("../../docs/plan.schema.json")), &schema), nil)
	walk(schema)
	equal(t, slices.Sorted(maps.Keys(inGo)), slices.Sorted(maps.Keys(inSchema)))
}

func TestParsePlanNeedsEveryMemberThatTheSchemaRequires(t *testing.T) {
	var schema struct{ Required []string }
	equal(t, json.Unmarshal(must(os.ReadFile("../../docs/plan.schema.json")), &schema), nil)
	equal(t, slices.Contains(schema.Required, "has_changes"), true)
	var whole values
	equal(t, json.Unmarshal(must(planner.Plan(t.Context(), configMapRelease(t, "x"))).JSON(), &whole), nil)
	equal(t, errorOf(chartplan.ParsePlan(must(json.Marshal(whole)))), nil)
	for _, name := range schema.Required {
		without, withNull := maps.Clone(whole), maps.Clone(whole)
		delete(without, name)
		withNull[name] = nil
		for _, members := range []values{without, withNull} {
			err := failure(t, errorOf(chartplan.ParsePlan(must(json.Marshal(members)))), chartplan.ErrInvalidRequest)
			contains(t, err.Message, "not a plan")
		}
	}
}

// The tables of docs/requests.md are the library's side of the contract.
func TestRequestsHaveTheDocumentedFields(t *testing.T) {
	inGo := map[string]bool{}
	addNames(inGo, "request", reflect.TypeFor[struct {
		chartplan.Options
		chartplan.ChartSource
		chartplan.ClusterSettings
		chartplan.Release
		chartplan.RenderOptions
		chartplan.CanonicalizeRequest
		chartplan.DiffRequest
	}]())
	// These have no field of their own: they are forms of content and marks, or parts of a resolution.
	for _, name := range []string{"text", "base64", "file", "value", "marks", "pointer", "type", "sensitive",
		"state", "memory", "secrets", "hooks", "crds", "notes"} {
		inGo[name] = true
	}

	page, _, _ := strings.Cut(string(must(os.ReadFile("../../docs/requests.md"))), "## Error codes")
	firstCells := regexp.MustCompile(`(?m)^\| [^|]*`).FindAllString(page, -1)
	names := regexp.MustCompile("`(?:limits\\.)?(\\w+)`").FindAllStringSubmatch(strings.Join(firstCells, ""), -1)
	if len(names) == 0 {
		t.Fatal("the page has no fields")
	}
	for _, match := range names {
		if name := match[1]; !inGo[name] && !strings.HasPrefix(name, "chartplan_") {
			t.Errorf("no request has the field %s", name)
		}
	}
}
