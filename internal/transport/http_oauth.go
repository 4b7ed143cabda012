package transport

import (
	"net/http"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/tidwall/gjson"

	"qauto-mcp/internal/oauth"
	"qauto-mcp/internal/server"
)

// authorized asks for a token where OAuth is on, unless the request has an email and a password in its headers.
// It runs once the request has a place, because it reads the database.
func (s *httpServer) authorized(next messageHandler) messageHandler {
	if s.App.OAuth == nil {
		return next
	}
	return func(w http.ResponseWriter, r *http.Request, who share, message []byte) {
		bearer, sent := s.App.OAuth.BearerOf(r.Header)
		if !sent && server.HasCredentials(r.Header) {
			next(w, r, who, message)
			return
		}
		acceptReadOnly := bearer.ReadOnly && !s.changesRecords(message)
		s.App.OAuth.RequireToken(acceptReadOnly, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			next(w, r, who, message)
		})).ServeHTTP(w, r)
	}
}

// changesRecords decides only whether a read-only token gets OAuth's 403. A message that
// misleads it gains nothing, because the server for such tokens has no tool that writes.
func (s *httpServer) changesRecords(message []byte) bool {
	calls := gjson.ParseBytes(trimmed(message)).Array() // a message that is no batch gives a list of one
	return slices.ContainsFunc(calls, func(call gjson.Result) bool {
		tool := s.Kit.SpecOf(call.Get("params.name").Str)
		return call.Get("method").Str == "tools/call" && tool.Name != "" && tool.Effect.ChangesRecords()
	})
}

// tokenServers offer a caller with a token only what the token allows. Each is built when it is first needed.
type tokenServers struct{ full, readOnly func() *server.Server }

func (s *httpServer) newTokenServers() tokenServers {
	return tokenServers{
		full:     sync.OnceValue(func() *server.Server { return s.attach(s.ForTokens(false)) }),
		readOnly: sync.OnceValue(func() *server.Server { return s.attach(s.ForTokens(true)) }),
	}
}

// serverFor returns the server whose tools a request sees.
func (s *httpServer) serverFor(r *http.Request) *server.Server {
	switch token := auth.TokenInfoFromContext(r.Context()); {
	case token == nil:
		return s.Server
	case oauth.MayWrite(token):
		return s.forTokens.full()
	}
	return s.forTokens.readOnly()
}
