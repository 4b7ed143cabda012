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

// URL inspects a server that speaks Streamable HTTP, and sends header with each request.
func URL(ctx context.Context, endpoint *url.URL, header http.Header) (Report, error) {
	sender := &headerSender{header: header}
	client := &http.Client{Transport: sender, CheckRedirect: checkRedirect}
	report, err := Server(ctx, &mcp.StreamableClientTransport{Endpoint: endpoint.String(), HTTPClient: client})
	if err == nil {
		return report, nil
	}
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		// Without the SDK's wrapping, and without the URL, whose query may hold a key.
		return Report{}, printableError{fmt.Errorf("no answer from %s: %w", endpoint.Host, urlErr.Err)}
	}
	switch status := sender.lastStatus.Load(); status {
	case http.StatusUnauthorized, http.StatusForbidden:
		err = fmt.Errorf("%w\nHTTP %d: the server may want credentials in a header, or another host name", err, status)
	case http.StatusNotFound, http.StatusMethodNotAllowed:
		err = fmt.Errorf("%w\nHTTP %d: check the path; a Streamable HTTP endpoint usually ends in /mcp", err, status)
	}
	return Report{}, err
}

// checkRedirect follows no redirect to another origin, because the user's headers may hold a password.
// The SDK's own check does not say where the redirect leads.
func checkRedirect(request *http.Request, earlier []*http.Request) error {
	const maxRedirects = 10
	if to, first := request.URL, earlier[0].URL; to.Scheme != first.Scheme || to.Host != first.Host || len(earlier) > maxRedirects {
		return fmt.Errorf("it redirects to %s://%s%s; inspect that URL if you trust it", to.Scheme, to.Host, to.Path)
	}
	return nil
}

// headerSender adds the user's headers to each request.
type headerSender struct {
	header     http.Header
	lastStatus atomic.Int32
}

func (s *headerSender) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	if protocol, _ := request.Context().Value(protocolKey{}).(string); protocol != "" {
		request.Header.Set("Mcp-Protocol-Version", protocol)
	}
	maps.Copy(request.Header, s.header)
	request.Host = s.header.Get("Host") // net/http ignores this one among the headers.
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if request.Method == http.MethodPost {
		s.lastStatus.Store(int32(response.StatusCode))
	}
	response.Body = http.MaxBytesReader(nil, response.Body, mcp.DefaultMaxLineLength)
	return response, nil
}
