package chartplan_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"net/netip"
	"os"
	"path/filepath"
	"testing"

	"chartplan"
)

type port struct{ number int }

func (p *port) MarshalJSON() ([]byte, error) { return json.Marshal(values{"number": p.number}) }

type label struct{ text string }

func (l *label) MarshalText() ([]byte, error) { return []byte(l.text), nil }

// A wrapper leaves its value to encoding/json.
type wrapper struct{ value any }

func (w wrapper) MarshalJSON() ([]byte, error) { return json.Marshal(w.value) }

func TestGoValuesReachTemplates(t *testing.T) {
	text := "pointed"
	release := configMapRelease(t, "{{ toJson .Values.v | quote }}")
	for want, value := range map[string]any{
		`[1,2.5,true,null]`:  []any{uint8(1), float32(2.5), true, (*string)(nil)},
		`{"a":["b"]}`:        map[string][]string{"a": {"b"}},
		`[[],{}]`:            []any{[]int(nil), values(nil)},
		`"pointed"`:          &text,
		`{"number":80}`:      port{80},
		`[{"number":1}]`:     []port{{1}},
		`[["a"],"b"]`:        []any{[]label{{"a"}}, &label{"b"}},
		`["10.0.0.1",12,{}]`: []any{netip.MustParseAddr("10.0.0.1"), json.Number("12"), json.RawMessage("{}")},
		`"a\u0000b"`:         "a\x00b",
		`{"unknown":true}`:   values{"unknown": true},
	} {
		release.Values = []chartplan.Document{{Value: values{"v": value}}}
		equal(t, configMapValue(must(planner.Plan(t.Context(), release))), any(want))
	}
}

func TestSettingsCarryMarksAndRemoveDefaults(t *testing.T) {
	unknown, content := chartplan.Unknown{}, chartplan.Text("pointed")
	release := configMapRelease(t, `"<{{ .Values.preset }}>"`)
	for _, test := range []struct {
		setting            chartplan.Setting
		want               string
		unknown, sensitive int
	}{
		{chartplan.Setting{}, "<>", 0, 0},
		{chartplan.Setting{Value: false}, "<false>", 0, 0},
		{chartplan.Setting{Value: chartplan.Text("a,b=c")}, "<a,b=c>", 0, 0},
		{chartplan.Setting{Value: unknown}, "<(known after apply)>", 1, 0},
		{chartplan.Setting{Value: &unknown}, "<(known after apply)>", 1, 0},
		{chartplan.Setting{Value: chartplan.Sensitive(secret)}, "<(sensitive)>", 0, 1},
		{chartplan.Setting{Value: &content}, "<pointed>", 0, 0},
		{chartplan.Setting{Value: chartplan.Sensitive(chartplan.Text(secret))}, "<(sensitive)>", 0, 1},
		{chartplan.Setting{Value: chartplan.Sensitive(unknown)}, "<(known after apply)>", 1, 1},
	} {
		test.setting.Path = "preset"
		release.SetValues = []chartplan.Setting{test.setting}
		plan := must(planner.Plan(t.Context(), release))
		change := plan.Changes[0]
		equal(t, []any{configMapValue(plan), len(change.Unknown), len(change.Sensitive)}, []any{test.want, test.unknown, test.sensitive})
	}
}

func TestContentIsAValueThatCanBeSensitive(t *testing.T) {
	path := filepath.Join(t.TempDir(), "values.yaml")
	equal(t, os.WriteFile(path, []byte("v: "+secret), 0o600), nil)
	file := chartplan.File(path)
	release := configMapRelease(t, `"<{{ .Values.v }}>"`)
	check := func(shown, installed string) {
		t.Helper()
		equal(t, configMapValue(must(planner.Plan(t.Context(), release))), any("<"+shown+">"))
		contains(t, must(planner.Render(t.Context(), release, chartplan.RenderOptions{})).Output, "<"+installed+">")
	}
	release.Values = []chartplan.Document{{Value: file}}
	check(secret, secret)
	for _, value := range []any{file, values{"v": secret}} {
		release.Values = []chartplan.Document{{Value: chartplan.Sensitive(value)}}
		check("(sensitive)", secret)
	}
	release.Values, release.SetValues = nil, []chartplan.Setting{{Path: "v", Value: chartplan.Sensitive(file)}}
	check("(sensitive)", "v: "+secret)

	release.SetValues[0].Value = chartplan.Content{}
	contains(t, failure(t, errorOf(planner.Plan(t.Context(), release)), chartplan.ErrInvalidRequest).Message, "zero Content")
}

func TestContentNeedNotBeUTF8(t *testing.T) {
	release := configMapRelease(t, "{{ b64enc .Values.v }}")
	release.SetValues = []chartplan.Setting{{Path: "v", Value: chartplan.Bytes([]byte{0xff, 0, 0xfe})}}
	equal(t, configMapValue(must(planner.Plan(t.Context(), release))), any("/wD+"))
}

func TestValuesThatWouldBeAlteredAreRefused(t *testing.T) {
	type blob []byte
	cycle := values{}
	cycle["again"] = cycle
	release := configMapRelease(t, "x")
	for want, value := range map[string]any{
		`string that is not valid UTF-8 at "/a~1b/0"`: []string{"\xff"},
		"key that is not valid UTF-8":                 values{"\xff": 1},
		"not finite":                                  math.NaN(),
		"keys are not strings":                        map[float64]int{1: 1},
		"has a func() with no JSON form":              func() {},
		"holds itself":                                cycle,
		"in a struct { chartplan.Secret }":            struct{ chartplan.Secret }{chartplan.Sensitive(secret)},
		"in a struct { chartplan.Unknown }":           struct{ chartplan.Unknown }{},
		"in a chartplan_test.wrapper":                 wrapper{chartplan.Text(secret)},
		"a struct with no MarshalJSON":                struct{ S chartplan.Secret }{chartplan.Sensitive(secret)},
		"pass a json.RawMessage":                      &struct{ U chartplan.Unknown }{},
		`Content at "/a~1b"`:                          chartplan.Text(secret),
		"can only be the whole Value":                 chartplan.Sensitive(chartplan.Text(secret)),
		"use string(), or Bytes()":                    chartplan.Sensitive([]byte(secret)),
		`[]byte at "/a~1b/0"`:                         []blob{blob(secret)},
		`string that is not valid UTF-8 at "/a~1b"`:   label{"\xff"},
		"whose JSON is not valid UTF-8":               chartplan.Sensitive(json.RawMessage(`{"` + secret + "\":\"\xff\"}")),
		"has a string that is not valid UTF-8":        chartplan.Sensitive(values{secret: secret + "\xff"}),
	} {
		release.Values = []chartplan.Document{{Value: chartplan.Text("")}, {Value: values{"a/b": value}}}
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
	for _, value := range []any{hidden, &hidden, values{"k": hidden}, struct{ private any }{hidden},
		chartplan.Document{Value: chartplan.Sensitive(chartplan.Text(secret))}, chartplan.Setting{Value: hidden}} {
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

func TestLogsShowASecretAsMasked(t *testing.T) {
	hidden := chartplan.Sensitive(secret)
	var text, structured bytes.Buffer
	for _, handler := range []slog.Handler{slog.NewTextHandler(&text, nil), slog.NewJSONHandler(&structured, nil)} {
		slog.New(handler).Info("", "alone", hidden, "inside", values{"k": hidden})
	}
	contains(t, text.String(), "alone=(sensitive) inside=map[k:(sensitive)]")
	contains(t, structured.String(), `"alone":"(sensitive)","inside":"!ERROR:`)
}
