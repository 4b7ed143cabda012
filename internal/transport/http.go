package transport

import (
	"bytes"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/server"
)

const shortestSecret = 16

type httpServer struct {
	*server.Server
	metrics *metrics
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
	case cfg.FallbackAccount == "on":
		s.App.Log.Warn("MCP_FALLBACK_ACCOUNT=on: any request without credentials acts as the server's own account")
	case server.IsPersonal(cfg):
		s.App.Log.Info("MCP_FALLBACK_ACCOUNT=auto applies: a request from this machine without credentials acts as the server's own account; set it to off on a shared server")
	}
	if cfg.Secret != "" && len(cfg.Secret) < shortestSecret {
		s.App.Log.Warn("MCP_SECRET is short enough to guess; make one with: openssl rand -hex 32")
	}
	return Serve(ctx, listener, Handler(s), s.App.Log)
}

// Handler serves MCP and the three routes for operators.
// Those are outside the allow-lists, because probes come by IP address, and they tell nothing about any user.
func Handler(mcpServer *server.Server) http.Handler {
	s := &httpServer{Server: mcpServer, metrics: newMetrics()}
	s.Kit.Observe = s.metrics.observeCall
	path := s.App.Config.HTTPPath
	endpoint := s.allowListed(s.limited(s.streamable()))
	metrics := s.metrics.handler()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch strings.TrimSuffix(r.URL.Path, "/") {
		case strings.TrimSuffix(path, "/"):
			endpoint.ServeHTTP(w, r)
		case "/health":
			writeStatus(w, http.StatusOK, status{Status: "ok", MCP: path})
		case "/ready":
			s.ready(w, r)
		case "/metrics":
			metrics.ServeHTTP(w, r)
		default:
			writeStatus(w, http.StatusNotFound, status{Status: "error", Message: "Not found. MCP is served at " + path + "."})
		}
	})
}

// messageHandler gets a request whose body has been read and is within the limits.
type messageHandler func(w http.ResponseWriter, r *http.Request, message []byte)

// streamable answers in plain JSON, which is one write, unless the caller wants progress, which needs a stream.
func (s *httpServer) streamable() messageHandler {
	handler := func(jsonResponse bool) http.Handler {
		return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s.Server.Server }, &mcp.StreamableHTTPOptions{
			Stateless: true, JSONResponse: jsonResponse, PropagateRequestCancellation: true,
			DisableLocalhostProtection: true, // allowListed does it, with a way to let a proxy in
			MaxRequestBodyBytes:        maxMessageBytes, Logger: s.SDKLog,
		})
	}
	plain, stream := handler(true), handler(false)
	return func(w http.ResponseWriter, r *http.Request, message []byte) {
		chosen := plain
		if bytes.Contains(message, []byte(`"progressToken"`)) && strings.Contains(strings.Join(r.Header.Values("Accept"), ","), "text/event-stream") {
			chosen = stream
			w.Header().Set("X-Accel-Buffering", "no") // or nginx holds the progress back
		}
		r.Header.Set("Accept", "application/json, text/event-stream") // the SDK refuses curl's and Postman's
		chosen.ServeHTTP(discreetWriter{w}, r)
	}
}

// discreetWriter applies withoutQuotedParams. The SDK writes each message in one piece.
type discreetWriter struct{ http.ResponseWriter }

func (w discreetWriter) Write(reply []byte) (int, error) {
	_, err := w.ResponseWriter.Write(withoutQuotedParams(reply))
	return len(reply), err
}

func (w discreetWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (s *httpServer) ready(w http.ResponseWriter, r *http.Request) {
	const patience = 3 * time.Second
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	if err := s.App.Ready(ctx); err != nil {
		s.App.Log.WarnContext(ctx, "not ready", "error", err)
		writeStatus(w, http.StatusServiceUnavailable, status{Status: string(models.Unavailable), Message: "The backend does not answer. The server's log has the cause."})
		return
	}
	writeStatus(w, http.StatusOK, status{Status: "ok"})
}

type status struct {
	Status  string `json:"status"`
	MCP     string `json:"mcp,omitempty"`
	Message string `json:"message,omitempty"`
}

func writeStatus(w http.ResponseWriter, code int, body status) {
	encoded, _ := json.Marshal(body) // three strings
	writeJSON(w, code, encoded)
}

func writeJSON(w http.ResponseWriter, code int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(code)
	_, _ = w.Write(body) // the caller may be gone
}
