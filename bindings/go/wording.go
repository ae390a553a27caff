package chartplan

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

var cachedSupport = sync.OnceValues(Describe)

// A wording says whose options the messages of a plan advise. The plan's JSON has only the name of each remedy.
type wording struct {
	of      Interface
	isOfSet bool
}

// advise adds to each message the sentence that a report adds.
func (w wording) advise(notices ...[]Notice) error {
	support, err := cachedSupport()
	if err != nil {
		return err
	}
	sentences := support.Advice[w.of]
	if w.isOfSet {
		sentences = support.AdviceInSets[w.of]
	}
	for _, list := range notices {
		for i, notice := range list {
			sentence, ok := sentences[notice.Remedy]
			if !ok {
				continue
			}
			forShell := "'" + strings.ReplaceAll(notice.Subject, "'", `'\''`) + "'"
			sentence = strings.NewReplacer(`"{}"`, strconv.Quote(notice.Subject), "'{}'", forShell).Replace(sentence)
			list[i].Message = strings.TrimSuffix(notice.Message, ".") + ". " + sentence
		}
	}
	return nil
}

// inOwnWords makes the message of an error about a request name the option that gave the field. Field stays as it is.
func (c *call) inOwnWords(err error) error {
	failure, ok := err.(*Error)
	if !ok || c.wording.of != InterfaceGo || failure.File != "" || failure.Line != 0 || failure.Object != "" {
		return err
	}
	for _, part := range c.parts {
		option := optionFor(part, failure.Field)
		if option == "" {
			continue
		}
		// Each release that failed has a line. Only its name or a kube context can come before the field.
		lines := strings.Split(failure.Message, "\n")
		for i, line := range lines {
			lines[i] = strings.Replace(": "+line, ": "+failure.Field+": ", ": "+option+": ", 1)[2:]
		}
		worded := *failure
		worded.Message = strings.Join(lines, "\n")
		return &worded
	}
	return err
}

// optionFor follows a path such as "values[1].name" through a struct, as far as that has it, and gives
// "Values[1].Name". It is empty if the struct has not even the first step.
func optionFor(holder reflect.Type, field string) string {
	for holder.Kind() == reflect.Pointer || holder.Kind() == reflect.Slice {
		holder = holder.Elem()
	}
	if holder.Kind() == reflect.Map {
		return field
	}
	if holder.Kind() != reflect.Struct || field == "" {
		return ""
	}
	step, rest, _ := strings.Cut(field, ".")
	name, _, _ := strings.Cut(step, "[")
	for _, member := range reflect.VisibleFields(holder) {
		tag := member.Tag.Get("request")
		switch {
		case tag == "inline":
			if inner := optionFor(member.Type, field); inner != "" {
				return member.Name + "." + inner
			}
		case tag == name, tag == "" && member.IsExported() && strings.EqualFold(member.Name, name):
			return strings.TrimSuffix(member.Name+step[len(name):]+"."+optionFor(member.Type, rest), ".")
		}
	}
	return ""
}

// noteParts keeps the types of a request's structs, for inOwnWords.
func (c *call) noteParts(parts []any) {
	for _, part := range parts {
		if kind := reflect.TypeOf(part); !slices.Contains(c.parts, kind) {
			c.parts = append(c.parts, kind)
		}
	}
}
