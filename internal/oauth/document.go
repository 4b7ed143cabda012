package oauth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"code.dny.dev/ssrf"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/sync/semaphore"
)

// A stranger chooses a document's URL, so everything about it has a limit.
const (
	maxDocumentBytes   = 8 << 10
	maxCachedDocuments = 256
	maxFetchesAtOnce   = 16
	fetchTimeout       = 5 * time.Second
	defaultCacheTime   = 5 * time.Minute
	longestCacheTime   = 24 * time.Hour
)

// publicOnly refuses private and other special addresses.
// The dialer asks it after the name is resolved, so DNS cannot trick it.
var publicOnly = ssrf.New(ssrf.WithAnyPort()).Safe

// knownApps stand in for the documents of well-known hosts, whose sites refuse requests from some data centres.
var knownApps = map[string]client{
	"https://claude.ai/oauth/mcp-oauth-client-metadata": {
		Name: "Claude", Redirects: []string{"https://claude.ai/api/mcp/auth_callback"},
	},
	"https://claude.ai/oauth/claude-code-client-metadata": {
		Name: "Claude Code", Redirects: []string{"http://localhost/callback", "http://127.0.0.1/callback"},
	},
	"https://chatgpt.com/oauth/client.json": {
		Name: "ChatGPT", Redirects: []string{"https://chatgpt.com/connector_platform_oauth_redirect"},
	},
	"https://chatgpt.com/oauth/codex/client.json": {
		Name: "Codex", Redirects: []string{"http://127.0.0.1/callback"},
	},
	"https://vscode.dev/oauth/client-metadata.json": {
		Name: "Visual Studio Code", Redirects: []string{"http://127.0.0.1/", "https://vscode.dev/redirect"},
	},
}

// documents reads client ID metadata documents: an app's id is a URL, where the app describes itself.
type documents struct {
	http    *http.Client
	fetches *semaphore.Weighted
	cache   *lru.Cache[string, cachedDocument]
}

type cachedDocument struct {
	app   client
	until time.Time
}

func newDocuments() *documents {
	cache, _ := lru.New[string, cachedDocument](maxCachedDocuments) // fails only for a size below one
	return &documents{cache: cache, fetches: semaphore.NewWeighted(maxFetchesAtOnce), http: &http.Client{
		// It uses no proxy, which would hide the real address from the dialer.
		Transport: &http.Transport{
			DialContext:         (&net.Dialer{Control: publicOnly, Timeout: fetchTimeout}).DialContext,
			TLSHandshakeTimeout: fetchTimeout, MaxResponseHeaderBytes: maxBodyBytes, DisableKeepAlives: true,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Timeout:       fetchTimeout,
	}}
}

func isDocumentURL(id string) bool {
	address, ok := parsePlainURL(id)
	return ok && address.Scheme == "https" && len(address.Path) > 1 &&
		!slices.ContainsFunc(strings.Split(address.Path, "/"), func(part string) bool { return part == "." || part == ".." })
}

// find fetches even a known app's document if the app asks for a redirect that is new to us. Failures are not cached.
func (d *documents) find(ctx context.Context, id, redirect string, now time.Time) (client, error) {
	if app := knownApps[id]; app.allows(redirect) {
		return app, nil
	}
	if cached, found := d.cache.Get(id); found && now.Before(cached.until) {
		return cached.app, nil
	}
	app, keep, err := d.fetch(ctx, id)
	if err != nil {
		return client{}, fmt.Errorf("reading the client's document: %w", err)
	}
	d.cache.Add(id, cachedDocument{app, now.Add(keep)})
	return app, nil
}

func (d *documents) fetch(ctx context.Context, id string) (app client, keep time.Duration, err error) {
	if !d.fetches.TryAcquire(1) {
		return app, 0, errors.New("too many are being fetched")
	}
	defer d.fetches.Release(1)

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, id, nil)
	if err != nil {
		return app, 0, err
	}
	request.Header.Set("Accept", "application/json")
	response, err := d.http.Do(request)
	if err != nil {
		return app, 0, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return app, 0, fmt.Errorf("%s answered HTTP %d", id, response.StatusCode)
	}
	body, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxDocumentBytes))
	if err != nil {
		return app, 0, err
	}
	app, err = parseDocument(id, body)
	return app, cacheTime(response.Header), err
}

func parseDocument(id string, body []byte) (client, error) {
	// The SDK's type decodes itself, so more fields cannot be added by embedding it.
	var described oauthex.ClientRegistrationResponse
	var more struct {
		AuthMethods []string `json:"token_endpoint_auth_methods_supported"`
	}
	if json.Unmarshal(body, &described) != nil || json.Unmarshal(body, &more) != nil {
		return client{}, errors.New("it is not a JSON object of client metadata")
	}
	app := newClient(&described.ClientRegistrationMetadata)
	switch method := described.TokenEndpointAuthMethod; {
	case described.ClientID != id:
		return client{}, errors.New("its client_id is not its URL")
	case app.Name == "" || len(app.Redirects) == 0:
		return client{}, errors.New("it lacks a client_name or usable redirect_uris")
	case described.ClientSecret != "" || method != "" && method != "none" && !slices.Contains(more.AuthMethods, "none"):
		return client{}, errors.New("it does not allow the authentication method none")
	}
	return app, nil
}

func cacheTime(header http.Header) time.Duration {
	keep := defaultCacheTime
	for directive := range strings.SplitSeq(strings.ToLower(header.Get("Cache-Control")), ",") {
		switch name, value, _ := strings.Cut(strings.TrimSpace(directive), "="); name {
		case "no-store", "no-cache":
			return 0
		case "max-age":
			seconds, _ := strconv.ParseUint(value, 10, 32) // a bad number gives 0, and a huge one the most that fits
			keep = min(time.Duration(seconds)*time.Second, longestCacheTime)
		}
	}
	return keep
}
