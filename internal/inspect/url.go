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
	sender := &originSender{origin: endpoint, header: header}
	report, err := Server(ctx, &mcp.StreamableClientTransport{Endpoint: endpoint.String(), HTTPClient: &http.Client{Transport: sender}})
	if err == nil {
		return report, nil
	}
	if unsent, ok := errors.AsType[*url.Error](err); ok {
		// Without the SDK's wrapping, and without the URL, whose query may hold a key.
		return Report{}, printableError{fmt.Errorf("no answer from %s: %w", endpoint.Host, unsent.Err)}
	}
	switch status := sender.lastStatus.Load(); status {
	case http.StatusUnauthorized, http.StatusForbidden:
		err = fmt.Errorf("%w\nHTTP %d: the server may want credentials in a header, or another host name", err, status)
	case http.StatusNotFound, http.StatusMethodNotAllowed:
		err = fmt.Errorf("%w\nHTTP %d: check the path; a Streamable HTTP endpoint usually ends in /mcp", err, status)
	}
	return Report{}, err
}

// originSender adds the user's headers to each request. They may hold a password, so it talks to one origin only.
type originSender struct {
	origin     *url.URL
	header     http.Header
	lastStatus atomic.Int32
}

func (s *originSender) RoundTrip(request *http.Request) (*http.Response, error) {
	if to := request.URL; to.Scheme != s.origin.Scheme || to.Host != s.origin.Host {
		return nil, fmt.Errorf("it redirects to %s://%s%s; inspect that URL if you trust it", to.Scheme, to.Host, to.Path)
	}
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
