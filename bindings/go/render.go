package chartplan

// #include <chartplan.h>
import "C"

import (
	"context"
	"unsafe"
)

// A Rendering is a chart rendered with no cluster. It holds secrets.
type Rendering struct {
	Output string // what `helm template` prints
	Contents
	Files    []Manifest // what `helm template --output-dir` writes
	Warnings []string
}

// Render does what `helm template` does. It takes no unknown value.
func (p *Planner) Render(ctx context.Context, release Release, options RenderOptions) (*Rendering, error) {
	return within(ctx, p, func(c *call) (*Rendering, error) {
		r, err := c.lend(release, options)
		if err != nil {
			return nil, err
		}
		var result *C.chartplan_result
		if err := r.takeError(C.chartplan_render(c.library, r.argument, nil, &result)); err != nil {
			return nil, err
		}
		var fields struct {
			resultContents
			Files    []resultContent `json:"files"`
			Warnings []string        `json:"warnings"`
		}
		output, err := takeResult(result, &fields)
		if err != nil {
			return nil, err
		}
		return &Rendering{
			Output:   unsafe.String(unsafe.SliceData(output), len(output)), // nothing else has these bytes
			Contents: fields.contents(),
			Files:    manifestsOf(fields.Files),
			Warnings: fields.Warnings,
		}, nil
	})
}
