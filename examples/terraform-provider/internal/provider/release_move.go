package provider

// Where chartplan_release does not do what helm_release does with the same configuration, the move says so.

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"chartplan"
)

// hashicorp/helm lets this variable win over the provider's own paths.
func (s *session) mayBeAnotherCluster() bool {
	kubernetes := s.settings.child("kubernetes")
	variable := os.Getenv("KUBE_CONFIG_PATHS")
	return variable != "" && variable != strings.Join(kubeconfigPaths(kubernetes), string(os.PathListSeparator))
}

const otherCluster = "KUBE_CONFIG_PATHS is set. hashicorp/helm reads those files, and this provider reads its own config_path " +
	"or config_paths instead. Make the two agree."

// movedAway keeps a move from dropping a release from the state, and then installing it in the wrong cluster.
func (r *releaseResource) movedAway() error {
	message := "It is being moved from helm_release, and " + r.clusterName() + " has no such release. Is that the same cluster? "
	if r.mayBeAnotherCluster() {
		return errors.New(message + otherCluster)
	}
	return errors.New(message + "If the release is gone, remove it from the state instead of moving it.")
}

func (p *planning) warnOfTheMove(plan *chartplan.Plan) {
	if !p.seen.IsMoved {
		return
	}
	var differences []string
	note := func(differs bool, text string) {
		if differs {
			differences = append(differences, "- "+text)
		}
	}
	note(p.mayBeAnotherCluster(), otherCluster)
	note(p.arguments.flag("wait") && p.arguments["wait_strategy"].IsNull() && slices.ContainsFunc(plan.Changes, isCustom),
		`wait also waits for custom resources to be ready, as Helm 4 does. wait_strategy = "legacy" waits as Helm 3 does.`)
	for _, entry := range entriesOf(p.arguments) {
		note(entry.text("type") == "literal" && !isTheSameAsYAML(entry),
			entry.argument+" has "+entry.text("name")+` with type = "literal". Here its dots make a path and its value stays text, `+
				"as with Helm's --set-literal. helm_release took the name for one key and the value for YAML: use structured_values for that.")
	}
	note(slices.ContainsFunc(p.arguments.texts("values"), hasSeveralDocuments),
		"An item of values has several YAML documents. helm_release read only the first, and here all are merged.")
	note(p.arguments["version"].IsNull() && p.prior.child("metadata").text("version") != plan.Chart.Version,
		"With no version, the newest chart is planned, which is "+plan.Chart.Version+". Set version to stay with the one that is installed.")
	if differences != nil {
		p.warn("After the move, "+idOf(p.arguments)+" differs from its helm_release", strings.Join(differences, "\n"), p.diagnostics)
	}
	if p.arguments["timeouts"].IsNull() { // with one title, so that Terraform says it once
		p.diagnostics.AddWarning("After the move, operations have no time limit",
			"helm_release gives up on a whole create, update or delete after 20 minutes. To keep that limit, set timeouts. "+
				"Helm's own limit on each wait, the argument timeout, is unchanged.")
	}
}

// withoutTheChangeOfHelm gives Helm 3's plan if that has nothing to do. helm_release renders as Helm 3, and a chart
// that hashes its values or prints Helm's version would otherwise be upgraded by the move alone.
func (p *planning) withoutTheChangeOfHelm(ctx context.Context, request chartplan.Release, plan *chartplan.Plan) *chartplan.Plan {
	if !plan.HasChanges || !plan.Release.MadeOutside || request.HelmVersion != "" {
		return plan
	}
	request.HelmVersion = "3"
	asBefore, err := p.planner.Plan(ctx, request)
	if err != nil || asBefore.HasChanges {
		return plan
	}
	if p.seen.IsMoved {
		objects := slices.Sorted(maps.Keys(changesOf(plan, p.planned["changes"].Type()).child("objects")))
		p.warn("After the move, "+idOf(p.arguments)+" renders differently",
			"Its next upgrade renders as Helm 4, and so also changes "+cmp.Or(strings.Join(objects, ", "), "its hooks")+
				`. To go on as Helm 3, set the provider's helm_version = "3".`, p.diagnostics)
	}
	return asBefore
}

func isCustom(change chartplan.Change) bool {
	group, _, _ := strings.Cut(change.APIVersion, "/")
	return strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io")
}

func isTheSameAsYAML(e entry) bool {
	var parsed any
	return !strings.ContainsAny(e.text("name"), ".[") && yaml.Unmarshal([]byte(e.text("value")), &parsed) == nil && parsed == e.text("value")
}

func hasSeveralDocuments(text string) bool {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for number := 0; ; number++ {
		var document any
		if err := decoder.Decode(&document); err != nil {
			return false
		}
		if number > 0 && document != nil {
			return true
		}
	}
}
