package transport

import (
	"context"
	"net"
	"net/http"
	"strconv"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/server"
)

// httpServer is what all routes share.
type httpServer struct {
	*server.Server
	limits
	metrics   *metrics
	forTokens tokenServers
}

func newHTTPServer(mcpServer *server.Server) *httpServer {
	s := &httpServer{Server: mcpServer, limits: newLimits(mcpServer.Kit.Mode.Remote), metrics: newMetrics()}
	s.attach(mcpServer)
	s.forTokens = s.newTokenServers()
	return s
}

// attach makes a server's calls take turns, and counts them.
func (s *httpServer) attach(mcpServer *server.Server) *server.Server {
	mcpServer.AddReceivingMiddleware(s.takeTurns(mcpServer.Kit))
	mcpServer.Kit.Observe = s.metrics.observeCall
	return mcpServer
}

// endpoint is a way in to the server: MCP, or the local garage's REST API.
// Both have the same allow-lists and limits, so an account has one share whichever way it calls.
type endpoint struct {
	*httpServer
	// origins are the web pages that may call, besides those on loopback.
	origins []string
	// hasPage says that it serves a web page, which may call it too.
	hasPage bool
	// shareOf says who sent a request. The message is as much of its body as has been read.
	shareOf func(r *http.Request, message []byte) share
	// errorBody writes a refusal in the endpoint's own format.
	errorBody func(message []byte, fault *jsonrpc.Error) []byte
}

// messageHandler gets a request whose body has been read and which has a place.
type messageHandler func(w http.ResponseWriter, r *http.Request, who share, message []byte)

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
		s.App.Log.Info("MCP_FALLBACK_ACCOUNT=auto applies: a request from this machine without credentials " +
			"acts as the server's own account; set it to off on a shared server")
	}
	if cfg.Secret != "" && len(cfg.Secret) < config.ShortestSecret {
		s.App.Log.Warn("MCP_SECRET is short enough to guess; make one with: openssl rand -hex 32")
	}
	if cfg.SignUp == models.SignUpClosed && cfg.IsDefault("MCP_SIGNUP") {
		s.App.Log.Info("sign-up is closed, because the address is public; MCP_SIGNUP=code lets invited people in")
	}
	if cfg.BaseURL != nil && cfg.SignUp == models.SignUpWithCode {
		s.App.Log.Warn("MCP_SIGNUP=code holds for the local garage only; " +
			"who may sign up is decided by the QAuto that QAUTO_BASE_URL names")
	}
	return Serve(ctx, listener, Handler(s), s.App.Log)
}

// refuse answers a request that is not served.
func (e endpoint) refuse(w http.ResponseWriter, message []byte, status int, fault *jsonrpc.Error) {
	if status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	e.metrics.observeRefusal(status)
	e.App.Log.Warn("request refused", "status", status, "reason", fault.Message)
	writeJSON(w, status, e.errorBody(message, fault))
}
