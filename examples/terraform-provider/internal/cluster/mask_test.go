package cluster

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"testing"
)

func TestASecretIsMaskedHoweverOftenItIsQuoted(t *testing.T) {
	for _, secret := range []string{"hunter22", `qzx"wvk&jyq`, "qzx\nwvk\\njyq", "пароль"} {
		encoded, err := json.Marshal(secret)
		if err != nil {
			t.Fatal(err)
		}
		text := string(encoded)
		for range 4 {
			shown := masked(errors.New("Invalid value: "+text), []string{secret, "true"}).Error()
			if bare := strings.NewReplacer(`"`, "", `\`, "").Replace(shown); bare != "Invalid value: (sensitive)" {
				t.Errorf("%s is shown as %s", text, shown)
			}
			text = strconv.Quote(text)
		}
	}
}
