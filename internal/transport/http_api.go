package transport

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// restHandler serves the local garage's REST API, and its Swagger UI.
func (s *httpServer) restHandler() http.Handler {
	garage := s.App.Local.Network()
	shareOf := func(r *http.Request, _ []byte) share {
		account := garage.Sender(r)
		return share{account: account, guest: account == ""}
	}
	e := endpoint{
		httpServer: s, origins: s.App.Config.AllowedOrigins, hasPage: true, shareOf: shareOf, errorBody: restError,
	}
	return e.allowListed(e.limited(func(w http.ResponseWriter, r *http.Request, who share, body []byte) {
		who.writes = r.Method != http.MethodGet
		r.Body = io.NopCloser(bytes.NewReader(body))
		s.runCall(r.Context(), who, func() { garage.ServeHTTP(w, r) })
	}))
}

// restError has the form of QAuto's errors.
func restError(_ []byte, fault *jsonrpc.Error) []byte {
	body, _ := json.Marshal(status{Status: "error", Message: fault.Message}) // only strings
	return body
}
