package api

import (
	"context"
	"net/http"
	"net/http/httptest"
)

// Transport calls the API without a socket, so that one REST client serves both backends.
func (a *API) Transport() http.RoundTripper { return transport{a} }

type transport struct{ api http.Handler }

// RoundTrip runs the handler in the caller's goroutine.
func (t transport) RoundTrip(sent *http.Request) (*http.Response, error) {
	ctx := sent.Context()
	received := sent.WithContext(withoutValues{ctx})
	if received.Body == nil {
		received.Body = http.NoBody
	}
	defer received.Body.Close()

	recorder := httptest.NewRecorder()
	if ctx.Err() == nil {
		t.api.ServeHTTP(recorder, received)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	response := recorder.Result()
	response.Request, response.ContentLength = sent, int64(recorder.Body.Len())
	return response, nil
}

// withoutValues keeps a context's cancellation and hides its values, as a real network does.
type withoutValues struct{ context.Context }

func (withoutValues) Value(any) any { return nil }
