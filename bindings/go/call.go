package chartplan

/*
#include <chartplan.h>
#include <stdlib.h>

extern void chartplanGoProgress(void*, char*, char*, uint64_t, uint64_t);
*/
import "C"

import (
	"context"
	"reflect"
	"runtime"
	"slices"
	"sync/atomic"
	"unsafe"
)

// A call holds what one function of the library borrows, until end.
type call struct {
	ctx          context.Context
	library      *C.chartplan_context // the planner's, with the options of this call
	cancellation *C.chartplan_cancellation

	wording wording
	parts   []reflect.Type // of the structs that its requests were written from

	progress func(Progress)
	panicked atomic.Pointer[any] // the first panic of a callback
	cleanups []func()
}

// within runs work, which calls the library, and gives back all that it borrowed.
func within[T any](ctx context.Context, p *Planner, work func(*call) (T, error)) (result T, err error) {
	c := &call{ctx: ctx, wording: p.wording}
	defer c.end()
	library, err := c.borrow(p.handle, "planner")
	if err != nil {
		return result, err
	}
	runtime.KeepAlive(p)
	if err := c.watchContext(); err != nil {
		return result, err
	}
	if err := c.deriveLibrary((*C.chartplan_context)(library), nil); err != nil {
		return result, err
	}
	result, err = work(c)
	return result, c.inOwnWords(err)
}

// deriveLibrary makes the context of this call. setMore, which may be nil, sets options of the caller's own.
func (c *call) deriveLibrary(planner *C.chartplan_context, setMore func(*C.chartplan_options)) error {
	var options *C.chartplan_options
	if err := takeError(C.chartplan_options_new(&options), nil); err != nil {
		return err
	}
	defer C.chartplan_options_free(options)
	C.chartplan_options_set_cancellation(options, c.cancellation)
	if c.progress, _ = c.ctx.Value(progressKey{}).(func(Progress)); c.progress != nil {
		C.chartplan_options_set_progress(options, C.chartplan_progress_fn(C.chartplanGoProgress), c.userData(c))
	}
	if setMore != nil {
		setMore(options)
	}
	var derived *C.chartplan_context
	if err := takeError(C.chartplan_context_with_options(planner, options, &derived), nil); err != nil {
		return err
	}
	c.library = derived
	c.atEnd(func() { C.chartplan_context_free(derived) })
	return nil
}

func (c *call) atEnd(cleanup func()) { c.cleanups = append(c.cleanups, cleanup) }

func (c *call) end() {
	for _, cleanup := range slices.Backward(c.cleanups) {
		cleanup()
	}
	if value := c.panicked.Load(); value != nil {
		panic(*value)
	}
}

func (c *call) borrow(h *handle, name string) (unsafe.Pointer, error) {
	if !h.acquire() {
		return nil, &Error{Code: ErrClosed, Message: "the " + name + " is closed"}
	}
	c.atEnd(h.release)
	return h.object, nil
}

func (c *call) watchContext() error {
	if c.ctx.Err() != nil {
		return &Error{Code: ErrCancelled, Message: c.ctx.Err().Error(), cause: c.ctx.Err()}
	}
	var cancellation *C.chartplan_cancellation
	if err := takeError(C.chartplan_cancellation_new(&cancellation), nil); err != nil {
		return err
	}
	c.cancellation = cancellation
	cancelled := make(chan struct{})
	stop := context.AfterFunc(c.ctx, func() {
		C.chartplan_cancel(cancellation)
		close(cancelled)
	})
	c.atEnd(func() {
		if !stop() {
			<-cancelled
		}
		C.chartplan_cancellation_free(cancellation)
	})
	return nil
}

// carryPanic is deferred in callbacks. A panic cannot unwind the library's thread, so it stops the call and goes on in
// the goroutine that made it.
func (c *call) carryPanic() {
	if value := recover(); value != nil {
		c.panicked.CompareAndSwap(nil, &value)
		C.chartplan_cancel(c.cancellation)
	}
}

func (c *call) userData(value any) unsafe.Pointer {
	data := newUserData(value)
	c.atEnd(func() { freeUserData(data) })
	return data
}

func (c *call) cString(text string) *C.char {
	copied := C.CString(text)
	c.atEnd(func() { C.free(unsafe.Pointer(copied)) })
	return copied
}

func (c *call) request(parts ...any) (*C.char, error) {
	c.noteParts(parts)
	text, err := encodeRequest(parts...)
	if err != nil {
		return nil, err
	}
	return c.cString(text), nil
}

// takeError gives the context's error as the cause, if the context is done.
func (c *call) takeError(failure *C.chartplan_error) error { return takeError(failure, c.ctx.Err()) }
