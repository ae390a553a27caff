package chartplan_test

import (
	"context"
	"crypto/sha256"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"chartplan"
)

// smallCluster has no release, and one ConfigMap for `lookup` to find. It wants the secret as its token.
func smallCluster(w http.ResponseWriter, r *http.Request) {
	body, found := map[string]string{
		"/version": `{"gitVersion": "v1.33.7", "major": "1", "minor": "33"}`,
		"/api":     `{"kind": "APIVersions", "versions": ["v1"]}`,
		"/apis":    `{"kind": "APIGroupList", "groups": []}`,
		"/api/v1": `{"kind": "APIResourceList", "resources": [{"name": "secrets", "kind": "Secret", "namespaced": true},
			{"name": "configmaps", "kind": "ConfigMap", "namespaced": true}]}`,
		"/api/v1/namespaces/apps/secrets":          `{"kind": "SecretList", "apiVersion": "v1", "metadata": {}, "items": []}`,
		"/api/v1/namespaces/apps/configmaps/found": `{"kind": "ConfigMap", "apiVersion": "v1", "metadata": {"name": "found"}, "data": {"k": "live"}}`,
	}[r.URL.Path]
	switch {
	case r.Method != http.MethodGet || !strings.Contains(r.Header.Get("Accept"), "application/json"):
		w.WriteHeader(http.StatusBadRequest)
	case r.Header.Get("Authorization") != "Bearer "+secret:
		w.WriteHeader(http.StatusUnauthorized)
	case !found:
		http.Error(w, `{"kind": "Status", "reason": "NotFound", "code": 404}`, http.StatusNotFound)
	default:
		io.WriteString(w, body)
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// serve starts a server, and gives settings whose transport trusts it and adds the token.
func serve(t *testing.T, handler http.HandlerFunc) chartplan.TransportSettings {
	server := httptest.NewTLSServer(http.StripPrefix("/clusters/one", handler))
	t.Cleanup(server.Close)
	withToken := func(r *http.Request) (*http.Response, error) {
		r = r.Clone(r.Context())
		r.Header.Set("Authorization", "Bearer "+secret)
		return server.Client().Transport.RoundTrip(r)
	}
	return chartplan.TransportSettings{Server: server.URL + "/clusters/one/", Transport: roundTripper(withToken), Namespace: "apps"}
}

func lookupRelease(t *testing.T, cluster *chartplan.Cluster) chartplan.Release {
	t.Cleanup(func() { cluster.Close() })
	release := configMapRelease(t, "{{ .Capabilities.KubeVersion }} {{ (lookup `v1` `ConfigMap` .Release.Namespace `found`).data.k }}")
	release.Cluster = cluster
	return release
}

func TestATransportServesTheReads(t *testing.T) {
	release := lookupRelease(t, must(planner.OpenTransport(serve(t, smallCluster))))
	for _, outcome := range must(planner.PlanMany(t.Context(), []chartplan.Release{release, release, release, release})) {
		plan := must(outcome.Plan, outcome.Err)
		equal(t, []any{plan.Against, plan.Changes[0].Live, configMapValue(plan)}, []any{chartplan.BasisCluster, chartplan.LiveAbsent, "v1.33.7 live"})
	}
}

func TestABusyServerIsAskedAgain(t *testing.T) {
	var asked sync.Map
	busyAtFirst := func(w http.ResponseWriter, r *http.Request) {
		if _, isAgain := asked.LoadOrStore(r.URL.String(), true); isAgain {
			smallCluster(w, r)
			return
		}
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(http.StatusTooManyRequests)
	}
	release := lookupRelease(t, must(planner.OpenTransport(serve(t, busyAtFirst))))
	equal(t, configMapValue(must(planner.Plan(t.Context(), release))), "v1.33.7 live")
}

func TestAReadThatFailsIsNeverAnEmptyCluster(t *testing.T) {
	through := func(transport roundTripper) chartplan.TransportSettings {
		settings := serve(t, smallCluster)
		settings.Transport = transport
		return settings
	}
	silent := through(func(r *http.Request) (*http.Response, error) {
		<-r.Context().Done()
		return nil, r.Context().Err()
	})
	silent.Timeout = 50 * time.Millisecond
	for _, test := range []struct {
		settings chartplan.TransportSettings
		code     chartplan.Code
		message  string
	}{
		{serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }), chartplan.ErrForbidden, ""},
		{serve(t, http.RedirectHandler("/elsewhere", http.StatusFound).ServeHTTP), chartplan.ErrBadReply, "302"},
		{serve(t, func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "9") }), chartplan.ErrUnreachable, "EOF"},
		{through(func(*http.Request) (*http.Response, error) { return nil, errors.New("no tunnel") }), chartplan.ErrUnreachable, "no tunnel"},
		{through(func(*http.Request) (*http.Response, error) { panic("broken") }), chartplan.ErrUnreachable, "panicked: broken"},
		{silent, chartplan.ErrUnreachable, "deadline exceeded"},
	} {
		release := lookupRelease(t, must(planner.OpenTransport(test.settings)))
		contains(t, failure(t, errorOf(planner.Plan(t.Context(), release)), test.code).Message, test.message)
	}
}

