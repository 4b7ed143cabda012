package inspect

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Endpoint is a server that speaks Streamable HTTP.
type Endpoint struct {
	URL *url.URL
	// Header goes with each request.
	Header http.Header

	// token is from SignIn, and is kept in memory only.
	token  string
	latest atomic.Pointer[httpAnswer]
}

// httpAnswer is how the server answered a message.
type httpAnswer struct {
	status int
	header http.Header
}

func (e *Endpoint) talk(ctx context.Context, work func(*client) error) error {
	e.latest.Store(&httpAnswer{})
	httpClient := &http.Client{Transport: e, CheckRedirect: checkRedirect}
	err := Connected{&mcp.StreamableClientTransport{Endpoint: e.URL.String(), HTTPClient: httpClient}}.talk(ctx, work)
	if err == nil {
		return nil
	}
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		// Without the SDK's wrapping, and without the URL, whose query may hold a key.
		return fmt.Errorf("no answer from %s: %w", e.URL.Host, urlErr.Err)
	}
	switch status := e.latest.Load().status; status {
	case http.StatusUnauthorized, http.StatusForbidden:
		err = fmt.Errorf("%w\nHTTP %d: the server may want credentials in a header, or another host name", err, status)
	case http.StatusNotFound, http.StatusMethodNotAllowed:
		err = fmt.Errorf("%w\nHTTP %d: check the path; a Streamable HTTP endpoint usually ends in /mcp", err, status)
	}
	return err
}

// checkRedirect follows no redirect to another origin, because the user's headers may hold a password.
// The SDK's own check does not say where the redirect leads.
func checkRedirect(request *http.Request, earlier []*http.Request) error {
	const maxRedirects = 10
	to, first := request.URL, earlier[0].URL
	if to.Scheme != first.Scheme || to.Host != first.Host || len(earlier) > maxRedirects {
		return fmt.Errorf("it redirects to %s://%s%s; use that URL if you trust it", to.Scheme, to.Host, to.Path)
	}
	return nil
}

// RoundTrip adds the user's headers and token to each request.
func (e *Endpoint) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	if protocol, _ := request.Context().Value(protocolKey{}).(string); protocol != "" {
		request.Header.Set("Mcp-Protocol-Version", protocol)
	}
	if e.token != "" {
		request.Header.Set("Authorization", "Bearer "+e.token)
	}
	maps.Copy(request.Header, e.Header)
	request.Host = e.Header.Get("Host") // net/http ignores this one among the headers.
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if request.Method == http.MethodPost {
		e.latest.Store(&httpAnswer{response.StatusCode, response.Header})
	}
	response.Body = http.MaxBytesReader(nil, response.Body, mcp.DefaultMaxLineLength)
	return response, nil
}
