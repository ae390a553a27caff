package chartplan

/*
#include <chartplan.h>

extern void chartplanGoRead(void*, char*, char*, chartplan_reply*);
*/
import "C"

import (
	"context"
	"runtime"
	"time"
	"unsafe"
)

// ClusterSettings say how to reach a cluster. They need a kubeconfig, a Server, InCluster or Unknown: no address is
// guessed. Server and the fields below it are laid over the kubeconfig, if there is one.
type ClusterSettings struct {
	// Unknown is for a cluster that is not known yet, and takes no other field.
	Unknown bool `request:"unknown"`

	KubeconfigPaths   []string      `request:"kubeconfig_paths"` // merged in order
	KubeconfigContent string        `request:"kubeconfig_content"`
	DefaultKubeconfig bool          `request:"default_kubeconfig"` // $KUBECONFIG, or else ~/.kube/config
	Context           string        `request:"context"`
	InCluster         bool          `request:"in_cluster"` // the service account of the program's pod
	Storage           Storage       `request:"storage"`
	Namespace         string        `request:"namespace"`       // for releases that name none
	Timeout           time.Duration `request:"timeout_seconds"` // how long the server may stay silent

	Server        string      `request:"server"`
	TLSServerName string      `request:"tls_server_name"`
	TLS           TLS         `request:"inline"`
	ProxyURL      string      `request:"proxy_url"`
	Token         string      `request:"token"`
	TokenFile     string      `request:"token_file"`
	Username      string      `request:"username"`
	Password      string      `request:"password"`
	Exec          *ExecPlugin `request:"exec"`
	AsUser        string      `request:"as_user"`
	AsUID         string      `request:"as_uid"`
	AsGroups      []string    `request:"as_groups"`
}

// An ExecPlugin is a program that gives credentials, as in a kubeconfig.
type ExecPlugin struct {
	Command            string            `request:"command"`
	APIVersion         string            `request:"api_version"`
	Args               []string          `request:"args"`
	Env                map[string]string `request:"env"`
	InteractiveMode    string            `request:"interactive_mode"`
	ProvideClusterInfo bool              `request:"provide_cluster_info"`
}

// Storage is where Helm keeps its records, as HELM_DRIVER says.
type Storage string

const (
	StorageSecret    Storage = "secret" // the default
	StorageConfigMap Storage = "configmap"
)

// A Cluster holds credentials and connections. It is only ever read.
type Cluster struct {
	handle *handle
}

// OpenCluster prepares to read a cluster with the library's own HTTP client. It asks the server nothing yet.
func (p *Planner) OpenCluster(settings ClusterSettings) (*Cluster, error) {
	return within(context.Background(), p, func(c *call) (*Cluster, error) {
		request, err := c.request(settings)
		if err != nil {
			return nil, err
		}
		var made *C.chartplan_cluster
		if err := c.takeError(C.chartplan_cluster_open(c.library, request, &made)); err != nil {
			return nil, err
		}
		return ownCluster(made, func() {}), nil
	})
}

// OpenTransport prepares to read a cluster through the program's own transport, which adds the credentials.
// It asks the server nothing yet.
func (p *Planner) OpenTransport(settings TransportSettings) (*Cluster, error) {
	return within(context.Background(), p, func(c *call) (*Cluster, error) {
		request, err := c.request(settings)
		if err != nil {
			return nil, err
		}
		reader, err := newReader(settings, p.limits)
		if err != nil {
			return nil, err
		}
		var made *C.chartplan_cluster
		read, data := C.chartplan_read_fn(C.chartplanGoRead), newUserData(reader)
		if err := c.takeError(C.chartplan_cluster_open_reader(c.library, request, read, data, &made)); err != nil {
			freeUserData(data)
			return nil, err
		}
		return ownCluster(made, func() { freeUserData(data) }), nil
	})
}

func ownCluster(made *C.chartplan_cluster, afterFree func()) *Cluster {
	cluster := &Cluster{}
	cluster.handle = newHandle(cluster, unsafe.Pointer(made), func() {
		C.chartplan_cluster_free(made)
		afterFree()
	})
	return cluster
}

// Close frees the cluster, which may be nil, and returns nil.
func (cluster *Cluster) Close() error {
	if cluster != nil {
		cluster.handle.close()
	}
	return nil
}

func (c *call) borrowCluster(cluster *Cluster) (*C.chartplan_cluster, error) {
	if cluster == nil {
		return nil, nil
	}
	object, err := c.borrow(cluster.handle, "cluster")
	runtime.KeepAlive(cluster)
	return (*C.chartplan_cluster)(object), err
}
