package provider

// The setting plan_directory.

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"chartplan"
)

var unsafeInAFileName = regexp.MustCompile(`[^\w.-]+`)

// export writes CLUSTER/NAMESPACE.NAME.json and .md. With no plan there is no JSON.
func (s *session) export(arguments object, part string, plan *chartplan.Plan, remarks ...string) (err error) {
	if s.settings.text("plan_directory") == "" || arguments.unknownAmong("namespace", "name") != nil {
		return nil
	}
	var report string
	var stored []byte
	if plan != nil {
		stored = plan.JSON()
		report, err = s.planner.Format(plan, chartplan.FormatOptions{Format: chartplan.FormatMarkdown, Detail: s.detail()})
	}
	name := arguments.text("namespace") + "." + arguments.text("name") + part
	return errors.Join(err, s.writePlan(s.clusterName(), name, stored, append(remarks, report)))
}

// exportSet writes sets/NAME.DIGEST.json and .md. A set has no name of its own, so the digest tells two apart.
func (s *session) exportSet(ctx context.Context, plan *chartplan.SetPlan, arguments object, part string, remarks ...string) error {
	if s.settings.text("plan_directory") == "" {
		return nil
	}
	identity := []any{s.clusterName(), as[string](kubeconfigOf(arguments))}
	for _, release := range plan.Releases {
		identity = append(identity, release.ID)
	}
	report, err := s.planner.FormatSet(ctx, plan, chartplan.FormatOptions{Format: chartplan.FormatMarkdown, Detail: s.detail()})
	name := strings.TrimPrefix(titleOfSet(arguments), "Release set ") + "." + digestOf(identity...)[:8] + part
	return errors.Join(err, s.writePlan("sets", name, plan.JSON(), append(remarks, report)))
}

func (s *session) writePlan(folder, name string, stored []byte, paragraphs []string) (err error) {
	folder = filepath.Join(s.settings.text("plan_directory"), unsafeInAFileName.ReplaceAllString(folder, "_"))
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	stem := filepath.Join(folder, unsafeInAFileName.ReplaceAllString(name, "_"))
	if stored != nil {
		err = os.WriteFile(stem+".json", append(stored, '\n'), 0o666)
	} else if err = os.Remove(stem + ".json"); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return errors.Join(err, os.WriteFile(stem+".md", []byte(strings.Join(paragraphs, "\n\n")), 0o666))
}
