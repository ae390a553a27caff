package chartplan

// #include <chartplan.h>
import "C"

import (
	"bytes"
	"encoding/json"
	"unsafe"
)

// copyBytes is C.GoBytes without its limit of 2 GiB.
func copyBytes(data *C.char, size C.size_t) []byte {
	return bytes.Clone(unsafe.Slice((*byte)(unsafe.Pointer(data)), size))
}

// takeResult decodes a result's JSON into target, returns its output, and frees it.
func takeResult(result *C.chartplan_result, target any) ([]byte, error) {
	defer C.chartplan_result_free(result)
	if err := decodeJSON([]byte(C.GoString(C.chartplan_result_json(result))), target); err != nil {
		return nil, &Error{Code: ErrInternal, Message: "cannot read the library's result: " + err.Error(), cause: err}
	}
	var size C.size_t
	output := C.chartplan_result_output(result, &size)
	return copyBytes(output, size), nil
}

func (c *call) takePlan(result *C.chartplan_result) (*Plan, error) {
	defer C.chartplan_result_free(result)
	return c.wording.decodePlan(C.GoString(C.chartplan_result_json(result)))
}

// decodeJSON keeps numbers as json.Number, so that an integer of a manifest never prints as 1e+06.
func decodeJSON(data []byte, target any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(target)
}

// resultContent is how a result spells bytes.
type resultContent struct {
	Text   string `json:"text"`
	Base64 []byte `json:"base64"`
	Source string `json:"source"`
	Path   string `json:"path"`
}

func (c resultContent) String() string { return c.Text + string(c.Base64) }

// A Manifest is YAML that a chart gave.
type Manifest struct {
	Source string // the template, or for Rendering.Files the path below the output folder
	Text   string
}

func manifestsOf(contents []resultContent) []Manifest {
	var manifests []Manifest
	for _, content := range contents {
		manifests = append(manifests, Manifest{Source: content.Source + content.Path, Text: content.String()})
	}
	return manifests
}

// Contents is what a release is made of. It holds secrets.
type Contents struct {
	Manifests, Hooks, CRDs []Manifest
	Notes                  string
}

type resultContents struct {
	Manifests []resultContent `json:"manifests"`
	Hooks     []resultContent `json:"hooks"`
	CRDs      []resultContent `json:"crds"`
	Notes     resultContent   `json:"notes"`
}

func (r resultContents) contents() Contents {
	return Contents{
		Manifests: manifestsOf(r.Manifests),
		Hooks:     manifestsOf(r.Hooks),
		CRDs:      manifestsOf(r.CRDs),
		Notes:     r.Notes.String(),
	}
}
