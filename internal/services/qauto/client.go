// Package qauto is the REST client for QAuto, hosted or local. It deals with pages, lost replies and what a backend can
// do, so that the services do not. It holds no sid: Client.As gives it one.
package qauto

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/segmentio/encoding/json" // the SDK's own choice; it saves a fifth of a read's CPU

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
	// Has is what the backend can do. It is set by WithCapabilities, and stays the same through a use case.
	Has models.Capabilities

	account   string
	authorize Authorizer
	bulk      bool
	revision  *revision
	// receipt, if set, names the change that its writes are a part of.
	receipt *models.Receipt
}

// backend is what the clients of all callers share.
type backend struct {
	Options
	http *http.Client
	// announced is from the latest good reply, because a bad one may come from a proxy.
	announced atomic.Pointer[models.Capabilities]
	// lateCars holds, by account, the time until which a lost car may still be stored.
	lateCars *lru.Cache[string, time.Time]
}

// New returns a client that sends no cookie.
func New(options Options) *Client {
	lateCars, _ := lru.New[string, time.Time](maxLateCars) // fails only for a size below one
	httpClient := &http.Client{
		Transport: options.Transport,
		// A redirect could carry a password to another host, or turn a POST into a GET.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	shared := &backend{Options: options, http: httpClient, lateCars: lateCars}
	if options.InProcess {
		shared.announced.Store(new(models.CapabilitiesIn(models.LocalExtensions)))
	}
	return &Client{backend: shared, authorize: WithSID("")}
}

// As returns a client for an account, whose requests get their sid from authorize.
func (c *Client) As(account string, authorize Authorizer) *Client {
	return &Client{backend: c.backend, account: models.FoldEmail(account), authorize: authorize}
}

// WithSID returns an Authorizer that always gives this sid.
func WithSID(sid string) Authorizer {
	return func(_ context.Context, send func(string) error) error { return send(sid) }
}

// Bulk returns a client for a long run of writes. It waits for a short rate limit to end, and logs its requests at
// DEBUG.
func (c *Client) Bulk() *Client {
	bulk := *c
	bulk.bulk = true
	return &bulk
}

// Backend says where the records are kept. Its URL has no credentials.
func (b *backend) Backend() models.Backend {
	if b.InProcess {
		return models.Backend{Kind: "local"}
	}
	address := *b.BaseURL
	address.User = nil
	return models.Backend{Kind: "remote", BaseURL: address.String()}
}

// envelope is QAuto's reply to a request that worked.
type envelope[T any] struct {
	Status     string `json:"status"`
	Data       *T     `json:"data"`
	TotalItems *int   `json:"totalItems"`
	sid        string
}

// call sends a request with the caller's sid, and decodes the reply. Every endpoint goes through it.
func call[T any](ctx context.Context, c *Client, req request) (envelope[T], error) {
	var reply envelope[T]
	err := c.authorize(ctx, func(sid string) error {
		req.sid, req.quiet, req.revision = sid, c.bulk, c.revision.header()
		req.account = cmp.Or(req.account, c.account)
		req.change = c.changeHeader(req)
		response, err := c.sendAndRetry(ctx, req)
		if err != nil {
			return err
		}
		if json.Unmarshal(response.body, &reply) != nil || reply.Status != "ok" || reply.Data == nil && !req.noData {
			return c.notTheAPI(req, response)
		}
		c.announced.Store(new(models.CapabilitiesIn(response.header.Get(models.ExtensionsHeader))))
		if c.revision != nil && c.Has.Revisions {
			c.revision.update(req, response)
		}
		c.noteChange(response)
		reply.sid = response.sid()
		return nil
	})
	return reply, err
}

// fetch returns the data of a reply.
func fetch[T any](ctx context.Context, c *Client, req request) (data T, err error) {
	reply, err := call[T](ctx, c, req)
	if err != nil || reply.Data == nil {
		return data, err
	}
	return *reply.Data, nil
}
