package provider

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	release "helm.sh/helm/v4/pkg/release/v1"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"chartplan"
	"chartplan/examples/terraform-provider/internal/cluster"
)

// A session is a configured provider. Terraform makes one to plan and another to apply.
type session struct {
	settings object
	planner  *chartplan.Planner
	// unknownCluster stands for any cluster at all.
	unknownCluster *chartplan.Cluster
	// connect waits for its first use, since another resource may still have to write the kubeconfig.
	connect func() (*cluster.Cluster, error)
	// plans hands the last plan of each release or set to its apply. The framework gives Create no private state.
	plans sync.Map
	// models hands the plan that the refresh of a set has made to the plan that follows.
	models sync.Map
	// These say what Terraform has asked of this session, by release: a refresh, with the state that it gave; a plan, with
	// its prior state; and a delete, with what its plan had claimed.
	refreshed, priors, uninstalls sync.Map
	// The Delete of a replacement hands these to its create: the chart, by chartKey, and a failedInstall.
	successors, failedInstalls sync.Map
	// refusals has the errors that the last plan of a release or a set has left to Create.
	refusals sync.Map
	// gates has the fail_on of the resource that has taken a release's place, under create_before_destroy.
	gates sync.Map
	// heirs has the releases that were created with take_ownership.
	heirs sync.Map
}

func newSession(config tftypes.Value) (*session, error) {
	settings := objectOf(config)
	details := []chartplan.Detail{chartplan.DetailSummary, chartplan.DetailNormal, chartplan.DetailFull}
	if isSet(settings["detail"]) && !slices.Contains(details, chartplan.Detail(settings.text("detail"))) {
		return nil, errors.New(`detail must be "summary", "normal" or "full"`)
	}
	planner, err := chartplan.New(chartplan.Options{Interface: chartplan.InterfaceTerraform})
	if err != nil {
		return nil, err
	}
	if err := checkHelmVersion(planner, settings); err != nil {
		return nil, err
	}
	s := &session{settings: settings, planner: planner}
	if s.unknownCluster, err = planner.OpenCluster(chartplan.ClusterSettings{Unknown: true}); err != nil {
		return nil, err
	}
	s.connect = sync.OnceValues(func() (*cluster.Cluster, error) {
		if !s.knowsCluster() {
			return nil, errors.New("the provider's kubernetes settings are not known yet")
		}
		access, err := clusterSettings(settings)
		if err != nil {
			return nil, err
		}
		return cluster.Connect(planner, access)
	})
	return s, nil
}

// checkHelmVersion has the library judge the setting, by rendering a chart with nothing in it.
func checkHelmVersion(planner *chartplan.Planner, settings object) error {
	if !isSet(settings["helm_version"]) {
		return nil
	}
	version, ctx := settings.text("helm_version"), context.Background()
	if version == "" {
		return errors.New("helm_version must not be empty")
	}
	metadata := chartplan.ChartFile{Path: "Chart.yaml", Content: chartplan.Text("{apiVersion: v2, name: empty, version: 1.0.0}")}
	chart, err := planner.LoadChart(ctx, chartplan.ChartSource{Files: []chartplan.ChartFile{metadata}})
	if err != nil {
		return err
	}
	defer chart.Close()
	_, err = planner.Render(ctx, chartplan.Release{Name: "empty", Chart: chart, HelmVersion: version}, chartplan.RenderOptions{})
	return err
}

func (s *session) detail() chartplan.Detail { return chartplan.Detail(s.settings.text("detail")) }

const unknownClusterName = "unknown-cluster"

// clusterName tells the clusters of two providers apart.
func (s *session) clusterName() string {
	if s.knowsCluster() {
		if connection, err := s.connect(); err == nil {
			return connection.Host()
		}
	}
	return unknownClusterName
}

func (s *session) knowsCluster() bool {
	return s.settings.unknownAmong("kubernetes", "helm_driver") == nil
}

// reader is the cluster as the planner sees it.
func (s *session) reader() (*chartplan.Cluster, error) {
	if !s.knowsCluster() {
		return s.unknownCluster, nil
	}
	connection, err := s.connect()
	if err != nil {
		return nil, err
	}
	return connection.Reader, nil
}

func (s *session) newest(ctx context.Context, arguments object) (*release.Release, error) {
	connection, err := s.connect()
	if err != nil {
		return nil, err
	}
	return connection.Newest(ctx, arguments.text("namespace"), arguments.text("name"))
}

