package chartplan

// #include <chartplan.h>
import "C"

import (
	"context"
	"io/fs"
	"runtime"
	"time"
	"unsafe"
)

// A ChartSource says where a chart is. Set one of Path, Files and Reference.
type ChartSource struct {
	Path      string      `request:"path"`      // a folder or a .tgz file
	Files     []ChartFile `request:"files"`     // a chart in memory; see FilesOf
	Reference string      `request:"reference"` // oci://host/path, a URL, repo/name, a name in Repository, or a path
	Links     Links       `request:"links"`     // where symbolic links below Path may lead

	Repository        string `request:"repository"`         // a Helm repository's URL, or oci://host/path
	Version           string `request:"version"`            // a version or a range; the default is the newest
	Devel             bool   `request:"devel"`              // with no Version, prereleases count too
	Digest            string `request:"digest"`             // as ChartOrigin.Digest; any other chart is an error
	Plan              *Plan  `request:"plan"`               // pins the version and digest that this plan had
	FetchDependencies bool   `request:"fetch_dependencies"` // adds those that a folder's charts/ lacks

	Username         string `request:"username"`
	Password         string `request:"password"`
	PassCredentials  bool   `request:"pass_credentials"` // to other hosts too
	TLS              TLS    `request:"inline"`
	PlainHTTP        bool   `request:"plain_http"`
	RepositoryConfig string `request:"repository_config"` // the path of Helm's repositories.yaml
	RegistryConfig   string `request:"registry_config"`   // the path of its registry logins
	DefaultConfig    bool   `request:"default_config"`    // finds those two, and Docker's logins, where Helm does

	Cache     string        `request:"cache"`           // a folder
	Refresh   bool          `request:"refresh"`         // asks the server even for an exact version in the cache
	CacheOnly bool          `request:"cache_only"`      // uses no network
	Timeout   time.Duration `request:"timeout_seconds"` // how long a server may stay silent, rounded up to seconds
}

// Links says where a chart's symbolic links may lead.
type Links string

const (
	LinksAnywhere Links = "anywhere" // as in Helm
	LinksInside   Links = "inside"   // only to files of the chart's own folder, which is the default
)

// TLS has the certificates for a cluster, a repository or a registry, each as PEM text or as the path of a file.
type TLS struct {
	CertificateAuthority     string `request:"certificate_authority"`
	CertificateAuthorityFile string `request:"certificate_authority_file"`
	ClientCertificate        string `request:"client_certificate"`
	ClientCertificateFile    string `request:"client_certificate_file"`
	ClientKey                string `request:"client_key"`
	ClientKeyFile            string `request:"client_key_file"`
	InsecureSkipVerify       bool   `request:"insecure_skip_tls_verify"`
}

// A ChartFile is one file of a chart in memory.
type ChartFile struct {
	Path    string  `request:"path"` // from the chart's root, such as "templates/service.yaml"
	Content Content `request:"inline"`
}

// FilesOf reads every file of a file system whose root is a chart's, for [ChartSource.Files].
// Embed a chart with the prefix "all:", or go:embed leaves out _helpers.tpl.
func FilesOf(chart fs.FS) ([]ChartFile, error) {
	var files []ChartFile
	err := fs.WalkDir(chart, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(chart, path)
		files = append(files, ChartFile{Path: path, Content: Bytes(data)})
		return err
	})
	if err != nil {
		return nil, &Error{Code: ErrFile, Message: err.Error(), cause: err}
	}
	return files, nil
}

// A Chart is loaded once and never changed, so any number of releases can share it.
type Chart struct {
	handle *handle
}

// LoadChart reads or downloads a chart.
func (p *Planner) LoadChart(ctx context.Context, source ChartSource) (*Chart, error) {
	return within(ctx, p, func(c *call) (*Chart, error) {
		request, err := c.request(source)
		if err != nil {
			return nil, err
		}
		var made *C.chartplan_chart
		if err := c.takeError(C.chartplan_chart_load(c.library, request, c.control, &made)); err != nil {
			return nil, err
		}
		return ownChart(made), nil
	})
}

// LoadArchive reads a chart from the bytes of a .tgz file.
func (p *Planner) LoadArchive(ctx context.Context, archive []byte) (*Chart, error) {
	return within(ctx, p, func(c *call) (*Chart, error) {
		var made *C.chartplan_chart
		data, size := unsafe.Pointer(unsafe.SliceData(archive)), C.size_t(len(archive))
		if err := c.takeError(C.chartplan_chart_load_archive(c.library, data, size, c.control, &made)); err != nil {
			return nil, err
		}
		return ownChart(made), nil
	})
}

func ownChart(made *C.chartplan_chart) *Chart {
	chart := &Chart{}
	chart.handle = newHandle(chart, unsafe.Pointer(made), func() { C.chartplan_chart_free(made) })
	return chart
}

// Close frees the chart, which may be nil, and returns nil.
func (chart *Chart) Close() error {
	if chart != nil {
		chart.handle.close()
	}
	return nil
}

func (c *call) borrowChart(chart *Chart) (*C.chartplan_chart, error) {
	if chart == nil {
		return nil, nil
	}
	object, err := c.borrow(chart.handle, "chart")
	runtime.KeepAlive(chart)
	return (*C.chartplan_chart)(object), err
}
