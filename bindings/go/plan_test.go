package chartplan_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"chartplan"
)

func TestAResolvedReleaseConverges(t *testing.T) {
	plan := must(planner.Plan(t.Context(), shopRelease(t, chartplan.Unknown{})))
	equal(t, plan.Release.Operation, chartplan.OperationInstall)
	equal(t, plan.Generated[0].Landings[0].Pointer, "/data/SESSION_KEY")
	equal(t, plan.Changes[1].WaitsFor, map[string][]chartplan.Source{
		"/spec/template/spec/containers/0/env/0/value": {{Kind: chartplan.SourceInput, Name: "database.host"}},
	})
	hidesSecret(t, string(plan.JSON()))

	release := shopRelease(t, "db.internal")
	resolution := must(planner.Resolve(t.Context(), release, must(chartplan.ParsePlan(plan.JSON()))))
	contains(t, resolution.Manifests[1].Text, "postgres://db.internal:5432/shop")
	contains(t, string(resolution.Values), secret)
	equal(t, slices.Contains(resolution.Secrets, secret), true)
	equal(t, json.Valid(resolution.Memory), true)
	frozen := must(planner.LoadArchive(t.Context(), resolution.Archive))
	equal(t, must(planner.Describe(frozen)).Metadata.Name, "shop")

	release.PreviousState = chartplan.Text(resolution.State)
	next := must(planner.Plan(t.Context(), release))
	equal(t, []any{next.Against, next.HasChanges}, []any{chartplan.BasisState, false})

	release.OmitUnchanged = true
	short := must(planner.Plan(t.Context(), release)).Changes[0]
	equal(t, []any{short.Kind, short.Omitted, short.After}, []any{"Secret", true, nil})
}

func TestResolveRefusesWhatThePlanDidNotShow(t *testing.T) {
	plan := must(planner.Plan(t.Context(), shopRelease(t, "one")))
	err := failure(t, errorOf(planner.Resolve(t.Context(), shopRelease(t, "other"), plan)), chartplan.ErrRefused)
	contains(t, err.Object, "Deployment")
	contains(t, err.Field, "env")
	contains(t, must(planner.ResolveWithoutPlan(t.Context(), shopRelease(t, "other"))).Manifests[1].Text, "//other:")
}

func TestResolveNeedsAPlan(t *testing.T) {
	release := configMapRelease(t, "x")
	err := failure(t, errorOf(planner.Resolve(t.Context(), release, nil)), chartplan.ErrInvalidRequest)
	contains(t, err.Message, "ResolveWithoutPlan")
	failure(t, errorOf(planner.Resolve(t.Context(), release, &chartplan.Plan{})), chartplan.ErrInvalidRequest)
}

func TestAPlansHelmVersionCanBeAskedFor(t *testing.T) {
	release := configMapRelease(t, "x")
	for name, want := range map[string]string{"": "4.2.0", "4": "4.2.0", "4.2.0": "4.2.0", "3": "3.19.0", "3.19.0": "3.19.0"} {
		release.HelmVersion = name
		equal(t, must(planner.Plan(t.Context(), release)).HelmVersion, want)
	}
}

func TestAPlanPrintsAsItsReport(t *testing.T) {
	plan := must(planner.Plan(t.Context(), configMapRelease(t, "x")))
	report := must(planner.Format(plan, chartplan.FormatOptions{}))
	equal(t, []string{fmt.Sprint(plan), fmt.Sprint(*plan)}, []string{report, report})
	contains(t, chartplan.Plan{}.String(), "no report")
}

func TestRenderListsWhatItPrints(t *testing.T) {
	release := chartplan.Release{Name: "web", Chart: load(t, chartplan.ChartSource{Path: mixedChart})}
	options := chartplan.RenderOptions{IncludeCRDs: true, ListDocuments: true, ListFiles: true}
	rendering := must(planner.Render(t.Context(), release, options))
	equal(t, rendering.Notes, "hello, web.\n")
	equal(t, rendering.Hooks[0].Source, "mixed/templates/hook.yaml")
	equal(t, len(rendering.Files), 3)
	equal(t, rendering.Files[0].Source, "mixed/crds/widgets.yaml")
	for _, manifest := range slices.Concat(rendering.CRDs, rendering.Manifests, rendering.Hooks) {
		contains(t, rendering.Output, strings.TrimSpace(manifest.Text))
	}
}

func TestErrorsSayWhere(t *testing.T) {
	err := failure(t, errorOf(planner.Plan(t.Context(), configMapRelease(t, `{{ fail "no" }}`))), chartplan.ErrTemplateExecution)
	equal(t, []any{err.File, err.Line}, []any{"tiny/templates/map.yaml", 5})
	equal(t, errors.Is(err, chartplan.ErrTemplateSyntax), false)
}

