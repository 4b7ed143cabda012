package transport

import (
	"bytes"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func (s *httpServer) mcpEndpoint() endpoint {
	shareOf := func(r *http.Request, message []byte) share {
		account, proved := s.Sender(r.Header, message)
		return share{account: account, guest: !proved}
	}
	origins := s.App.Config.AllowedOrigins
	if s.App.Config.UsesOAuth() {
		origins = slices.Concat(origins, chatApps, []string{s.App.Config.PublicURL.String()}) // the last is our page
	}
	return endpoint{httpServer: s, origins: origins, shareOf: shareOf, errorBody: errorReply}
}

// mcpHandler is the steps that a request takes on its way to the SDK, from the outside in.
func (s *httpServer) mcpHandler() http.Handler {
	e := s.mcpEndpoint()
	steps := e.limited(e.authorized(e.checked(e.streamable())))
	if s.App.OAuth != nil {
		steps = s.App.OAuth.CookieAsToken(steps)
	}
	return e.allowListed(steps)
}

// checked refuses a message that is too large, too deep or not JSON.
func (e endpoint) checked(next messageHandler) messageHandler {
	return func(w http.ResponseWriter, r *http.Request, who share, message []byte) {
		switch fault := checkMessage(message); {
		case fault == errTooLarge:
			e.refuse(w, message, http.StatusRequestEntityTooLarge, fault)
		case fault == errTooDeep:
			e.refuse(w, message, http.StatusBadRequest, fault)
		case fault == errNotJSON && r.Method == http.MethodPost: // the SDK's refusal would quote it
			writeJSON(w, http.StatusBadRequest, errorReply(nil, fault))
		default:
			r.Body = io.NopCloser(bytes.NewReader(trimmed(message)))
			next(w, r, who, message)
		}
	}
}

// streamable answers in plain JSON, which is one write, unless the caller wants progress, which needs a stream.
func (s *httpServer) streamable() messageHandler {
	serverFor := func(r *http.Request) *mcp.Server { return s.serverFor(r).Server }
	handler := func(jsonResponse bool) http.Handler {
		return mcp.NewStreamableHTTPHandler(serverFor, &mcp.StreamableHTTPOptions{
			Stateless:                  true,
			JSONResponse:               jsonResponse,
			DisableLocalhostProtection: true, // allowListed does it, with a way to let a proxy in
			MaxRequestBodyBytes:        maxMessageBytes,
			Logger:                     s.SDKLog,
		})
	}
	plain, stream := handler(true), handler(false)
	return func(w http.ResponseWriter, r *http.Request, who share, message []byte) {
		chosen := plain
		if wantsProgress(r, message) {
			chosen = stream
		}
		r.Header.Set("Accept", "application/json, text/event-stream") // the SDK refuses curl's and Postman's
		chosen.ServeHTTP(redactingWriter{w}, withCaller(r, who))
	}
}

func wantsProgress(r *http.Request, message []byte) bool {
	return bytes.Contains(message, []byte(`"progressToken"`)) &&
		strings.Contains(strings.Join(r.Header.Values("Accept"), ","), "text/event-stream")
}

// redactingWriter keeps passwords out of the SDK's errors. The SDK writes each message in one piece.
type redactingWriter struct{ http.ResponseWriter }

func (w redactingWriter) Write(reply []byte) (int, error) {
	_, err := w.ResponseWriter.Write(withoutQuotedParams(reply))
	return len(reply), err
}

func (w redactingWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
