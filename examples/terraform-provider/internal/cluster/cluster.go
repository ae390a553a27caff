package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"helm.sh/helm/v4/pkg/release/common"
	release "helm.sh/helm/v4/pkg/release/v1"
	"helm.sh/helm/v4/pkg/storage"
	"helm.sh/helm/v4/pkg/storage/driver"
	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"chartplan"
)

const readTimeout = time.Minute

// A Cluster may be used from many goroutines at once.
type Cluster struct {
	Reader *chartplan.Cluster // for the planner
	// Kubeconfig gives the path of one whose current context is this cluster, for other programs.
	Kubeconfig func() (string, error)

	planner   *chartplan.Planner
	config    *rest.Config
	transport http.RoundTripper
	host      string
	driver    string
}

// Connect reads the settings' files. It asks the server nothing yet.
func Connect(planner *chartplan.Planner, settings Settings) (*Cluster, error) {
	config, err := settings.restConfig()
	if err != nil {
		return nil, err
	}
	config.QPS, config.Burst = settings.QPS, settings.Burst
	config.WarningHandler = rest.NoWarnings{}
	server, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return nil, err
	}
	transport, err := rest.TransportFor(config)
	if err != nil {
		return nil, err
	}
	reader, err := planner.OpenTransport(chartplan.TransportSettings{
		Server:    server.String(),
		Transport: transport,
		Timeout:   readTimeout,
		DryRuns:   true,
		Storage:   chartplan.Storage(settings.Driver),
	})
	if err != nil {
		return nil, err
	}
	kubeconfig := sync.OnceValues(func() (string, error) { return settings.shareKubeconfig(config) })
	return &Cluster{Reader: reader, Kubeconfig: kubeconfig, planner: planner, config: config, transport: transport, host: server.Host, driver: settings.Driver}, nil
}

// Host is the API server's name and port.
func (c *Cluster) Host() string { return c.host }

func (c *Cluster) recordClient(ctx context.Context) (*corev1.CoreV1Client, error) {
	client := &http.Client{Transport: c.transport, Timeout: readTimeout}
	if deadline, ok := ctx.Deadline(); ok { // Helm's storage takes no context
		client.Timeout = max(time.Until(deadline), time.Nanosecond)
	}
	return corev1.NewForConfigAndClient(c.config, client)
}

func (c *Cluster) storageIn(core *corev1.CoreV1Client, namespace string) *storage.Storage {
	if c.driver == string(chartplan.StorageConfigMap) {
		return storage.Init(driver.NewConfigMaps(core.ConfigMaps(namespace)))
	}
	return storage.Init(driver.NewSecrets(core.Secrets(namespace)))
}

// Newest returns a release's newest revision. It is nil only if the server said that the release is not installed.
func (c *Cluster) Newest(ctx context.Context, namespace, name string) (*release.Release, error) {
	core, err := c.recordClient(ctx)
	if err != nil {
		return nil, err
	}
	found, err := c.storageIn(core, namespace).Last(name)
	if errors.Is(err, driver.ErrReleaseNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading the release's records from %s: %w", c.config.Host, err)
	}
	newest, ok := found.(*release.Release)
	if !ok || newest.Info == nil || newest.Chart == nil || newest.Chart.Metadata == nil {
		return nil, errors.New("the release's newest record is not one that Helm 3 or 4 writes")
	}
	if newest.Info.Status == common.StatusUninstalled {
		return nil, nil
	}
	return newest, nil
}
