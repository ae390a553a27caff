package chartplan

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	defaultReadTimeout = time.Minute
	defaultReplyBytes  = 256 << 20
)

// A reader sends the library's requests, and Helm's in an apply. It follows no redirect, which could take the
// credentials to another host.
type reader struct {
	server     string
	transport  http.RoundTripper
	timeout    time.Duration
	replyBytes int64 // one more than the limit, so that the library refuses a reply that was cut
}

func newReader(settings TransportSettings, limits Limits) (*reader, error) {
	server, err := url.Parse(settings.Server)
	if err != nil || server.Scheme == "" || server.Host == "" || strings.ContainsAny(settings.Server, "?#") {
		return nil, invalid("server", "must be a URL such as https://host:6443")
	}
	if server.User != nil {
		return nil, invalid("server", "must hold no credentials: the transport adds them")
	}
	if settings.Transport == nil {
		return nil, invalid("transport", "is required")
	}
	return &reader{
		server:     strings.TrimRight(settings.Server, "/"),
		transport:  settings.Transport,
		timeout:    cmp.Or(settings.Timeout, defaultReadTimeout),
		replyBytes: min(cmp.Or(limits.ReplyBytes, defaultReplyBytes), math.MaxInt64-1) + 1,
	}, nil
}

// send tries again when a busy server says when to, as client-go's own requests do.
func (r *reader) send(ctx context.Context, method, path string, header http.Header, content []byte) (int, []byte, error) {
	const mostAttempts, longestPause = 10, 60
	for attempt := 1; ; attempt++ {
		response, body, err := r.sendOnce(ctx, method, path, header.Clone(), content)
		if err != nil {
			return 0, nil, err
		}
		seconds, err := strconv.Atoi(response.Header.Get("Retry-After"))
		isBusy := response.StatusCode == http.StatusTooManyRequests || response.StatusCode >= http.StatusInternalServerError
		if !isBusy || err != nil || seconds > longestPause || attempt == mostAttempts {
			return response.StatusCode, body, nil
		}
		select {
		case <-ctx.Done():
			return 0, nil, ctx.Err()
		case <-time.After(time.Duration(seconds) * time.Second):
		}
	}
}

func (r *reader) sendOnce(ctx context.Context, method, path string, header http.Header, content []byte) (_ *http.Response, body []byte, err error) {
	// Reads are shared between calls, so there is no one goroutine for a panic to go on in.
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("the transport panicked: %v", value)
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, r.timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, r.server+path, bytes.NewReader(content))
	if err != nil {
		return nil, nil, err
	}
	request.Header = header
	response, err := r.transport.RoundTrip(request)
	if err != nil {
		return nil, nil, fmt.Errorf("%s %s: %w", method, request.URL, err)
	}
	defer response.Body.Close()

	body, err = io.ReadAll(io.LimitReader(response.Body, r.replyBytes))
	if err != nil {
		return nil, nil, fmt.Errorf("%s %s: %w", method, request.URL, err)
	}
	return response, body, nil
}
