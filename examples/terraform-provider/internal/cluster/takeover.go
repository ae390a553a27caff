package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"helm.sh/helm/v4/pkg/kube"
	release "helm.sh/helm/v4/pkg/release/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"chartplan"
)

// Helm copies a record's labels to the next revision, whoever makes that.
const takeoverLabel = "chartplan-taken-over"

// TenureOf is what SetTenure last gave the release, if anything.
func TenureOf(newest *release.Release) string { return newest.Labels[takeoverLabel] }

// SetTenure labels the newest record, and those from which a rollback would bring back another tenure. It leaves their
// content alone.
func (c *Cluster) SetTenure(ctx context.Context, newest *release.Release, tenure string) error {
	core, err := c.recordClient(ctx)
	if err != nil {
		return err
	}
	history, err := c.storageIn(core, newest.Namespace).History(newest.Name)
	for _, found := range history {
		revision, ok := found.(*release.Release)
		if !ok || revision.Version != newest.Version && TenureOf(revision) == "" {
			continue
		}
		name := fmt.Sprintf("sh.helm.release.v1.%s.v%d", revision.Name, revision.Version)
		if c.driver == string(chartplan.StorageConfigMap) {
			err = errors.Join(err, label(ctx, core.ConfigMaps(newest.Namespace), name, tenure))
		} else {
			err = errors.Join(err, label(ctx, core.Secrets(newest.Namespace), name, tenure))
		}
	}
	return err
}

// These need no right that Helm can do without, as a patch would.
type records[Record metav1.Object] interface {
	Get(context.Context, string, metav1.GetOptions) (Record, error)
	Update(context.Context, Record, metav1.UpdateOptions) (Record, error)
}

func label[Record metav1.Object](ctx context.Context, all records[Record], name, tenure string) error {
	record, err := all.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	record.GetLabels()[takeoverLabel] = tenure
	_, err = all.Update(ctx, record, metav1.UpdateOptions{})
	return err
}

// A sparingClient hides from an uninstall what other releases have taken from it. Helm 4.2.0 would delete that too.
type sparingClient struct {
	kube.Interface
	heirs []string
}

func (s sparingClient) Build(manifest io.Reader, validate bool) (own kube.ResourceList, err error) {
	all, err := s.Interface.Build(manifest, validate)
	if err != nil {
		return nil, err
	}
	for _, resource := range all {
		live := *resource
		if err := live.Get(); err != nil && !apierrors.IsNotFound(err) {
			return nil, err
		}
		marks := live.Object.(metav1.Object).GetAnnotations()
		if !slices.Contains(s.heirs, marks["meta.helm.sh/release-namespace"]+"/"+marks["meta.helm.sh/release-name"]) {
			own = append(own, resource)
		}
	}
	return own, nil
}
