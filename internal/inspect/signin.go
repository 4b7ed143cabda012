package inspect

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// WantsSignIn reports whether the server refused the latest message because an OAuth token or a scope was missing.
// A user who sends an Authorization header has chosen another way in.
func (e *Endpoint) WantsSignIn() bool {
	answer := e.latest.Load()
	if answer == nil || e.Header.Get("Authorization") != "" {
		return false
	}
	// A broken header asks for nothing.
	challenges, _ := oauthex.ParseWWWAuthenticate(answer.header.Values("WWW-Authenticate"))
	lacksToken := answer.status == http.StatusUnauthorized && e.token == ""
	return slices.ContainsFunc(challenges, func(c oauthex.Challenge) bool {
		return c.Scheme == "bearer" && (lacksToken || c.Params["error"] == "insufficient_scope")
	})
}

// SignIn gets a token for the requests that follow. show must lead the user to a page, and not wait for them.
func (e *Endpoint) SignIn(ctx context.Context, show func(page string)) error {
	if err := e.signIn(ctx, show); err != nil {
		const advice = "If you have a token, give --header 'Authorization: Bearer ...'"
		return printableError{fmt.Errorf("cannot sign in to %s: %w\n%s", e.URL.Host, err, advice)}
	}
	return nil
}

func (e *Endpoint) signIn(ctx context.Context, show func(page string)) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer listener.Close()
	handler, err := auth.NewAuthorizationCodeHandler(&auth.AuthorizationCodeHandlerConfig{
		DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{Metadata: &oauthex.ClientRegistrationMetadata{
			ClientName:              "qauto-mcp command line",
			RedirectURIs:            []string{"http://" + listener.Addr().String() + "/callback"},
			GrantTypes:              []string{"authorization_code", "refresh_token"}, // some servers insist on both
			TokenEndpointAuthMethod: "none",
		}},
		AuthorizationCodeFetcher: func(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
			return fetchCode(ctx, listener, args.URL, show)
		},
	})
	if err != nil {
		return err
	}
	// Without the URL's user and query, which may hold a key.
	resource := &url.URL{Scheme: e.URL.Scheme, Host: e.URL.Host, Path: e.URL.Path}
	answer := e.latest.Load()
	refusal := &http.Response{StatusCode: answer.status, Header: answer.header, Body: http.NoBody}
	if err := handler.Authorize(ctx, &http.Request{URL: resource}, refusal); err != nil {
		return err
	}
	source, err := handler.TokenSource(ctx)
	if err != nil || source == nil {
		return errors.Join(errors.New("the server gave no token"), err)
	}
	token, err := source.Token()
	if err != nil {
		return err
	}
	e.token = token.AccessToken
	return nil
}

// fetchCode sends the user to the sign-in page, and waits until the browser comes back to listener.
func fetchCode(
	ctx context.Context, listener net.Listener, page string, show func(string),
) (*auth.AuthorizationResult, error) {
	// The server chose this address, and the system would open a file or a program just as well.
	address, err := url.Parse(page)
	if err != nil || address.Scheme != "https" && address.Scheme != "http" {
		return nil, errors.New("its sign-in page is not a web address")
	}
	returned := make(chan url.Values, 1)
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: callback(address.Query().Get("state"), returned)}
	go func() { _ = server.Serve(listener) }() // it ends when signIn closes the listener
	show(printable(page))
	select {
	case <-ctx.Done():
		return nil, fmt.Errorf("the browser did not come back: %w", ctx.Err())
	case query := <-returned:
		if query.Get("code") == "" {
			return nil, fmt.Errorf("the sign-in page answered %q", query.Get("error"))
		}
		return &auth.AuthorizationResult{Code: query.Get("code"), State: query.Get("state"), Iss: query.Get("iss")}, nil
	}
}

// callback passes on the query of the first request that belongs to this sign-in.
func callback(state string, returned chan<- url.Values) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("state") != state {
			http.NotFound(w, r)
			return
		}
		fmt.Fprintln(w, "You can close this page and go back to the terminal.")
		_ = http.NewResponseController(w).Flush() // the command may end as soon as it has the query
		select {
		case returned <- r.URL.Query():
		default:
		}
	}
}
