package provider

// The attribute `changes`: a plan in few enough lines for Terraform to print, and in a shape for policies to read.
// It is made of a plan alone, so it is masked as that is.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"chartplan"
)

const (
	mostFields   = 25  // of one object
	longestValue = 100 // in characters

	noneText    = "(none)"
	maskedText  = "(sensitive)"
	unknownText = "(known after apply)"
)

func changesSchema() map[string]schema.Attribute {
	texts := schema.MapAttribute{Computed: true, ElementType: types.StringType}
	change := map[string]schema.Attribute{"action": schema.StringAttribute{Computed: true}, "fields": texts, "drift": texts}
	return map[string]schema.Attribute{
		"objects":    schema.MapNestedAttribute{Computed: true, NestedObject: schema.NestedAttributeObject{Attributes: change}},
		"relabelled": texts,
		"risks":      texts,
	}
}

const unknownChangesRemark = " So the attribute `changes` is known only after the apply."

// dependenceOnCluster says how another resource could change a plan that was made with ClusterMayChange, if it could.
func dependenceOnCluster(plan *chartplan.Plan) string {
	for _, warning := range plan.Warnings {
		if warning.Code == "depends_on_cluster" {
			return warning.Message
		}
	}
	return ""
}

func changesOf(plan *chartplan.Plan, of tftypes.Type) object {
	changes := filled(of, nil)
	objectType := changes["objects"].Type().(tftypes.Map).ElementType
	objects, relabelled := map[string]tftypes.Value{}, map[string]string{}
	for _, change := range plan.Changes {
		action, drift := actionOf(change), overwrittenDrift(change)
		if action == "" {
			continue
		}
		if action == "update" && len(drift) == 0 && !slices.ContainsFunc(change.Fields, isMoreThanAVersion) {
			for _, field := range change.Fields {
				edit := field.Path[2].Key + ": " + editText(field.Edit, field.Sides)
				relabelled[edit] = strings.TrimPrefix(relabelled[edit]+", "+nameOf(change), ", ")
			}
			continue
		}
		entry := filled(objectType, nil)
		entry.set("action", action)
		entry.setTexts("drift", drift)
		if change.Before != nil {
			entry.setTexts("fields", fieldsOf(change))
		}
		objects[unusedKey(objects, nameOf(change))] = entry.value(objectType)
	}
	changes.set("objects", objects)
	changes.setTexts("relabelled", relabelled)
	changes.set("risks", textValues(risksOf(plan)))
	return changes
}

// Most charts label every object with these, so that a new image or chart would take six lines for each.
var versionLabels = []string{"/metadata/labels/app.kubernetes.io~1version", "/metadata/labels/helm.sh~1chart", "/metadata/labels/chart"}

func isMoreThanAVersion(field chartplan.FieldChange) bool {
	return !slices.Contains(versionLabels, field.Pointer)
}

func risksOf(plan *chartplan.Plan) map[string]string {
	risks := map[string]string{}
	for _, risk := range plan.Risks {
		risks[risk.Code] = strings.TrimPrefix(risks[risk.Code]+"\n"+risk.Message, "\n")
	}
	return risks
}

// actionOf goes by the manifests and by drift. What else is in the cluster may differ by the time of the apply.
func actionOf(change chartplan.Change) string {
	switch {
	case change.Ignored:
		return ""
	case change.LeftBehind:
		return "leave"
	case change.Conditional && change.Before == nil:
		return "may create"
	case change.Before == nil || isMissing(change):
		return "create"
	case change.Action == chartplan.ActionDelete || change.Action == chartplan.ActionReplace:
		return string(change.Action)
	case len(change.Fields) > 0 || len(overwrittenDrift(change)) > 0:
		return "update"
	}
	return ""
}

func changesTheManifest(change chartplan.Change) bool {
	return !change.Ignored && (change.Before == nil || change.After == nil || len(change.Fields) > 0)
}

// isMissing says whether someone deleted an object that the release keeps. A Job may delete itself at any time.
func isMissing(change chartplan.Change) bool {
	before, _ := change.Before.(map[string]any)
	spec, _ := before["spec"].(map[string]any)
	_, expires := spec["ttlSecondsAfterFinished"]
	return change.Live == chartplan.LiveAbsent && before != nil && change.After != nil && !expires
}

func nameOf(change chartplan.Change) string {
	hidden := maskedText
	if slices.Contains(change.Unknown, "/metadata/name") {
		hidden = unknownText
	}
	name := strings.TrimPrefix(change.Namespace+"/"+cmp.Or(change.Name, hidden), "/")
	return cmp.Or(change.Kind, hidden) + " " + name
}

