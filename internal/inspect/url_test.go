package inspect

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func inspectHandler(ctx context.Context, t *testing.T, handler http.HandlerFunc) (Report, error) {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	endpoint, err := url.Parse(server.URL + "/mcp")
	if err != nil {
		t.Fatal(err)
	}
	return Inspect(ctx, &Endpoint{URL: endpoint, Header: http.Header{"X-Key": {"secret"}}})
}

func TestURL(t *testing.T) {
	for protocol, answers := range protocols() {
		server := fullServer(answers)
		handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
			&mcp.StreamableHTTPOptions{Stateless: protocol == newProtocol})
		var version string
		report, err := inspectHandler(t.Context(), t, func(w http.ResponseWriter, r *http.Request) {
			switch {
			case r.URL.Path == "/mcp":
				http.Redirect(w, r, "/mcp/", http.StatusTemporaryRedirect)
				return
			case r.Header.Get("X-Key") != "secret":
				t.Errorf("%s without the header", r.Method)
			case r.Method == http.MethodPost:
				version = r.Header.Get("Mcp-Protocol-Version")
			}
			handler.ServeHTTP(w, r)
		})
		if err != nil {
			t.Fatal(err)
		}
		wantFullReport(t, report, protocol)
		if version != protocol {
			t.Errorf("the last request named protocol %q, want %s", version, protocol)
		}
	}
}

func TestURLFailures(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("the headers reached another origin")
	}))
	defer other.Close()
	for want, handler := range map[string]http.HandlerFunc{
		"HTTP 404: check the path": http.NotFound,
		"HTTP 401: the server may want": func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusUnauthorized)
		},
		`content type "text/html"`:     func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") },
		"it redirects to " + other.URL: http.RedirectHandler(other.URL, http.StatusTemporaryRedirect).ServeHTTP,
		"closed the connection":        func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		_, err := inspectHandler(t.Context(), t, handler)
		wantError(t, err, want)
	}
}

func TestURLThatHangs(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	_, err := inspectHandler(ctx, t, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})
	wantError(t, err, "did not answer in time")
}
