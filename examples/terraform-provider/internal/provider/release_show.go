package provider

// Where a plan goes besides the attributes: into warnings, into files, and into errors if it must not be applied.

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"chartplan"
)

func titleOf(arguments object) string {
	if !arguments["namespace"].IsKnown() || !arguments["name"].IsKnown() {
		return strings.TrimSpace("Release " + arguments.text("name"))
	}
	return "Release " + idOf(arguments)
}

func (s *session) warn(title, text string, diagnostics *diag.Diagnostics) {
	warnOf(title, s.clusterName(), text, diagnostics)
}

// warnOf makes the title tell the cluster and the text apart, since Terraform prints only one of the warnings that share
// a title: of two providers, or of a plan and its repetition.
func warnOf(title, cluster, text string, diagnostics *diag.Diagnostics) {
	diagnostics.AddWarning(fmt.Sprintf("%s (%s, %.6s)", title, cluster, digestOf(text)), text)
}

// Drift, CRDs, leftovers and old certificates that an apply would leave as they are make no change, but someone should
// know of them.
func isWorthShowing(plan *chartplan.Plan) bool {
	hasDrifted := func(change chartplan.Change) bool { return len(change.Drift) > 0 && !change.Ignored }
	isStanding := func(warning chartplan.Notice) bool {
		return slices.Contains([]string{"crds_not_applied", "not_applied", "certificate_expiring"}, warning.Code)
	}
	return plan.HasChanges || slices.ContainsFunc(plan.Changes, hasDrifted) || slices.ContainsFunc(plan.Warnings, isStanding)
}

// Without these, blank lines part the releases of a long plan and not their sections.
var gapBeforeAHeading = regexp.MustCompile(`\n\n(\S)`)

// report puts the remarks first.
func (s *session) report(plan *chartplan.Plan, diagnostics *diag.Diagnostics, remarks ...string) error {
	report, err := s.planner.Format(plan, chartplan.FormatOptions{Detail: s.detail()})
	heading, body, _ := strings.Cut(report, "\n")
	body = gapBeforeAHeading.ReplaceAllString(strings.Trim(body, "\n"), "\n$1")
	s.warn(heading, strings.Join(append(remarks, body), "\n\n"), diagnostics)
	return err
}

// show reports and exports the plan, and heeds fail_on.
func (r *releaseResource) show(ctx context.Context, plan *chartplan.Plan, arguments object, diagnostics *diag.Diagnostics, remarks ...string) {
	part := ""
	if plan.Release.Operation == chartplan.OperationUninstall {
		part = ".uninstall"
	} else {
		remarks = append(remarks, unknownDocuments(arguments)...)
	}
	err := errors.Join(r.export(arguments, part, plan, remarks...), r.checkGate(ctx, plan, arguments))
	if isWorthShowing(plan) {
		err = errors.Join(err, r.report(plan, diagnostics, remarks...))
	}
	if err != nil {
		diagnostics.AddError(titleOf(arguments)+" cannot be applied", err.Error())
	}
}

func unknownDocuments(arguments object) (remarks []string) {
	for _, name := range []string{"values", "sensitive_values"} {
		if !arguments[name].IsFullyKnown() {
			remarks = append(remarks, "A document in "+name+" is not known yet, as when one value inside yamlencode is not. "+
				"It could set anything, so this plan cannot tell what changes, and says \"may\" of all that the chart "+
				"can leave out. Give the object itself as structured_values, and only that one value is unknown.")
		}
	}
	return remarks
}

// planRemoval gives nil if the cluster is not known, or has nothing to remove.
func (r *releaseResource) planRemoval(ctx context.Context, state object) (*chartplan.Plan, error) {
	if !r.knowsCluster() {
		return nil, nil
	}
	request, err := r.uninstallRequest(state)
	if err != nil {
		return nil, err
	}
	plan, err := r.planner.Plan(ctx, request)
	if err != nil || !plan.HasChanges {
		return nil, err
	}
	return plan, nil
}

// showUninstall takes its gate from `arguments`, which are the prior state's unless the release is being replaced. It
// gives the plan that it showed, or nil.
func (r *releaseResource) showUninstall(ctx context.Context, prior, arguments object, diagnostics *diag.Diagnostics, remarks ...string) *chartplan.Plan {
	plan, err := r.planRemoval(ctx, prior)
	if err != nil {
		diagnostics.AddError(titleOf(prior)+" cannot be planned", err.Error())
	} else if plan != nil {
		r.show(ctx, plan, withGateOf(arguments, prior), diagnostics, remarks...)
	} else if !r.knowsCluster() {
		why := "What that deletes is known after apply, as it depends on the provider's kubernetes settings."
		r.warn(titleOf(prior)+" will be uninstalled", strings.Join(append(remarks, why), "\n\n"), diagnostics)
	}
	return plan
}