func TestMissingArgumentsAreErrors(t *testing.T) {
	for _, err := range []error{
		errorOf(planner.Plan(t.Context(), chartplan.Release{Name: "web"})),
		errorOf(planner.LoadArchive(t.Context(), nil)),
		errorOf(planner.Describe(nil)),
		errorOf(planner.Format(nil, chartplan.FormatOptions{})),
		errorOf(planner.Format(&chartplan.Plan{}, chartplan.FormatOptions{})),
		errorOf(planner.Diff(t.Context(), chartplan.DiffRequest{})),
		errorOf(chartplan.New(chartplan.Options{Threads: -1})),
	} {
		failure(t, err, chartplan.ErrInvalidRequest)
	}
	failure(t, errorOf(chartplan.FilesOf(os.DirFS(t.TempDir()+"/absent"))), chartplan.ErrFile, os.ErrNotExist)
}

func TestLimitsApply(t *testing.T) {
	strict := must(chartplan.New(chartplan.Options{Limits: chartplan.Limits{Steps: 1000}}))
	defer strict.Close()
	reached := failure(t, errorOf(strict.Plan(t.Context(), configMapRelease(t, "{{ range until 5000 }}x{{ end }}"))), chartplan.ErrLimit)
	contains(t, reached.Message, "set Options.Limits.Steps.")

	brief := must(chartplan.New(chartplan.Options{Limits: chartplan.Limits{StringBytes: 1000}}))
	defer brief.Close()
	reached = failure(t, errorOf(brief.Plan(t.Context(), configMapRelease(t, `{{ repeat 5000 "x" }}`))), chartplan.ErrLimit)
	contains(t, reached.Message, "set Options.Limits.StringBytes.")
}

func TestThePlanShowsWhatThePostRendererMade(t *testing.T) {
	release := configMapRelease(t, "before")
	release.PostRender = func(_ context.Context, manifests []byte) ([]byte, error) {
		return bytes.ReplaceAll(manifests, []byte("before"), []byte("after")), nil
	}
	equal(t, configMapValue(must(planner.Plan(t.Context(), release))), any("after"))

	cause := errors.New("no patch applies")
	release.PostRender = func(context.Context, []byte) ([]byte, error) { return nil, cause }
	failure(t, errorOf(planner.Plan(t.Context(), release)), chartplan.ErrManifest, cause)
}

func TestPlanManyGoesOnAfterAFailure(t *testing.T) {
	releases := []chartplan.Release{{Name: "\xff"}, configMapRelease(t, "{{ fail `no` }}"), configMapRelease(t, "fine")}
	var subjects []string
	ctx := chartplan.WithProgress(t.Context(), func(progress chartplan.Progress) {
		subjects = append(subjects, progress.Subject)
		equal(t, progress, chartplan.Progress{Stage: "plan", Subject: progress.Subject, Done: uint64(len(subjects)), Total: 3})
	})
	outcomes := must(planner.PlanMany(ctx, releases))
	equal(t, failure(t, outcomes[0].Err, chartplan.ErrInvalidRequest).Field, "name")
	failure(t, outcomes[1].Err, chartplan.ErrTemplateExecution)
	equal(t, outcomes[2], chartplan.Outcome{Plan: must(planner.Plan(t.Context(), releases[2]))})
	equal(t, slices.Sorted(slices.Values(subjects)), []string{"0", "1", "2"})
	equal(t, len(must(planner.PlanMany(ctx, nil))), 0)
}

func TestDiffGivesTypedPathsAndNumbers(t *testing.T) {
	pod := func(user string) chartplan.Content {
		return chartplan.Text("{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: web, securityContext: {runAsUser: " + user + "}}]}}")
	}
	diff := must(planner.Diff(t.Context(), chartplan.DiffRequest{Before: pod("1"), After: pod("1000000000000001")}))
	field := diff.Changes[0].Fields[0]
	equal(t, field.Path[1:4], []chartplan.Step{{Key: "containers"}, {Index: new(int), Key: "name", Label: "web"}, {Key: "securityContext"}})
	path := string(must(json.Marshal(field.Path)))
	equal(t, path, `["spec","containers",{"index":0,"key":"name","label":"web"},"securityContext","runAsUser"]`)
	contains(t, string(diff.JSON()), path)
	equal(t, field.After, any(json.Number("1000000000000001")))
	contains(t, must(planner.Format(diff, chartplan.FormatOptions{Format: chartplan.FormatHTML})), "runAsUser")
}

