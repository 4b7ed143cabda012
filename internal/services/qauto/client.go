// Package qauto is the REST client for QAuto, hosted or local. It holds no sid: Client.As lends it one.
package qauto

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"qauto-mcp/internal/models"
)

// Options set up a Client.
type Options struct {
	// BaseURL ends in /api.
	BaseURL   *url.URL
	Transport http.RoundTripper
	// InProcess says that Transport leads to the local garage rather than to a network.
	InProcess bool
	// Timeout bounds one request.
	Timeout time.Duration
	Log     *slog.Logger
	// LogBodyChars is how much of each body the debug log holds; zero is none.
	LogBodyChars int
}

// Authorizer calls send with a sid, and may call it again with another if QAuto refuses the first.
type Authorizer func(ctx context.Context, send func(sid string) error) error

// Client calls QAuto's endpoints. It is safe for concurrent use.
type Client struct {
	*backend
	authorize Authorizer
}

// backend is what the clients of all callers share.
type backend struct {
	Options
	http       *http.Client
	extensions atomic.Value // the header of the latest good reply; a bad one may be a proxy's
}

// New returns a client that sends no cookie.
func New(options Options) *Client {
	return &Client{
		backend: &backend{Options: options, http: &http.Client{
			Transport: options.Transport,
			// A redirect could carry a password to another host, or turn a POST into a GET.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		}},
		authorize: withSID(""),
	}
}

// As returns a client whose requests get their sid from authorize.
func (c *Client) As(authorize Authorizer) *Client {
	return &Client{backend: c.backend, authorize: authorize}
}

// WithSID returns a client that sends this one sid.
func (c *Client) WithSID(sid string) *Client { return c.As(withSID(sid)) }

func withSID(sid string) Authorizer {
	return func(_ context.Context, send func(string) error) error { return send(sid) }
}

// Supports reports whether the backend's latest reply announced an extension.
func (c *Client) Supports(extension models.Extension) bool {
	header, _ := c.extensions.Load().(string)
	return strings.Contains(header, string(extension))
}

// IsLocalGarage reports whether the backend is a local garage, in this process or behind a URL.
func (c *Client) IsLocalGarage() bool { return c.Supports(models.AnyCar) }

// Address is the base URL without its credentials, or empty for the local garage.
func (b *backend) Address() string {
	if b.InProcess {
		return ""
	}
	address := *b.BaseURL
	address.User = nil
	return address.String()
}

// envelope is QAuto's reply to a request that worked.
type envelope[T any] struct {
	Status     string `json:"status"`
	Data       *T     `json:"data"`
	TotalItems *int   `json:"totalItems"`
	sid        string
}

// call is the one way from an endpoint to the wire.
func call[T any](ctx context.Context, c *Client, req request) (envelope[T], error) {
	var reply envelope[T]
	err := c.authorize(ctx, func(sid string) error {
		req.sid = sid
		response, err := c.sendAndRetry(ctx, req)
		if err != nil {
			return err
		}
		if json.Unmarshal(response.body, &reply) != nil || reply.Status != "ok" || reply.Data == nil && !req.noData {
			return c.notTheAPI(req, response)
		}
		c.extensions.Store(response.header.Get(models.ExtensionsHeader))
		reply.sid = response.sid()
		return nil
	})
	return reply, err
}

// fetch returns the data of a reply.
func fetch[T any](ctx context.Context, c *Client, req request) (T, error) {
	reply, err := call[T](ctx, c, req)
	if err != nil {
		var none T
		return none, err
	}
	return *reply.Data, nil
}

// perform is fetch for a reply whose data nobody needs.
func perform(ctx context.Context, c *Client, req request) error {
	req.noData = true
	_, err := call[json.RawMessage](ctx, c, req)
	return err
}
