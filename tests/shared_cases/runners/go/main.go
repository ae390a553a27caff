// Usage: runner CHART REQUEST [PORT reads|dry-runs]. It says the request in the binding's types, and prints the plan.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"strconv"
	"strings"

	"chartplan"
)

type mark struct {
	Pointer            string
	Unknown, Sensitive bool
	Type               chartplan.UnknownType
}

// An input is a document or a setting.
type input struct {
	mark
	Name, Path string
	Text, File *string
	Value      any
	Marks      []mark
}

type request struct {
	Name, Namespace   string
	Values            []input
	Set               []string
	SetString         []string `json:"set_string"`
	SetJSON           []string `json:"set_json"`
	SetValues         []input  `json:"set_values"`
	SensitivePaths    []string `json:"sensitive_paths"`
	SensitiveKeys     []string `json:"sensitive_keys"`
	GuessSecrets      bool     `json:"guess_secrets"`
	HelmVersion       string   `json:"helm_version"`
	KubeVersion       string   `json:"kube_version"`
	APIVersions       []string `json:"api_versions"`
	NoHooks           bool     `json:"no_hooks"`
	PreviousManifests input    `json:"previous_manifests"`
	Ignore            []chartplan.IgnoreRule
	IgnoreHooks       chartplan.IgnoreHooks `json:"ignore_hooks"`
	Redraw            bool
	ServerCheck       chartplan.ServerCheck `json:"server_check"`
}

func (in input) content() chartplan.Content {
	switch {
	case in.Text != nil:
		return chartplan.Text(*in.Text)
	case in.File != nil:
		return chartplan.File(*in.File)
	}
	return chartplan.Content{}
}

func (in input) value() any {
	value := in.Value
	if content := in.content(); content != (chartplan.Content{}) {
		value = content
	}
	for _, m := range in.Marks {
		value = m.putOn(value, strings.Split(m.Pointer, "/")[1:])
	}
	return in.putOn(value, nil)
}

func (m mark) putOn(value any, steps []string) any {
	if len(steps) == 0 {
		if m.Unknown {
			value = chartplan.Unknown{Type: m.Type}
		}
		if m.Sensitive {
			value = chartplan.Sensitive(value)
		}
		return value
	}
	if list, ok := value.([]any); ok {
		index := must(strconv.Atoi(steps[0]))
		list[index] = m.putOn(list[index], steps[1:])
		return list
	}
	members, key := value.(map[string]any), strings.NewReplacer("~1", "/", "~0", "~").Replace(steps[0])
	members[key] = m.putOn(members[key], steps[1:])
	return members
}

func (r request) release(chart *chartplan.Chart) chartplan.Release {
	release := chartplan.Release{
		Name: r.Name, Namespace: r.Namespace, Chart: chart,
		Set: r.Set, SetString: r.SetString, SetJSON: r.SetJSON,
		SensitivePaths: r.SensitivePaths, SensitiveKeys: r.SensitiveKeys, GuessSecrets: r.GuessSecrets,
		HelmVersion: r.HelmVersion, KubeVersion: r.KubeVersion, APIVersions: r.APIVersions, NoHooks: r.NoHooks,
		PreviousManifests: r.PreviousManifests.content(), Ignore: r.Ignore, ServerCheck: r.ServerCheck,
		IgnoreHooks: r.IgnoreHooks, Redraw: r.Redraw,
	}
	for _, in := range r.Values {
		release.Values = append(release.Values, chartplan.Document{Name: in.Name, Value: in.value()})
	}
	for _, in := range r.SetValues {
		release.SetValues = append(release.SetValues, chartplan.Setting{Path: in.Path, Value: in.value()})
	}
	return release
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	var r request
	decoder := json.NewDecoder(strings.NewReader(os.Args[2]))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r); err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	planner := must(chartplan.New(chartplan.Options{}))
	chart := must(planner.LoadChart(ctx, chartplan.ChartSource{Path: os.Args[1]}))
	release := r.release(chart)
	if reader := os.Args[3:]; len(reader) == 2 {
		release.Cluster = must(planner.OpenTransport(chartplan.TransportSettings{
			Server: "http://127.0.0.1:" + reader[0], Transport: &http.Transport{}, DryRuns: reader[1] == "dry-runs",
		}))
	}
	fmt.Printf("%s\n", must(planner.Plan(ctx, release)).JSON())
}
