package chartplan

// #include <chartplan.h>
import "C"

import (
	"context"
	"unsafe"
)

// decodeText has the library turn a saved file into UTF-8. name is for errors.
func decodeText(name string, data []byte) (string, error) {
	planner, err := defaultPlanner()
	if err != nil {
		return "", err
	}
	return within(context.Background(), planner, func(c *call) (string, error) {
		var result *C.chartplan_result
		bytes := (*C.char)(unsafe.Pointer(unsafe.SliceData(data)))
		if err := c.takeError(C.chartplan_decode_text(c.library, c.cString(name), bytes, C.size_t(len(data)), &result)); err != nil {
			return "", err
		}
		text, err := takeResult(result, &struct{}{})
		return string(text), err
	})
}
