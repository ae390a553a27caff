package cluster

import (
	"errors"
	"regexp"
	"strings"
)

// Shorter ones, such as "1" or "true", would strike out much that is no secret.
const shortestSecret, shortestSkeleton = 5, 3

// An escape of JSON's or of Go's, or a character that one may stand for.
var escapable = regexp.MustCompile(`\\(?:u.{4}|x..|[abfnrtv])|[^ -~]|["\\<>&]`)

// skeleton gives a text without those, which is the same however often it was quoted, and where each byte was in it.
func skeleton(text string) (bare string, offsets []int) {
	next := 0
	for _, escape := range append(escapable.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		for ; next < escape[0]; next++ {
			offsets = append(offsets, next)
		}
		next = escape[1]
	}
	return escapable.ReplaceAllString(text, ""), offsets
}

// masked strikes copies of secrets out of an error, since Helm quotes objects that the server rejects.
func masked(err error, secrets []string) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	hidden := make([]bool, len(text))
	hide := func(first, last int) {
		for i := first; i <= last; i++ {
			hidden[i] = true
		}
	}
	bareText, offsets := skeleton(text)
	for _, secret := range secrets {
		for _, piece := range append(escapable.Split(secret, -1), secret) {
			if len(piece) >= shortestSecret {
				eachCopy(text, piece, hide)
			}
		}
		if bare, _ := skeleton(secret); len(secret) >= shortestSecret && len(bare) >= shortestSkeleton {
			eachCopy(bareText, bare, func(first, last int) { hide(offsets[first], offsets[last]) })
		}
	}
	var shown strings.Builder
	for i := range len(text) {
		if !hidden[i] {
			shown.WriteByte(text[i])
		} else if i == 0 || !hidden[i-1] {
			shown.WriteString("(sensitive)")
		}
	}
	return errors.New(shown.String())
}

func eachCopy(text, piece string, visit func(first, last int)) {
	for end := 0; ; {
		gap := strings.Index(text[end:], piece)
		if gap < 0 {
			return
		}
		end += gap + len(piece)
		visit(end-len(piece), end-1)
	}
}
