package transport

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// restAPI serves the local garage's REST API with the allow-lists, places and turns of the MCP route.
// So an account has one share of the server, whichever way it calls.
func (s *httpServer) restAPI() http.Handler {
	garage := s.App.LocalAPI.Network()
	rest := *s // the limits are pointers, so the copy shares them
	rest.shareOf = func(r *http.Request, _ []byte) share {
		account := garage.Sender(r)
		return share{account: account, guest: account == ""}
	}
	rest.errorBody = func(_ []byte, fault *jsonrpc.Error) []byte {
		body, _ := json.Marshal(status{Status: "error", Message: fault.Message}) // the form of QAuto's errors
		return body
	}
	return rest.allowListed(rest.limited(func(w http.ResponseWriter, r *http.Request, who share, body []byte) {
		if r.Method != http.MethodGet {
			who.purpose = writing
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		s.calls.run(r.Context(), who, func() { garage.ServeHTTP(w, r) })
	}))
}
