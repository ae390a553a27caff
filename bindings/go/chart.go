package chartplan

// #include <chartplan.h>
import "C"

import (
	"context"
	"io/fs"
	"runtime"
	"unsafe"
)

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
		if err := c.takeError(C.chartplan_chart_load(c.library, request, nil, &made)); err != nil {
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
		if err := c.takeError(C.chartplan_chart_load_archive(c.library, data, size, nil, &made)); err != nil {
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
