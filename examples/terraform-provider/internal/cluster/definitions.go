package cluster

import (
	"context"
	"fmt"
	"slices"
	"time"

	"helm.sh/helm/v4/pkg/action"
	"helm.sh/helm/v4/pkg/kube"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
)

// waitForDefinitions makes an install wait until the server lists the kinds of its crds/ folder. Helm 4.2.0 waits for
// them only as it does for any object, which without `wait` is not at all, and then cannot find those kinds.
func waitForDefinitions(ctx context.Context, configuration *action.Configuration) {
	configuration.KubeClient = &definitionsFirst{Interface: configuration.KubeClient, ctx: ctx, getter: configuration.RESTClientGetter}
}

type definitionsFirst struct {
	kube.Interface
	ctx       context.Context
	getter    action.RESTClientGetter
	hasWaited bool
}

// The first waiter that an install asks for is that of the definitions.
func (d *definitionsFirst) GetWaiter(strategy kube.WaitStrategy) (kube.Waiter, error) {
	waiter, err := d.Interface.GetWaiter(strategy)
	if err != nil || d.hasWaited {
		return waiter, err
	}
	d.hasWaited = true
	return definitionWaiter{waiter, d}, nil
}

type definitionWaiter struct {
	kube.Waiter
	client *definitionsFirst
}

func (w definitionWaiter) Wait(resources kube.ResourceList, timeout time.Duration) error {
	if err := w.Waiter.Wait(resources, timeout); err != nil {
		return err
	}
	discovery, err := w.client.getter.ToDiscoveryClient()
	if err != nil {
		return err
	}
	missing := kindsDefinedBy(resources)
	err = wait.PollUntilContextTimeout(w.client.ctx, 100*time.Millisecond, timeout, true, func(context.Context) (bool, error) {
		discovery.Invalidate()
		missing = slices.DeleteFunc(missing, func(kind metav1.TypeMeta) bool {
			served, err := discovery.ServerResourcesForGroupVersion(kind.APIVersion)
			return err == nil && slices.ContainsFunc(served.APIResources, func(it metav1.APIResource) bool { return it.Kind == kind.Kind })
		})
		return len(missing) == 0, nil
	})
	if err != nil && len(missing) > 0 {
		return fmt.Errorf("the cluster does not serve %s (%s), which the chart's crds/ define: %w", missing[0].Kind, missing[0].APIVersion, err)
	}
	return nil
}

func kindsDefinedBy(resources kube.ResourceList) (kinds []metav1.TypeMeta) {
	for _, resource := range resources {
		definition, isRead := resource.Object.(*unstructured.Unstructured)
		if !isRead || definition.GetKind() != "CustomResourceDefinition" {
			continue
		}
		group, _, _ := unstructured.NestedString(definition.Object, "spec", "group")
		kind, _, _ := unstructured.NestedString(definition.Object, "spec", "names", "kind")
		versions, _, _ := unstructured.NestedSlice(definition.Object, "spec", "versions")
		for _, item := range versions {
			if version, _ := item.(map[string]any); version["served"] == true {
				kinds = append(kinds, metav1.TypeMeta{APIVersion: fmt.Sprint(group, "/", version["name"]), Kind: kind})
			}
		}
	}
	return kinds
}
