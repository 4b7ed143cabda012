package transport

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/server"
)

type httpServer struct {
	*server.Server
	forTokens tokenServers
	metrics   *metrics

	requests, largeMessages *places
	largeReads, largeCalls  *turns
	calls                   callTurns

	// These two differ between MCP and REST: who sent a message, and how a refusal of it is written.
	shareOf   func(r *http.Request, message []byte) share
	errorBody func(message []byte, fault *jsonrpc.Error) []byte
}

// ListenAndServe serves Streamable HTTP at the configured address until ctx is done.
func ListenAndServe(ctx context.Context, s *server.Server) error {
	cfg := s.App.Config
	listener, err := Listen(net.JoinHostPort(cfg.Host, strconv.Itoa(cfg.Port)), "MCP_HOST and MCP_PORT")
	if err != nil {
		return err
	}
	s.App.Log.Info("serving MCP on Streamable HTTP", "url", "http://"+listener.Addr().String()+cfg.HTTPPath)
	switch {
	case cfg.UsesOAuth():
		s.App.Log.Info("OAuth is on: hosts sign in through the browser", "address", cfg.PublicURL.String()+cfg.HTTPPath)
	case cfg.FallbackAccount == "on":
		s.App.Log.Warn("MCP_FALLBACK_ACCOUNT=on: any request without credentials acts as the server's own account")
	case server.IsPersonal(cfg):
		s.App.Log.Info("MCP_FALLBACK_ACCOUNT=auto applies: a request from this machine without credentials acts as the server's own account; set it to off on a shared server")
	}
	if cfg.Secret != "" && len(cfg.Secret) < config.ShortestSecret {
		s.App.Log.Warn("MCP_SECRET is short enough to guess; make one with: openssl rand -hex 32")
	}
	if cfg.BaseURL != nil && cfg.SignUp != models.SignUpOpen {
		s.App.Log.Warn("MCP_SIGNUP holds for the local garage only; who may sign up is decided by the QAuto that QAUTO_BASE_URL names")
	}
	return Serve(ctx, listener, Handler(s), s.App.Log)
}

// messageHandler gets a request whose body has been read and which has a place.
type messageHandler func(w http.ResponseWriter, r *http.Request, who share, message []byte)

// streamable answers in plain JSON, which is one write, unless the caller wants progress, which needs a stream.
func (s *httpServer) streamable() messageHandler {
	handler := func(jsonResponse bool) http.Handler {
		return mcp.NewStreamableHTTPHandler(func(r *http.Request) *mcp.Server { return s.serverFor(r).Server }, &mcp.StreamableHTTPOptions{
			Stateless: true, JSONResponse: jsonResponse,
			DisableLocalhostProtection: true, // allowListed does it, with a way to let a proxy in
			MaxRequestBodyBytes:        maxMessageBytes,
			Logger:                     s.SDKLog,
		})
	}
	plain, stream := handler(true), handler(false)
	return func(w http.ResponseWriter, r *http.Request, who share, message []byte) {
		chosen := plain
		if bytes.Contains(message, []byte(`"progressToken"`)) && strings.Contains(strings.Join(r.Header.Values("Accept"), ","), "text/event-stream") {
			chosen = stream
		}
		r.Header.Set("Accept", "application/json, text/event-stream") // the SDK refuses curl's and Postman's
		chosen.ServeHTTP(redactingWriter{w}, withOrigin(r, who))
	}
}

// redactingWriter keeps passwords out of the SDK's errors. The SDK writes each message in one piece.
type redactingWriter struct{ http.ResponseWriter }

func (w redactingWriter) Write(reply []byte) (int, error) {
	_, err := w.ResponseWriter.Write(withoutQuotedParams(reply))
	return len(reply), err
}

func (w redactingWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
