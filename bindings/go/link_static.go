//go:build chartplan_static

package chartplan

// #cgo pkg-config: chartplan-static
import "C"