func TestFormatManyMakesOneReportInTheDetailAskedFor(t *testing.T) {
	file := func(text string) chartplan.Content {
		return chartplan.Text("{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {k: " + text + "}}")
	}
	diff := must(planner.Diff(t.Context(), chartplan.DiffRequest{Before: file("old"), After: file("new")}))
	plans := []chartplan.TitledPlan{{Plan: diff, Title: "staging"}, {Plan: diff}}
	report := must(planner.FormatMany(t.Context(), plans, chartplan.FormatOptions{}))
	contains(t, report, "staging has changes")
	contains(t, report, "data.k: old -> new")
	contains(t, must(planner.FormatMany(t.Context(), plans, chartplan.FormatOptions{Detail: chartplan.DetailSummary})), "This is the summary")
	equal(t, must(planner.FormatMany(t.Context(), nil, chartplan.FormatOptions{})), "0 plans.\n")
	plans[1].Plan = nil
	equal(t, failure(t, errorOf(planner.FormatMany(t.Context(), plans, chartplan.FormatOptions{})), chartplan.ErrInvalidRequest).Field, "plans[1]")
}

func TestCanonicalizeMasksSecretsUnlessAsked(t *testing.T) {
	request := chartplan.CanonicalizeRequest{Manifests: chartplan.Text("{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {k: v}}")}
	object := must(planner.Canonicalize(t.Context(), request)).Objects[0]
	equal(t, object.Identity, chartplan.Identity{APIVersion: "v1", Kind: "Secret", Namespace: "default", Name: "s"})
	equal(t, []any{object.Object["data"], object.Sensitive}, []any{values{"k": nil}, []string{"/data/k"}})
	request.RevealSecrets = true
	contains(t, must(planner.Canonicalize(t.Context(), request)).YAML, "k: dg==")
}

func TestPiecesAreTextOrGaps(t *testing.T) {
	const stored = `["(sensitive) ",{"hidden":"sensitive"},"@",{"hidden":"unknown"}]`
	var pieces []chartplan.Piece
	equal(t, json.Unmarshal([]byte(stored), &pieces), nil)
	equal(t, pieces, []chartplan.Piece{
		{Text: "(sensitive) "}, {Hidden: chartplan.HiddenSensitive}, {Text: "@"}, {Hidden: chartplan.HiddenUnknown},
	})
	equal(t, string(must(json.Marshal(pieces))), stored)
}

func TestAPlanOfFormatOneIsRead(t *testing.T) {
	plan := must(chartplan.ParsePlan(must(os.ReadFile("../../tests/plan/format-1.0/plan.json"))))
	change := plan.Changes[1]
	equal(t, []any{plan.FormatVersion, change.Action, len(change.SideEffects)}, []any{"1.0", chartplan.ActionUpdate, 0})
}

func TestAPlanIsReadAsWindowsSavesIt(t *testing.T) {
	plan := must(planner.Plan(t.Context(), configMapRelease(t, "café")))
	marked := "\ufeff" + string(plan.JSON()) + "\r\n"
	wide := must(binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(marked))))
	equal(t, must(chartplan.ParsePlan([]byte(marked))), plan)
	equal(t, must(chartplan.ParsePlan(wide)), plan)
}

func TestPlansSurviveStorage(t *testing.T) {
	type record struct{ Plan *chartplan.Plan }
	plan := must(planner.Plan(t.Context(), configMapRelease(t, "x")))
	later := must(chartplan.ParsePlan(bytes.Replace(plan.JSON(), []byte(`"format_version":"1.1"`), []byte(`"format_version":"1.7","new":1`), 1)))
	var read record
	equal(t, json.Unmarshal(must(json.Marshal(record{later})), &read), nil)
	equal(t, read.Plan, later)
	contains(t, string(read.Plan.JSON()), `"new":1`)
	equal(t, string(must(json.Marshal(chartplan.Plan{}))), "null")

	var stream bytes.Buffer
	var decoded record
	equal(t, gob.NewEncoder(&stream).Encode(record{later}), nil)
	equal(t, gob.NewDecoder(&stream).Decode(&decoded), nil)
	equal(t, decoded.Plan, later)

	for _, text := range []string{"", "{}", "[]", `{"format_version":"1.0"}`, string(plan.JSON()) + "x"} {
		contains(t, failure(t, errorOf(chartplan.ParsePlan([]byte(text))), chartplan.ErrInvalidRequest).Message, "not a plan")
	}
	contains(t, failure(t, errorOf(chartplan.ParsePlan([]byte(`{"format_version":"2.0","changes":1}`)))).Message, "version 2.0")
}