// textOr reads a setting, or else the variable from which hashicorp/helm takes it.
func (o object) textOr(name, variable string) string {
	return cmp.Or(o.text(name), os.Getenv(variable))
}

// As for Helm, a variable that is no number counts as unset.
func (o object) numberOr(name, variable string) float64 {
	number, _ := strconv.ParseFloat(os.Getenv(variable), 64)
	return cmp.Or(o.number(name), number)
}

func clusterSettings(settings object) (cluster.Settings, error) {
	kubernetes := settings.child("kubernetes")
	access := cluster.Settings{
		Kubeconfigs: kubeconfigPaths(kubernetes),
		Overrides:   kubeconfigOverrides(kubernetes),
		QPS:         float32(cmp.Or(settings.numberOr("qps", "HELM_QPS"), 50)),
		Burst:       int(cmp.Or(settings.numberOr("burst_limit", "HELM_BURST_LIMIT"), 100)),
	}
	switch settings.textOr("helm_driver", "HELM_DRIVER") {
	case "", "secret", "secrets":
		access.Driver = "secret"
	case "configmap", "configmaps":
		access.Driver = "configmap"
	default:
		return access, errors.New(`helm_driver must be "secret" or "configmap"`)
	}
	if text := os.Getenv("KUBE_INSECURE"); text != "" && kubernetes["insecure"].IsNull() {
		insecure, err := strconv.ParseBool(text)
		if err != nil {
			return access, errors.New("KUBE_INSECURE must be true or false")
		}
		access.Overrides.ClusterInfo.InsecureSkipTLSVerify = insecure
	}
	return access, nil
}

func kubeconfigPaths(kubernetes object) []string {
	paths := kubernetes.texts("config_paths")
	if path := kubernetes.text("config_path"); path != "" {
		return append([]string{path}, paths...)
	}
	if len(paths) > 0 {
		return paths
	}
	if path := os.Getenv("KUBE_CONFIG_PATH"); path != "" {
		return []string{path}
	}
	return filepath.SplitList(os.Getenv("KUBE_CONFIG_PATHS"))
}

func kubeconfigOverrides(kubernetes object) clientcmd.ConfigOverrides {
	return clientcmd.ConfigOverrides{
		CurrentContext: kubernetes.textOr("config_context", "KUBE_CTX"),
		Context: api.Context{
			AuthInfo: kubernetes.textOr("config_context_auth_info", "KUBE_CTX_AUTH_INFO"),
			Cluster:  kubernetes.textOr("config_context_cluster", "KUBE_CTX_CLUSTER"),
		},
		ClusterInfo: api.Cluster{
			Server:                   kubernetes.textOr("host", "KUBE_HOST"),
			InsecureSkipTLSVerify:    kubernetes.flag("insecure"),
			TLSServerName:            kubernetes.textOr("tls_server_name", "KUBE_TLS_SERVER_NAME"),
			CertificateAuthorityData: []byte(kubernetes.textOr("cluster_ca_certificate", "KUBE_CLUSTER_CA_CERT_DATA")),
			ProxyURL:                 kubernetes.textOr("proxy_url", "KUBE_PROXY_URL"),
		},
		AuthInfo: api.AuthInfo{
			Username:              kubernetes.textOr("username", "KUBE_USER"),
			Password:              kubernetes.textOr("password", "KUBE_PASSWORD"),
			Token:                 kubernetes.textOr("token", "KUBE_TOKEN"),
			ClientCertificateData: []byte(kubernetes.textOr("client_certificate", "KUBE_CLIENT_CERT_DATA")),
			ClientKeyData:         []byte(kubernetes.textOr("client_key", "KUBE_CLIENT_KEY_DATA")),
			Exec:                  execPlugin(kubernetes.child("exec")),
		},
	}
}

func execPlugin(exec object) *api.ExecConfig {
	if exec == nil {
		return nil
	}
	plugin := &api.ExecConfig{
		APIVersion:      exec.text("api_version"),
		Command:         exec.text("command"),
		Args:            exec.texts("args"),
		InteractiveMode: api.NeverExecInteractiveMode,
	}
	for name, value := range exec.child("env") {
		plugin.Env = append(plugin.Env, api.ExecEnvVar{Name: name, Value: as[string](value)})
	}
	return plugin
}
