package chartplan_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"net/netip"
	"testing"

	"chartplan"
)

func TestGoValuesReachTemplates(t *testing.T) {
	type port struct {
		Number int `json:"number"`
	}
	text := "pointed"
	release := configMapRelease(t, "{{ toJson .Values.v | quote }}")
	for want, value := range map[string]any{
		`[1,2.5,true,null]`:         []any{uint8(1), float32(2.5), true, (*string)(nil)},
		`{"a":["b"]}`:               map[string][]string{"a": {"b"}},
		`[[],{}]`:                   []any{[]int(nil), values(nil)},
		`"pointed"`:                 &text,
		`{"number":80}`:             port{80},
		`["10.0.0.1",12,{},"AAE="]`: []any{netip.MustParseAddr("10.0.0.1"), json.Number("12"), json.RawMessage("{}"), []byte{0, 1}},
		`"a\u0000b"`:                "a\x00b",
		`{"unknown":true}`:          values{"unknown": true},
	} {
		release.Values = []chartplan.Document{{Value: values{"v": value}}}
		equal(t, configMapValue(must(planner.Plan(t.Context(), release))), any(want))
	}
}

func TestSettingsCarryMarksAndRemoveDefaults(t *testing.T) {
	unknown := chartplan.Unknown{}
	release := configMapRelease(t, `"<{{ .Values.preset }}>"`)
	for _, test := range []struct {
		setting            chartplan.Setting
		want               string
		unknown, sensitive int
	}{
		{chartplan.Setting{}, "<>", 0, 0},
		{chartplan.Setting{Value: false}, "<false>", 0, 0},
		{chartplan.Setting{Content: chartplan.Text("a,b=c")}, "<a,b=c>", 0, 0},
		{chartplan.Setting{Value: unknown}, "<(known after apply)>", 1, 0},
		{chartplan.Setting{Value: &unknown}, "<(known after apply)>", 1, 0},
		{chartplan.Setting{Value: chartplan.Sensitive(secret)}, "<(sensitive)>", 0, 1},
		{chartplan.Setting{Value: secret, Sensitive: true}, "<(sensitive)>", 0, 1},
		{chartplan.Setting{Value: chartplan.Sensitive(unknown)}, "<(known after apply)>", 1, 1},
	} {
		test.setting.Path = "preset"
		release.SetValues = []chartplan.Setting{test.setting}
		plan := must(planner.Plan(t.Context(), release))
		change := plan.Changes[0]
		equal(t, []any{configMapValue(plan), len(change.Unknown), len(change.Sensitive)}, []any{test.want, test.unknown, test.sensitive})
	}
}

func TestContentNeedNotBeUTF8(t *testing.T) {
	release := configMapRelease(t, "{{ b64enc .Values.v }}")
	release.SetValues = []chartplan.Setting{{Path: "v", Content: chartplan.Bytes([]byte{0xff, 0, 0xfe})}}
	equal(t, configMapValue(must(planner.Plan(t.Context(), release))), any("/wD+"))
}

func TestValuesThatWouldBeAlteredAreRefused(t *testing.T) {
	cycle := values{}
	cycle["again"] = cycle
	release := configMapRelease(t, "x")
	for want, value := range map[string]any{
		`string that is not valid UTF-8 at "/a~1b/0"`: []string{"\xff"},
		"key that is not valid UTF-8":                 values{"\xff": 1},
		"not finite":                                  math.NaN(),
		"keys are not strings":                        map[int]int{1: 1},
		"has a func() with no JSON form":              func() {},
		"holds itself":                                cycle,
		"in a struct { S chartplan.Secret }":          struct{ S chartplan.Secret }{chartplan.Sensitive(secret)},
		"in a struct { U chartplan.Unknown }":         struct{ U chartplan.Unknown }{},
		"has a string that is not valid UTF-8":        chartplan.Sensitive(values{secret: secret + "\xff"}),
	} {
		release.Values = []chartplan.Document{{Content: chartplan.Text("")}, {Value: values{"a/b": value}}}
		err := failure(t, errorOf(planner.Plan(t.Context(), release)), chartplan.ErrInvalidRequest)
		equal(t, err.Field, "values[1].value")
		contains(t, err.Message, want)
		hidesSecret(t, err.Message)
	}
}

func TestRequestsThatAreNotUTF8AreRefused(t *testing.T) {
	release := chartplan.Release{Name: "web", Set: []string{"a=1", "b=\xff"}}
	equal(t, failure(t, errorOf(planner.Plan(t.Context(), release)), chartplan.ErrInvalidRequest).Field, "set[1]")
	settings := chartplan.ClusterSettings{TLS: chartplan.TLS{ClientKey: "\xff"}}
	equal(t, failure(t, errorOf(planner.OpenCluster(settings)), chartplan.ErrInvalidRequest).Field, "client_key")
}

func TestSecretsAreNeverPrinted(t *testing.T) {
	hidden := chartplan.Sensitive(secret)
	var out bytes.Buffer
	for _, value := range []any{hidden, &hidden, values{"k": hidden}, struct{ private any }{hidden}} {
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%d"} {
			fmt.Fprintf(&out, verb, value)
		}
		slog.New(slog.NewJSONHandler(&out, nil)).Info("", "value", value)
		slog.New(slog.NewTextHandler(&out, nil)).Info("", "value", value)
	}
	hidesSecret(t, out.String())
	equal(t, fmt.Sprint(hidden), "(sensitive)")
	equal(t, hidden.Reveal(), any(secret))
}
