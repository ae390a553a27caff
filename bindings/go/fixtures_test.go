package chartplan_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"chartplan"
)

const (
	shopChart  = "../../examples/charts/shop"
	mixedChart = "../../tests/shared_cases/chart"
	secret     = "correct-horse"
)

type values = map[string]any

var planner = must(chartplan.New(chartplan.Options{}))

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(t *testing.T, source chartplan.ChartSource) *chartplan.Chart {
	chart := must(planner.LoadChart(t.Context(), source))
	t.Cleanup(func() { chart.Close() })
	return chart
}

// configMapRelease is a release of a chart that has one ConfigMap, with this template as its one value.
func configMapRelease(t *testing.T, template string) chartplan.Release {
	files := must(chartplan.FilesOf(fstest.MapFS{
		"Chart.yaml":         {Data: []byte("apiVersion: v2\nname: tiny\nversion: 1.0.0\n")},
		"values.yaml":        {Data: []byte("preset: 1\n")},
		"templates/map.yaml": {Data: []byte("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: tiny}\ndata:\n  k: " + template)},
	}))
	return chartplan.Release{Name: "web", Chart: load(t, chartplan.ChartSource{Files: files})}
}

// configMapValue is what the plan of a configMapRelease shows for the one value.
func configMapValue(plan *chartplan.Plan) any {
	return plan.Changes[0].After.(values)["data"].(values)["k"]
}

func shopRelease(t *testing.T, host any) chartplan.Release {
	return chartplan.Release{
		Name:   "shop",
		Chart:  load(t, chartplan.ChartSource{Path: shopChart}),
		Values: []chartplan.Document{{Value: values{"database": values{"host": host, "password": chartplan.Sensitive(secret)}}}},
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func contains(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q lacks %q", text, part)
	}
}

func hidesSecret(t *testing.T, text string) {
	t.Helper()
	if strings.Contains(text, secret) {
		t.Errorf("%q shows the secret", text)
	}
}

// failure checks that err is an *Error that matches every target.
func failure(t *testing.T, err error, targets ...error) *chartplan.Error {
	t.Helper()
	var typed *chartplan.Error
	if !errors.As(err, &typed) {
		t.Fatalf("got %v, want an *Error", err)
	}
	for _, target := range targets {
		if !errors.Is(err, target) {
			t.Fatalf("got %s (%v), want %v", typed.Code, err, target)
		}
	}
	return typed
}

func errorOf[T any](_ T, err error) error { return err }
