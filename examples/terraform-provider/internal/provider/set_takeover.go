package provider

// takeover.go, for each release of a set. A set's create takes over whatever it finds.

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"k8s.io/client-go/tools/clientcmd"

	"chartplan"
	"chartplan/examples/terraform-provider/internal/cluster"
)

// connectTo reaches the cluster that addClusters gives the library for that kube context.
func (r *setResource) connectTo(arguments object, kubeContext string) (*cluster.Cluster, error) {
	kubeconfig := kubeconfigOf(arguments)
	if kubeconfig.IsNull() && kubeContext == "" {
		return r.connect()
	}
	access, err := clusterSettings(r.settings)
	if err != nil {
		return nil, err
	}
	if !kubeconfig.IsNull() {
		access.Kubeconfigs = []string{as[string](kubeconfig)}
	}
	access.Overrides = clientcmd.ConfigOverrides{CurrentContext: kubeContext}
	return cluster.Connect(r.planner, access)
}

// eachInstalled visits the releases that the plan found, and connects once to each cluster.
func (r *setResource) eachInstalled(plan *chartplan.SetPlan, arguments object, visit func(*cluster.Cluster, chartplan.PlannedRelease) error) (err error) {
	connections := map[string]*cluster.Cluster{}
	for _, release := range plan.Releases {
		if release.Plan.Release.Revision == 0 {
			continue
		}
		if connections[release.KubeContext] == nil {
			connection, failure := r.connectTo(arguments, release.KubeContext)
			if failure != nil {
				return errors.Join(err, failure)
			}
			connections[release.KubeContext] = connection
		}
		err = errors.Join(err, visit(connections[release.KubeContext], release))
	}
	return err
}

func (r *setResource) takeOver(ctx context.Context, plan *chartplan.SetPlan, arguments object, tenure string, isCreate bool) error {
	if plan == nil {
		return nil
	}
	return r.eachInstalled(plan, arguments, func(connection *cluster.Cluster, release chartplan.PlannedRelease) error {
		return takeOver(ctx, connection, release.Plan.Release, tenure, isCreate)
	})
}

func (r *setResource) planRemoval(ctx context.Context, state object) (*chartplan.SetPlan, error) {
	request, err := r.removalRequest(ctx, state)
	if err != nil {
		return nil, err
	}
	defer request.set.Close()
	return r.planner.PlanSet(ctx, request.set, request.options)
}

// planOwnRemoval leaves out what another resource has taken over, and gives the state that selects the rest. Both
// results are nil if that leaves nothing.
func (r *setResource) planOwnRemoval(ctx context.Context, state object, private privateState, diagnostics *diag.Diagnostics) (*chartplan.SetPlan, object, error) {
	plan, err := r.planRemoval(ctx, state)
	if err != nil {
		return nil, nil, err
	}
	tenure, staying := readTenure(ctx, private, diagnostics), map[string]bool{}
	err = r.eachInstalled(plan, state, func(connection *cluster.Cluster, release chartplan.PlannedRelease) error {
		found := release.Plan.Release
		newest, err := connection.Newest(ctx, found.Namespace, found.Name)
		if isAnothers(newest, tenure) {
			staying[found.Name] = true // a selector cannot tell a kube context, so its namesakes stay too
		}
		return err
	})
	if err != nil || len(staying) == 0 {
		return plan, state, err
	}
	warnOf(titleOfSet(state)+" leaves releases installed", r.placeOf(state),
		"Each release of these names stays: "+strings.Join(slices.Sorted(maps.Keys(staying)), ", ")+". "+takeoverRemark, diagnostics)

	var selectors []tftypes.Value
	for _, release := range plan.Releases {
		if name := release.Plan.Release.Name; !staying[name] {
			selectors = append(selectors, narrowedSelectors(state, name)...)
		}
	}
	if selectors == nil {
		return nil, nil, nil
	}
	rest := maps.Clone(state)
	rest.set("selector", nil)
	rest.set("selectors", selectors)
	plan, err = r.planRemoval(ctx, rest)
	return plan, rest, err
}

// narrowedSelectors match what the state's do, among the releases of that name.
func narrowedSelectors(state object, name string) (narrowed []tftypes.Value) {
	selectors := selectorsOf(state)
	if selectors == nil {
		selectors = []string{""}
	}
	for _, selector := range selectors {
		narrowed = append(narrowed, tftypes.NewValue(tftypes.String, strings.TrimPrefix(selector+",name="+name, ",")))
	}
	return narrowed
}
