package localapi

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
)

// Transport returns a way to the API that needs no socket, so that one client serves both backends.
func (a *API) Transport() http.RoundTripper { return transport{a} }

type transport struct{ api http.Handler }

// RoundTrip runs the handler in the caller's goroutine.
func (t transport) RoundTrip(sent *http.Request) (*http.Response, error) {
	ctx := sent.Context()
	received := sent.WithContext(valueless{ctx})
	if received.Body == nil {
		received.Body = http.NoBody
	}
	defer received.Body.Close()

	reply := recorder{header: http.Header{}}
	if ctx.Err() == nil {
		t.api.ServeHTTP(&reply, received)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return &http.Response{
		Status:        fmt.Sprint(reply.status, " ", http.StatusText(reply.status)),
		StatusCode:    reply.status,
		Proto:         "HTTP/1.1",
		ProtoMajor:    1,
		ProtoMinor:    1,
		Header:        reply.header,
		Body:          io.NopCloser(&reply.Buffer),
		ContentLength: int64(reply.Len()),
		Request:       sent,
	}, nil
}

// valueless passes on a context's end but, like a network, none of its values.
type valueless struct{ context.Context }

func (valueless) Value(any) any { return nil }

// recorder is an http.ResponseWriter that keeps the reply in memory.
type recorder struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *recorder) Header() http.Header    { return r.header }
func (r *recorder) WriteHeader(status int) { r.status = status }
