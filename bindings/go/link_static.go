//go:build chartplan_static

package chartplan

// #cgo pkg-config: chartplan-standalone
import "C"
