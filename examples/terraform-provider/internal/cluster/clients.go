package cluster

import (
	"helm.sh/helm/v4/pkg/action"
	"helm.sh/helm/v4/pkg/kube"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

// FieldManager is the name under which Helm writes. Its default is the program's name, with which the helm command
// would conflict over every field.
const FieldManager = "helm"

func init() { kube.ManagedFieldsManager = FieldManager }

// helmConfiguration discovers the cluster afresh, since another resource may just have installed a CRD.
func (c *Cluster) helmConfiguration(namespace string) (*action.Configuration, error) {
	client, err := discovery.NewDiscoveryClientForConfig(c.config)
	if err != nil {
		return nil, err
	}
	getter := clients{config: c.config, discovery: memory.NewMemCacheClient(client), namespace: namespace}
	configuration := action.NewConfiguration()
	return configuration, configuration.Init(getter, namespace, c.driver)
}

// clients is the RESTClientGetter of one Helm action.
type clients struct {
	config    *rest.Config
	discovery discovery.CachedDiscoveryInterface
	namespace string
}

func (c clients) ToRESTConfig() (*rest.Config, error) { return rest.CopyConfig(c.config), nil }

func (c clients) ToDiscoveryClient() (discovery.CachedDiscoveryInterface, error) {
	return c.discovery, nil
}

func (c clients) ToRESTMapper() (meta.RESTMapper, error) {
	return restmapper.NewDeferredDiscoveryRESTMapper(c.discovery), nil
}

// ToRawKubeConfigLoader is asked only for the namespace.
func (c clients) ToRawKubeConfigLoader() clientcmd.ClientConfig {
	overrides := &clientcmd.ConfigOverrides{Context: api.Context{Namespace: c.namespace}}
	return clientcmd.NewDefaultClientConfig(api.Config{}, overrides)
}
