package chartplan

/*
#include <chartplan.h>

extern void chartplanGoRead(void*, char*, char*, chartplan_reply*);
extern void chartplanGoWrite(void*, char*, char*, char*, char*, size_t, chartplan_reply*);
*/
import "C"

import (
	"context"
	"runtime"
	"unsafe"
)

// A Cluster holds credentials and connections. It is never changed.
type Cluster struct {
	handle *handle
}

// OpenCluster prepares to read a cluster with the library's own HTTP client. It asks the server nothing yet.
func (p *Planner) OpenCluster(settings ClusterSettings) (*Cluster, error) {
	return p.OpenClusterContext(context.Background(), settings)
}

// OpenClusterContext is [Planner.OpenCluster] with a context that can cancel it. The cluster does not keep the context.
func (p *Planner) OpenClusterContext(ctx context.Context, settings ClusterSettings) (*Cluster, error) {
	return within(ctx, p, func(c *call) (*Cluster, error) {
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

// OpenTransport prepares to reach a cluster through the program's own transport, which adds the credentials.
// It asks the server nothing yet.
//
// No redirect is followed. A request ends within 20 ms of its call's cancellation, and its context does not have the
// values of the call's. The transport's error or panic in a read is [ErrUnreachable], with its text.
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
		data := newUserData(reader)
		made, err := c.openReader(request, data, settings.DryRuns)
		if err != nil {
			freeUserData(data)
			return nil, err
		}
		return ownCluster(made, func() { freeUserData(data) }), nil
	})
}

func (c *call) openReader(request *C.char, reader unsafe.Pointer, dryRuns bool) (*C.chartplan_cluster, error) {
	setWrites := func(options *C.chartplan_options) {
		C.chartplan_options_set_write(options, C.chartplan_write_fn(C.chartplanGoWrite), reader)
		if dryRuns {
			C.chartplan_options_set_dry_run(options, C.chartplan_dry_run_fn(C.chartplanGoWrite), reader)
		}
	}
	if err := c.deriveLibrary(c.library, setWrites); err != nil {
		return nil, err
	}
	var made *C.chartplan_cluster
	err := c.takeError(C.chartplan_cluster_open_reader(c.library, request, C.chartplan_read_fn(C.chartplanGoRead), reader, &made))
	return made, err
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
