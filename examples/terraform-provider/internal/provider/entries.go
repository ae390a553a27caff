package provider

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"helm.sh/helm/v4/pkg/strvals"

	"chartplan"
)

// The arguments that hold entries. For one name, a later argument wins, as in helm_release.
var setArguments = []string{"set", "set_list", "set_sensitive", "set_wo"}

// An entry is one name and value of those arguments.
type entry struct {
	argument string
	object
}

func hasKnownNames(arguments object, argument string) bool {
	for _, item := range arguments.items(argument) {
		if !item.IsKnown() || objectOf(item).unknownAmong("name", "type") != nil {
			return false
		}
	}
	return arguments[argument].IsKnown()
}

func checkEntries(arguments object, argument string) error {
	seen := map[string]bool{}
	for _, fields := range arguments.children(argument) {
		if !slices.Contains([]string{"", "auto", "string", "literal"}, fields.text("type")) {
			return fmt.Errorf(`The type of an entry of %s must be "auto", "string" or "literal".`, argument)
		}
		if name := fields.text("name"); fields["name"].IsKnown() {
			if seen[name] {
				return fmt.Errorf("%s has two entries for %s. Their order means nothing, so keep one.", argument, name)
			}
			seen[name] = true
		}
	}
	return nil
}

// changedEntries takes its values from a plan's, which shows only those that it knows to be no secret. Nothing tells a
// provider which of the arguments' own Terraform takes for sensitive.
func changedEntries(arguments, prior object, values []chartplan.ValueChange) map[string]string {
	if !hasKnownNames(arguments, "set") {
		return nil
	}
	old, edits := map[string]object{}, map[string]string{}
	for _, fields := range prior.children("set") {
		old[fields.text("name")], edits[fields.text("name")] = fields, "removed"
	}
	for _, fields := range arguments.children("set") {
		name := fields.text("name")
		if before, wasThere := old[name]; !fields["value"].IsKnown() {
			edits[name] = unknownText
		} else if !wasThere {
			edits[name] = "added"
		} else if maps.EqualFunc(before, fields, tftypes.Value.Equal) {
			delete(edits, name)
		} else {
			edits[name] = "changed"
		}
	}
	for name := range edits {
		path := pathOf(name)
		for _, value := range values {
			if depth := len(value.Path); depth <= len(path) && slices.Equal(value.Path, path[:depth]) {
				edits[name] = editText(value.Edit, value.Sides, path[depth:]...)
			}
		}
	}
	return edits
}

// pathOf reads an entry's name as Helm does.
func pathOf(name string) (path []chartplan.Step) {
	parsed, _ := strvals.ParseString(name + "=here")
	for rest := any(parsed); ; {
		if members, _ := rest.(map[string]any); len(members) == 1 {
			for key, member := range members {
				path, rest = append(path, chartplan.Step{Key: key}), member
			}
		} else if items, _ := rest.([]any); len(items) > 0 {
			path, rest = append(path, chartplan.Step{Index: new(len(items) - 1)}), items[len(items)-1]
		} else {
			return path
		}
	}
}

// entriesOf sorts by name, which puts a path before those below it.
func entriesOf(arguments object) []entry {
	byName := map[string]entry{}
	for _, argument := range setArguments {
		for _, fields := range arguments.children(argument) {
			byName[fields.text("name")] = entry{argument, fields}
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b entry) int { return cmp.Compare(a.text("name"), b.text("name")) })
}

func (e entry) addTo(request *chartplan.Release, maskAll bool) error {
	name, isList := e.text("name"), e.argument == "set_list"
	isSecret := maskAll || e.argument == "set_sensitive" || e.argument == "set_wo"
	if isSecret {
		request.SensitivePaths = append(request.SensitivePaths, name)
	}
	if !e.object["value"].IsFullyKnown() {
		unknown := chartplan.Unknown{Type: chartplan.UnknownString}
		if isList {
			unknown.Type = chartplan.UnknownList
		}
		request.SetValues = append(request.SetValues, chartplan.Setting{Path: name, Value: unknown})
		return nil
	}

	var value string
	if isList {
		value = "{" + strings.Join(e.texts("value"), ",") + "}"
	} else {
		value = e.text("value")
	}
	if e.text("type") != "literal" && spills(value) {
		return fmt.Errorf(`%s: Helm's --set syntax does not read the value of %s as one value. `+
			`Put a backslash before each comma, or use type = "literal"`, e.argument, name)
	}
	switch e.text("type") {
	case "literal":
		request.SetLiteral = append(request.SetLiteral, name+"="+value)
	case "string":
		request.SetString = append(request.SetString, name+"="+value)
	default:
		request.Set = append(request.Set, name+"="+value)
	}
	return nil
}

// spills says whether a part of the value would become a key, where no mask covers it and an error would quote it.
func spills(value string) bool {
	parsed, err := strvals.ParseString("value=" + value)
	return err != nil || len(parsed) > 1
}
