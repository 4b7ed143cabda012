package qauto

import (
	"encoding/json"
	"maps"
	"net/http"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/secret"
)

type request struct {
	method string
	// path lies below the base URL. It is already escaped, and may have a query.
	path string
	body []byte
	// given are a raw request's own headers. They replace the usual ones.
	given http.Header
	// harmless requests change no record, so they may be sent again.
	harmless bool
	// once keeps even a harmless request from being sent again.
	once bool
	// raw bodies can hold a password under any name, so they are not logged.
	raw bool
	// binary says that the body or the reply is a file, which is not logged either.
	binary bool
	// noData says that a good reply may have no data.
	noData bool
	// quiet requests are logged at DEBUG.
	quiet bool
	// cancellable is for a write that is whole or nothing, and long.
	cancellable bool
	// onSent, if set, is told how many bytes of the body have gone.
	onSent func(bytes int)

	// account is for the log.
	account string

	sid, password, revision, change string
}

func get(path string) request { return request{method: http.MethodGet, path: path, harmless: true} }

func post(path string, body any) request { return withBody(http.MethodPost, path, body) }
func put(path string, body any) request  { return withBody(http.MethodPut, path, body) }

func deletion(path string) request {
	return request{method: http.MethodDelete, path: path, noData: true}
}

func withBody(method, path string, body any) request {
	encoded, _ := json.Marshal(body) // plain structs always encode
	return request{method: method, path: path, body: encoded}
}

// header returns the headers that any client would send for the request, without its session.
func (r request) header() http.Header {
	header := http.Header{"Accept": {"application/json"}}
	if r.body != nil {
		header.Set("Content-Type", "application/json")
	}
	maps.Copy(header, r.given)
	return header
}

// withoutSecrets guards against a backend that quotes what it was sent.
func (r request) withoutSecrets(text string) string { return secret.MaskKnown(text, r.sid, r.password) }

type response struct {
	status int
	header http.Header
	body   []byte
}

func (r response) sid() string {
	sid, _ := sidIn(r.header)
	return sid
}

func sidIn(header http.Header) (sid string, set bool) {
	for _, line := range header.Values("Set-Cookie") {
		if cookie, err := http.ParseSetCookie(line); err == nil && cookie.Name == models.SessionCookie {
			return cookie.Value, true
		}
	}
	return "", false
}
