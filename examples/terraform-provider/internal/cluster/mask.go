package cluster

import (
	"errors"
	"strings"
)

// Shorter ones, such as "1" or "true", would strike out much that is no secret.
const shortestSecret = 5

// Quoted by JSON or by Go, once or twice over, a secret keeps the runs between these.
func mayBeEscaped(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`"\<>&`, r) }

// masked strikes copies of secrets out of an error, since Helm quotes objects that the server rejects.
func masked(err error, secrets []string) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	hidden := make([]bool, len(text))
	for _, secret := range secrets {
		for _, piece := range append(strings.FieldsFunc(secret, mayBeEscaped), secret) {
			if len(piece) >= shortestSecret {
				hideCopies(text, piece, hidden)
			}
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

func hideCopies(text, piece string, hidden []bool) {
	for end := 0; ; {
		gap := strings.Index(text[end:], piece)
		if gap < 0 {
			return
		}
		end += gap + len(piece)
		for i := end - len(piece); i < end; i++ {
			hidden[i] = true
		}
	}
}
