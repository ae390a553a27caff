package chartplan

// #include <chartplan.h>
import "C"

import "slices"

// Version returns the version of the C library, such as "0.1.0".
func Version() string { return C.GoString(C.chartplan_version()) }

// Support is what the C library says that it supports. A shared library may be newer than this package.
type Support struct {
	Version       string        `json:"version"`
	HelmVersions  []HelmVersion `json:"helm_versions"` // newest first
	Formats       Formats       `json:"formats"`
	ReportFormats []Format      `json:"report_formats"`
	// Requests has the fields of each request, as in Requests["plan"]["old_values"].
	Requests map[string]map[string]RequestField `json:"requests"`
	Features []string                           `json:"features"`
	// FailOnCodes is what [Release.FailOn] and [Planner.Matching] take.
	FailOnCodes []string `json:"fail_on_codes"`
	// Advice has the sentence for each [Notice.Remedy], in which {} stands for the notice's subject.
	Advice       map[Interface]map[string]string `json:"advice"`
	AdviceInSets map[Interface]map[string]string `json:"advice_in_sets"` // the same, for the releases of a helmfile
}

// A HelmVersion is a Helm that charts can be rendered as.
type HelmVersion struct {
	Version           string   `json:"version"`
	Aliases           []string `json:"aliases"` // such as "4"
	IsDefault         bool     `json:"is_default"`
	AppliesServerSide bool     `json:"applies_server_side"`
}

// Formats has the version of requests that the library reads, and those of the documents that it writes.
type Formats struct {
	Request string `json:"request"`
	Plan    string `json:"plan"`
	SetPlan string `json:"set_plan"`
	Memory  string `json:"memory"`
	State   string `json:"state"`
}

// A RequestField is one field of a request.
type RequestField struct {
	Choices []string `json:"choices"` // empty unless it takes one of a few names
}

// Describe asks the C library what it supports.
func Describe() (*Support, error) {
	var result *C.chartplan_result
	if err := takeError(C.chartplan_describe(&result), nil); err != nil {
		return nil, err
	}
	var support Support
	if _, err := takeResult(result, &support); err != nil {
		return nil, err
	}
	return &support, nil
}

// Helm returns the version that has this name or alias, or the default for "", and whether there is one.
func (s *Support) Helm(name string) (HelmVersion, bool) {
	for _, helm := range s.HelmVersions {
		if helm.Version == name || slices.Contains(helm.Aliases, name) || (name == "" && helm.IsDefault) {
			return helm, true
		}
	}
	return HelmVersion{}, false
}

// HelmNames returns the aliases and then the versions, each oldest first. A [Release.HelmVersion] can also be "auto",
// or a version near one of these.
func (s *Support) HelmNames() []string {
	var aliases, versions []string
	for _, helm := range slices.Backward(s.HelmVersions) {
		aliases, versions = append(aliases, helm.Aliases...), append(versions, helm.Version)
	}
	return append(aliases, versions...)
}
