//go:build cluster

// These run against the cluster of $KUBECONFIG and $CLUSTER_*, with the helm on PATH. tests/shared_cases/test_apply.py
// provides them.

package chartplan_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"chartplan"
)

func inCluster(t *testing.T, name string, release chartplan.Release) chartplan.Release {
	release.Name = name
	release.Cluster = must(planner.OpenCluster(chartplan.ClusterSettings{DefaultKubeconfig: true}))
	t.Cleanup(func() { release.Cluster.Close() })
	return release
}

func TestClusterLifeOfARelease(t *testing.T) {
	ctx := t.Context()
	release := inCluster(t, "life", configMapRelease(t, "{{ .Values.it }}"))
	release.Helm = chartplan.HelmOptions{Wait: true, Timeout: 90 * time.Second, HistoryMax: new(int64)}
	var lines []string
	for i, value := range []string{"first", "second"} {
		release.SetValues = []chartplan.Setting{{Path: "it", Value: value}}
		plan := must(planner.Plan(ctx, release))
		applied := must(planner.Apply(ctx, release, plan, chartplan.ApplyOptions{
			Output: func(line string) { lines = append(lines, line) },
		}))
		equal(t, applied.Revision, i+1)
		equal(t, applied.Plan.Cluster.UID, plan.Cluster.UID)
	}
	equal(t, slices.Contains(lines, "REVISION: 2"), true)

	compared := must(planner.DiffRevisions(ctx, release.Cluster, chartplan.RevisionsRequest{Name: "life", Before: 2, After: 1}))
	equal(t, configMapValue(compared), any("first"))

	back := chartplan.Release{Name: "life", Cluster: release.Cluster, Rollback: true}
	plan := must(planner.Plan(ctx, back))
	equal(t, plan.Release.RollbackTo, 1)
	equal(t, must(planner.Apply(ctx, back, plan, chartplan.ApplyOptions{})).Revision, 3)

	gone := chartplan.Release{Name: "life", Cluster: release.Cluster, Uninstall: true}
	equal(t, must(planner.ApplyWithoutPlan(ctx, gone, chartplan.ApplyOptions{})).Revision, 0)
}

type withToken struct{ http.RoundTripper }

func (w withToken) RoundTrip(request *http.Request) (*http.Response, error) {
	request.Header.Set("Authorization", "Bearer "+os.Getenv("CLUSTER_TOKEN"))
	return w.RoundTripper.RoundTrip(request)
}

func TestClusterBehindATransportIsAppliedTo(t *testing.T) {
	authorities := x509.NewCertPool()
	authorities.AppendCertsFromPEM([]byte(os.Getenv("CLUSTER_AUTHORITY")))
	release := configMapRelease(t, "x")
	release.Name, release.Helm.Wait = "relayed", true
	release.Cluster = must(planner.OpenTransport(chartplan.TransportSettings{
		Server:    os.Getenv("CLUSTER_SERVER"),
		Namespace: os.Getenv("CLUSTER_NAMESPACE"),
		Transport: withToken{&http.Transport{TLSClientConfig: &tls.Config{RootCAs: authorities}}},
	}))
	defer release.Cluster.Close()

	plan := must(planner.Plan(t.Context(), release))
	equal(t, must(planner.Apply(t.Context(), release, plan, chartplan.ApplyOptions{})).Revision, 1)
	equal(t, must(planner.Plan(t.Context(), inCluster(t, "relayed", release))).HasChanges, false)
	gone := chartplan.Release{Name: "relayed", Cluster: release.Cluster, Uninstall: true}
	equal(t, must(planner.ApplyWithoutPlan(t.Context(), gone, chartplan.ApplyOptions{})).Revision, 0)
}

func TestClusterIsUntouchedIfTheLastLookSaysNo(t *testing.T) {
	release := inCluster(t, "veto", configMapRelease(t, "x"))
	veto := errors.New("not today")
	_, err := planner.ApplyWithoutPlan(t.Context(), release, chartplan.ApplyOptions{
		FinalPlan: func(*chartplan.Plan) error { return veto },
	})
	equal(t, err, veto)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = planner.ApplyWithoutPlan(ctx, release, chartplan.ApplyOptions{
		FinalPlan: func(*chartplan.Plan) error { cancel(); return nil },
	})
	equal(t, errors.Is(err, context.Canceled), true)
	equal(t, must(planner.Plan(t.Context(), release)).Release.Revision, 0)
}

func TestClusterRejectionIsMasked(t *testing.T) {
	release := inCluster(t, "masked", configMapRelease(t, "x\n  {{ .Values.key }}: y"))
	release.SetValues = []chartplan.Setting{{Path: "key", Value: chartplan.Sensitive(secret + "@")}}
	release.IgnoreBlockers = true
	var output strings.Builder
	_, err := planner.ApplyWithoutPlan(t.Context(), release, chartplan.ApplyOptions{
		Output: func(line string) { output.WriteString(line) },
	})
	equal(t, errors.Is(err, chartplan.ErrHelm), true)
	for _, text := range []string{err.Error(), output.String()} {
		if strings.Contains(text, secret) || !strings.Contains(text, "(sensitive)") {
			t.Errorf("not masked: %s", text)
		}
	}
}

func TestClusterLifeOfASet(t *testing.T) {
	ctx, set := t.Context(), shopSet(t, "db")
	options := chartplan.SetOptions{ClusterSettings: &chartplan.ClusterSettings{DefaultKubeconfig: true}, Hooks: chartplan.HooksRun}
	plan := must(planner.PlanSet(ctx, set, options))

	veto := errors.New("not now")
	_, err := planner.ApplySet(ctx, set, options, plan, chartplan.SetApplyOptions{FinalPlan: func(*chartplan.SetPlan) error { return veto }})
	equal(t, err, veto)

	var lines []string
	applied := must(planner.ApplySet(ctx, set, options, plan, chartplan.SetApplyOptions{Output: func(line string) { lines = append(lines, line) }}))
	equal(t, []int{applied.Releases[0].Revision, applied.Releases[1].Revision}, []int{1, 1})
	equal(t, slices.Contains(lines, "second: REVISION: 1"), true)
	equal(t, must(planner.PlanSet(ctx, set, options)).HasChanges, false)

	options.Destroy = true
	applied = must(planner.ApplySetWithoutPlan(ctx, set, options, chartplan.SetApplyOptions{}))
	equal(t, applied.Releases, []chartplan.AppliedRelease{{ID: "second"}, {ID: "first"}})
}
