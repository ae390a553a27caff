package chartplan

// #include <chartplan.h>
import "C"

import "context"

// A ChartDescription says what a chart is and where it came from.
type ChartDescription struct {
	Metadata Metadata    `json:"metadata"`
	Digest   string      `json:"digest"` // of all that a render can see
	Origin   ChartOrigin `json:"origin"`
}

// A ChartOrigin is where a chart was loaded from.
type ChartOrigin struct {
	Reference string  `json:"reference"`
	Digest    string  `json:"digest"` // what the repository or registry calls the archive
	Signer    *Signer `json:"signer"` // nil unless it was loaded with [ChartSource.Verify]
}

// A Signer is the OpenPGP key that signed a chart.
type Signer struct {
	Name        string `json:"name"`        // such as "Publisher <publisher@example.com>"
	Fingerprint string `json:"fingerprint"` // of the primary key, in hex
}

// Metadata is a Chart.yaml.
type Metadata struct {
	APIVersion   string            `json:"apiVersion"`
	Name         string            `json:"name"`
	Version      string            `json:"version"`
	AppVersion   string            `json:"appVersion"`
	KubeVersion  string            `json:"kubeVersion"`
	Type         string            `json:"type"`
	Description  string            `json:"description"`
	Home         string            `json:"home"`
	Icon         string            `json:"icon"`
	Sources      []string          `json:"sources"`
	Keywords     []string          `json:"keywords"`
	Condition    string            `json:"condition"`
	Tags         string            `json:"tags"`
	Deprecated   bool              `json:"deprecated"`
	Annotations  map[string]string `json:"annotations"`
	Maintainers  []Maintainer      `json:"maintainers"`
	Dependencies []Dependency      `json:"dependencies"`
}

// A Maintainer is an entry of [Metadata].
type Maintainer struct {
	Name  string `json:"name"`
	Email string `json:"email"`
	URL   string `json:"url"`
}

// A Dependency is an entry of [Metadata].
type Dependency struct {
	Name         string   `json:"name"`
	Version      string   `json:"version"`
	Repository   string   `json:"repository"`
	Alias        string   `json:"alias"`
	Condition    string   `json:"condition"`
	Tags         []string `json:"tags"`
	Enabled      bool     `json:"enabled"`
	ImportValues []any    `json:"import-values"`
}

// Describe returns a chart's metadata, digest and origin.
func (p *Planner) Describe(chart *Chart) (*ChartDescription, error) {
	return within(context.Background(), p, func(c *call) (*ChartDescription, error) {
		borrowed, err := c.borrowChart(chart)
		if err != nil {
			return nil, err
		}
		var result *C.chartplan_result
		if err := c.takeError(C.chartplan_chart_describe(c.library, borrowed, &result)); err != nil {
			return nil, err
		}
		var description ChartDescription
		if _, err := takeResult(result, &description); err != nil {
			return nil, err
		}
		return &description, nil
	})
}
