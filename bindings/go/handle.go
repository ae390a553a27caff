package chartplan

import (
	"runtime"
	"sync"
	"unsafe"
)

// A handle owns an object of the library, and frees it once it is closed and no call is using it.
// Closing never waits, so a callback may close what its own call uses.
type handle struct {
	object unsafe.Pointer
	free   func()

	mutex  sync.Mutex
	users  int
	closed bool
}

// newHandle makes a handle that the garbage collector closes, if its owner never does.
func newHandle[Owner any](owner *Owner, object unsafe.Pointer, free func()) *handle {
	h := &handle{object: object, free: free, users: 1}
	runtime.AddCleanup(owner, (*handle).close, h)
	return h
}

// acquire reports whether the handle is open. If so, the object lives until the matching release.
func (h *handle) acquire() bool {
	if h == nil {
		return false
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if !h.closed {
		h.users++
	}
	return !h.closed
}

func (h *handle) release() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.users--; h.users == 0 {
		h.free()
	}
}

func (h *handle) close() {
	if h == nil {
		return
	}
	h.mutex.Lock()
	wasClosed := h.closed
	h.closed = true
	h.mutex.Unlock()
	if !wasClosed {
		h.release()
	}
}