func TestAnEndlessReplyReachesTheLimit(t *testing.T) {
	strict := must(chartplan.New(chartplan.Options{Limits: chartplan.Limits{ReplyBytes: 1000}}))
	defer strict.Close()
	settings := serve(t, func(w http.ResponseWriter, r *http.Request) {
		for r.Context().Err() == nil {
			fmt.Fprintf(w, "%1000s", "")
		}
	})
	release := lookupRelease(t, must(strict.OpenTransport(settings)))
	contains(t, failure(t, errorOf(strict.Plan(t.Context(), release)), chartplan.ErrLimit).Message, "reply_bytes")
}

func TestCancellingEndsARequestInFlight(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	settings := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	settings.Timeout = time.Hour
	release := lookupRelease(t, must(planner.OpenTransport(settings)))
	failure(t, errorOf(planner.Plan(ctx, release)), chartplan.ErrCancelled, context.Canceled)
}

func TestTransportSettingsAreChecked(t *testing.T) {
	good := serve(t, smallCluster)
	for field, spoil := range map[string]func(*chartplan.TransportSettings){
		"transport": func(s *chartplan.TransportSettings) { s.Transport = nil },
		"server": func(s *chartplan.TransportSettings) {
			s.Server = strings.Replace(s.Server, "//", "//me:"+secret+"@", 1)
		},
	} {
		settings := good
		spoil(&settings)
		err := failure(t, errorOf(planner.OpenTransport(settings)), chartplan.ErrInvalidRequest)
		equal(t, err.Field, field)
		hidesSecret(t, err.Message)
	}
}

func TestTheLibraryReadsAClusterItself(t *testing.T) {
	server := httptest.NewTLSServer(http.HandlerFunc(smallCluster))
	defer server.Close()
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	release := lookupRelease(t, must(planner.OpenCluster(chartplan.ClusterSettings{
		Server:    server.URL,
		TLS:       chartplan.TLS{CertificateAuthority: string(authority)},
		Namespace: "apps",
		Timeout:   29500 * time.Millisecond,
		Exec: &chartplan.ExecPlugin{Command: "sh", Args: []string{"-c", `echo "$REPLY"`}, Env: map[string]string{
			"REPLY": `{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "` + secret + `"}}`,
		}},
	})))
	equal(t, configMapValue(must(planner.Plan(t.Context(), release))), any("v1.33.7 live"))
}

func TestAnUnknownClusterLeavesThePlanIncomplete(t *testing.T) {
	plan := must(planner.Plan(t.Context(), lookupRelease(t, must(planner.OpenCluster(chartplan.ClusterSettings{Unknown: true})))))
	equal(t, []any{plan.Release.Operation, plan.Complete}, []any{chartplan.OperationInstallOrUpgrade, false})
}

func TestAChartIsDownloadedAndPinnedByItsPlan(t *testing.T) {
	archive := must(planner.ResolveWithoutPlan(t.Context(), configMapRelease(t, "x"))).Archive
	mux := http.NewServeMux()
	mux.HandleFunc("/tiny.tgz", func(w http.ResponseWriter, _ *http.Request) { w.Write(archive) })
	mux.HandleFunc("/index.yaml", func(w http.ResponseWriter, _ *http.Request) {
		io.WriteString(w, "apiVersion: v1\nentries:\n  tiny:\n  - name: tiny\n    version: 1.0.0\n    urls:\n    - tiny.tgz\n")
	})
	server := httptest.NewServer(mux)
	defer server.Close()

	stages := map[string]bool{}
	ctx := chartplan.WithProgress(t.Context(), func(progress chartplan.Progress) { stages[progress.Stage] = true })
	source := chartplan.ChartSource{Reference: "tiny", Repository: server.URL, Cache: t.TempDir()}
	chart := must(planner.LoadChart(ctx, source))
	defer chart.Close()
	equal(t, stages, map[string]bool{"index": true, "download": true})

	source.Plan, source.CacheOnly = must(planner.Plan(t.Context(), chartplan.Release{Name: "web", Chart: chart})), true
	description := must(planner.Describe(load(t, source)))
	equal(t, description.Origin.Digest, fmt.Sprintf("sha256:%x", sha256.Sum256(archive)))
	equal(t, description, must(planner.Describe(chart)))
}

func TestAVerifiedChartAndItsPlanHaveTheSigner(t *testing.T) {
	const signed = "../../tests/support/signed/"
	source := chartplan.ChartSource{Path: signed + "web-1.0.0.tgz", Verify: true, Keyring: signed + "publisher.asc"}
	chart := must(planner.LoadChart(t.Context(), source))
	defer chart.Close()
	signer := must(planner.Describe(chart)).Origin.Signer
	equal(t, signer.Name, "Publisher <publisher@example.com>")
	equal(t, must(planner.Plan(t.Context(), chartplan.Release{Name: "web", Chart: chart})).Chart.Signer, signer)

	source.Keyring = signed + "stranger.asc"
	_, err := planner.LoadChart(t.Context(), source)
	equal(t, errors.Is(err, chartplan.ErrProvenance), true)
}
