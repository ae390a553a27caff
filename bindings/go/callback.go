package chartplan

// #include <chartplan.h>
// #include <stdlib.h>
import "C"

import (
	"context"
	"net/http"
	"runtime/cgo"
	"time"
	"unsafe"
)

// newUserData lets the library keep a reference to a Go value. A cgo.Handle is a small integer, which must never be
// held as a pointer, so it is put in C's memory.
func newUserData(value any) unsafe.Pointer {
	data := C.malloc(C.sizeof_uintptr_t)
	*(*cgo.Handle)(data) = cgo.NewHandle(value)
	return data
}

func fromUserData[T any](data unsafe.Pointer) T { return (*cgo.Handle)(data).Value().(T) }

func freeUserData(data unsafe.Pointer) {
	(*cgo.Handle)(data).Delete()
	C.free(data)
}

func answer(reply *C.chartplan_reply, status int, body []byte, err error) {
	if err == nil {
		C.chartplan_reply_set(reply, C.int(status), unsafe.Pointer(unsafe.SliceData(body)), C.size_t(len(body)))
		return
	}
	message := C.CString(err.Error())
	defer C.free(unsafe.Pointer(message))
	C.chartplan_reply_fail(reply, message)
}

// The library does not tell a reader which call it serves, only whether that call is cancelled.
const cancellationPoll = 20 * time.Millisecond

// contextOf gives a context that ends with the call that waits for reply. Call stop before the callback returns.
func contextOf(reply *C.chartplan_reply) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		defer cancel()
		for !C.chartplan_reply_is_cancelled(reply) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(cancellationPoll):
			}
		}
	}()
	return ctx, func() {
		cancel()
		<-stopped
	}
}

//export chartplanGoProgress
func chartplanGoProgress(data unsafe.Pointer, stage, subject *C.char, done, total C.uint64_t) {
	c := fromUserData[*call](data)
	defer c.carryPanic()
	c.progress(Progress{Stage: C.GoString(stage), Subject: C.GoString(subject), Done: uint64(done), Total: uint64(total)})
}

//export chartplanGoFinalPlan
func chartplanGoFinalPlan(data unsafe.Pointer, text *C.char) {
	a := fromUserData[*applyCall](data)
	defer a.carryPanic()
	err := a.finalPlan(C.GoString(text))
	// The function may have ended the context, of which the library would hear only once Helm has started.
	if a.finalPlanErr = err; err != nil || a.ctx.Err() != nil {
		C.chartplan_cancel(a.cancellation)
	}
}

//export chartplanGoOutput
func chartplanGoOutput(data unsafe.Pointer, line *C.char) {
	a := fromUserData[*applyCall](data)
	defer a.carryPanic()
	a.output(C.GoString(line))
}

//export chartplanGoPostRender
func chartplanGoPostRender(data unsafe.Pointer, manifests *C.char, size C.size_t, reply *C.chartplan_reply) {
	r := fromUserData[*releaseCall](data)
	defer r.carryPanic()
	body, err := r.postRender(r.ctx, copyBytes(manifests, size))
	if err != nil {
		r.postRenderErr = err
	}
	// The post-renderer may have seen the context end before the library was told.
	if r.ctx.Err() != nil {
		C.chartplan_cancel(r.cancellation)
	}
	answer(reply, 0, body, err)
}

//export chartplanGoRead
func chartplanGoRead(data unsafe.Pointer, path, accept *C.char, reply *C.chartplan_reply) {
	ctx, stop := contextOf(reply)
	defer stop()
	header := http.Header{"Accept": {C.GoString(accept)}}
	status, body, err := fromUserData[*reader](data).send(ctx, http.MethodGet, C.GoString(path), header, nil)
	answer(reply, status, body, err)
}

//export chartplanGoWrite
func chartplanGoWrite(data unsafe.Pointer, method, path, contentType, content *C.char, size C.size_t, reply *C.chartplan_reply) {
	ctx, stop := contextOf(reply)
	defer stop()
	header := http.Header{"Accept": {"application/json"}, "Content-Type": {C.GoString(contentType)}}
	status, body, err := fromUserData[*reader](data).send(ctx, C.GoString(method), C.GoString(path), header, copyBytes(content, size))
	answer(reply, status, body, err)
}