func unusedKey[T any](taken map[string]T, key string) string {
	unused := key
	for number := 2; ; number++ {
		if _, isTaken := taken[unused]; !isTaken {
			return unused
		}
		unused = key + " #" + strconv.Itoa(number)
	}
}

func fieldsOf(change chartplan.Change) map[string]string {
	fields := map[string]string{}
	// Images come first, so that no other change pushes one out.
	isImage := func(field chartplan.FieldChange) bool { return strings.HasSuffix(field.Pointer, "/image") }
	isOther := func(field chartplan.FieldChange) bool { return !isImage(field) }
	ordered := slices.Concat(slices.DeleteFunc(slices.Clone(change.Fields), isOther), slices.DeleteFunc(slices.Clone(change.Fields), isImage))
	for _, field := range ordered[:min(len(ordered), mostFields)] {
		fields[unusedKey(fields, pathText(field.Path))] = editText(field.Edit, field.Sides)
	}
	if len(ordered) > mostFields {
		fields["..."] = fmt.Sprintf("and %d more", len(ordered)-mostFields)
	}
	return fields
}

func overwrittenDrift(change chartplan.Change) map[string]string {
	fields := map[string]string{}
	if isMissing(change) {
		fields["."] = "deleted"
	}
	for _, drift := range change.Drift {
		if drift.Reverted {
			fields[unusedKey(fields, pathText(drift.Path))] = editText(drift.Edit, drift.Sides)
		}
	}
	return fields
}

var plainKey = regexp.MustCompile(`^[\w-]+$`)

func pathText(path []chartplan.Step) string {
	var text strings.Builder
	for _, step := range path {
		switch {
		case step.Index != nil && step.Key != "":
			fmt.Fprintf(&text, "[%s=%s]", step.Key, step.Label)
		case step.Index != nil:
			fmt.Fprintf(&text, "[%d]", *step.Index)
		case plainKey.MatchString(step.Key):
			text.WriteString("." + step.Key)
		default:
			text.WriteString("['" + step.Key + "']")
		}
	}
	return cmp.Or(strings.TrimPrefix(text.String(), "."), ".")
}

// editText tells of the part of the two sides that is `inside` them.
func editText(edit chartplan.Edit, sides chartplan.Sides, inside ...chartplan.Step) string {
	before := []rune(partText(sides.Before, chartplan.Marks{Sensitive: sides.BeforeSensitive}, inside))
	after := []rune(partText(sides.After, sides.Marks, inside))
	switch edit {
	case chartplan.EditAdd:
		return noneText + " -> " + excerpt(after, 0)
	case chartplan.EditRemove:
		return excerpt(before, 0) + " -> " + noneText
	}
	same := 0
	for same < min(len(before), len(after)) && before[same] == after[same] {
		same++
	}
	if max(len(before), len(after)) <= longestValue {
		same = 0
	}
	start := max(0, same-longestValue/4)
	return excerpt(before, start) + " -> " + excerpt(after, start)
}

func excerpt(text []rune, start int) string {
	end := min(len(text), start+longestValue)
	shown := strings.ReplaceAll(string(text[start:end]), "\n", `\n`)
	if start > 0 {
		shown = "..." + shown
	}
	if end < len(text) {
		shown += "..."
	}
	return shown
}

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

// partText stops at what is neither a map nor a list, such as one that is hidden.
func partText(value any, marks chartplan.Marks, path []chartplan.Step) string {
	pointer := ""
	for _, step := range path {
		isThere := true
		if members, isMap := value.(map[string]any); isMap {
			value, isThere = members[step.Key]
			pointer += "/" + pointerEscaper.Replace(step.Key)
		} else if items, isList := value.([]any); isList {
			if isThere = step.Index != nil && *step.Index < len(items); isThere {
				value, pointer = items[*step.Index], pointer+"/"+strconv.Itoa(*step.Index)
			}
		}
		if !isThere {
			return noneText
		}
	}
	return valueText(value, marks, pointer)
}

// A plan has null for what is hidden as a whole, and a string that is hidden in part as it is to be shown.
func valueText(value any, marks chartplan.Marks, pointer string) string {
	var parts []string
	switch typed := value.(type) {
	case nil:
		if slices.Contains(marks.Unknown, pointer) {
			return unknownText
		} else if slices.Contains(marks.Sensitive, pointer) {
			return maskedText
		}
	case string:
		return cmp.Or(typed, `""`)
	case []any:
		for i, item := range typed {
			parts = append(parts, valueText(item, marks, pointer+"/"+strconv.Itoa(i)))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for key, member := range typed {
			parts = append(parts, key+": "+valueText(member, marks, pointer+"/"+pointerEscaper.Replace(key)))
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, ", ") + "}"
	}
	text, _ := json.Marshal(value)
	return string(text)
}
