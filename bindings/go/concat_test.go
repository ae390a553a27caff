package chartplan_test

import (
	"errors"
	"testing"

	"chartplan"
)

func shownFor(t *testing.T, template string, value any) (any, error) {
	release := configMapRelease(t, template)
	release.SetValues = []chartplan.Setting{{Path: "it", Value: value}}
	plan, err := planner.Plan(t.Context(), release)
	if err != nil {
		return nil, err
	}
	return configMapValue(plan), nil
}

func TestConcatHidesOnlyItsMarkedParts(t *testing.T) {
	const template = "{{ .Values.it | quote }}"
	login := chartplan.Concat("shop:", chartplan.Sensitive(secret))
	equal(t, must(shownFor(t, template, chartplan.Concat("db://", login, "@", chartplan.Unknown{}))),
		any("db://shop:(sensitive)@(known after apply)"))
	equal(t, must(shownFor(t, template, chartplan.Sensitive(login))), nil)

	release := configMapRelease(t, template)
	release.Values = []chartplan.Document{{Value: values{"it": &login}}}
	resolution := must(planner.ResolveWithoutPlan(t.Context(), release))
	equal(t, string(resolution.Values), `{"it":"shop:`+secret+"\"}\n")
	equal(t, resolution.Instructions, chartplan.Instructions{Command: chartplan.CommandInstall, ServerSide: true})
	equal(t, must(planner.Mask("no "+secret+"!", resolution.Secrets)), "no (sensitive)!")

	_, err := shownFor(t, template, chartplan.Concat("port ", 80))
	equal(t, errors.Is(err, chartplan.ErrInvalidRequest), true)
}

func TestIntegerAndBoolKeysAreReadAsInAFile(t *testing.T) {
	const template = "{{ toJson .Values.it | quote }}"
	equal(t, must(shownFor(t, template, map[any]any{80: "a", true: map[uint16]string{443: "b"}})),
		any(`{"80":"a","true":{"443":"b"}}`))
	_, err := shownFor(t, template, map[any]int{80: 1, "80": 2})
	equal(t, errors.Is(err, chartplan.ErrInvalidRequest), true)
}
