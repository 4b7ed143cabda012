package testkit

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"
	"time"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
)

// NewDatabase returns the path of a SQLite garage that does not exist yet.
func NewDatabase(t testing.TB) string { return filepath.Join(t.TempDir(), "garage.db") }

// Local returns the local REST API on a database, in this process.
func Local(t testing.TB, database string) http.Handler {
	t.Helper()
	local, err := app.OpenLocalGarage(t.Context(), config.Config{Database: database, Now: time.Now},
		slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := local.Store.Close(); err != nil {
			t.Error(err)
		}
	})
	return local
}

// REST sends one account's requests to an API in this process.
type REST struct {
	// Header goes with every request. It has the session's cookie.
	Header http.Header

	t   testing.TB
	api http.Handler
}

// RESTReply is an API's answer.
type RESTReply struct {
	Status  int         `json:"-"`
	Header  http.Header `json:"-"`
	Message string
	Data    json.RawMessage
}

// SignUpREST makes a test account, and returns its session.
func SignUpREST(t testing.TB, api http.Handler, email string) *REST {
	t.Helper()
	rest := &REST{Header: http.Header{"Content-Type": {"application/json"}}, t: t, api: api}
	form := Args{"name": "Test", "lastName": "Driver", "email": email, "password": Password, "repeatPassword": Password}
	reply := rest.Send(http.MethodPost, "/auth/signup", form)
	for _, cookie := range (&http.Response{Header: reply.Header}).Cookies() {
		if cookie.Name == models.SessionCookie {
			rest.Header.Set("Cookie", cookie.Name+"="+cookie.Value)
			return rest
		}
	}
	t.Fatalf("signing up: %d %s", reply.Status, reply.Message)
	return nil
}

// Send sends a request to a path below /api. A nil body is none.
func (r *REST) Send(method, path string, body any) RESTReply {
	r.t.Helper()
	var encoded []byte
	if body != nil {
		encoded = Convert[json.RawMessage](r.t, body)
	}
	request, recorder := httptest.NewRequest(method, "/api"+path, bytes.NewReader(encoded)), httptest.NewRecorder()
	request.Header = r.Header.Clone()
	r.api.ServeHTTP(recorder, request)

	reply := Convert[RESTReply](r.t, json.RawMessage(recorder.Body.Bytes()))
	reply.Status, reply.Header = recorder.Code, recorder.Header()
	return reply
}
