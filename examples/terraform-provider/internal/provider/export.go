package provider

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"chartplan"
)

var unsafeInAFileName = regexp.MustCompile(`[^\w.-]+`)

// export writes CLUSTER/NAMESPACE.NAME.json and .md below plan_directory. With no plan there is no JSON.
func (s *session) export(arguments object, part string, plan *chartplan.Plan, remarks ...string) error {
	root := s.settings.text("plan_directory")
	if root == "" || arguments.unknownAmong("namespace", "name") != nil {
		return nil
	}
	folder := filepath.Join(root, unsafeInAFileName.ReplaceAllString(s.clusterName(), "_"))
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	stem := filepath.Join(folder, unsafeInAFileName.ReplaceAllString(arguments.text("namespace")+"."+arguments.text("name"), "_")+part)
	var report string
	var err error
	if plan == nil {
		if err = os.Remove(stem + ".json"); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
	} else {
		report, err = s.planner.Format(plan, chartplan.FormatOptions{Format: chartplan.FormatMarkdown, Detail: s.detail()})
		err = errors.Join(err, os.WriteFile(stem+".json", append(plan.JSON(), '\n'), 0o666))
	}
	text := strings.Join(append(remarks, inOurWords(report)), "\n\n")
	return errors.Join(err, os.WriteFile(stem+".md", []byte(text), 0o666))
}
