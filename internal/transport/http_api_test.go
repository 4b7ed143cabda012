package transport

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/config"
	"qauto-mcp/internal/server"
)

func TestRESTUsesTheShareThatMCPUses(t *testing.T) {
	cfg := config.Config{HTTP: true, Database: filepath.Join(t.TempDir(), "garage.db"), Now: time.Now}
	services, err := app.Open(t.Context(), cfg, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = services.Close() })
	s := newHTTPServer(server.New(services, "test", services.Log))
	s.requests, s.calls = newPlaces(8), newTurns(1, 8)
	api := s.restHandler()
	signUp := func(email string) *http.Cookie {
		const rest = `"name":"Test","lastName":"Driver","password":"Garage2468","repeatPassword":"Garage2468"`
		form := fmt.Sprintf(`{"email":%q,%s}`, email, rest)
		cookie, err := http.ParseSetCookie(post(api, "/api/auth/signup", form).Header().Get("Set-Cookie"))
		if err != nil {
			t.Fatal(err)
		}
		return cookie
	}
	getCars := func(ctx context.Context, session *http.Cookie) *httptest.ResponseRecorder {
		reply := httptest.NewRecorder()
		request := httptest.NewRequestWithContext(ctx, http.MethodGet, "http://localhost/api/cars", nil)
		request.AddCookie(session)
		api.ServeHTTP(reply, request)
		return reply
	}
	ann, bob, annsShare := signUp("ann@example.com"), signUp("bob@example.com"), share{account: "ann@example.com"}

	// While a call of Ann has her only turn, her next one waits. This one gives up at once.
	s.calls.run(t.Context(), annsShare, func() {
		gone, hangUp := context.WithCancel(t.Context())
		hangUp()
		reply := getCars(gone, ann)
		if reply.Code != http.StatusRequestTimeout || !strings.Contains(reply.Body.String(), "closed the connection") {
			t.Errorf("out of turn, Ann got %d: %s", reply.Code, reply.Body)
		}
	})

	for s.requests.take(annsShare) {
	}
	reply := getCars(t.Context(), ann)
	if reply.Code != http.StatusServiceUnavailable || !strings.Contains(reply.Body.String(), `"status":"error"`) {
		t.Errorf("past her share, Ann got %d: %s", reply.Code, reply.Body)
	}
	if reply := getCars(t.Context(), bob); reply.Code != http.StatusOK {
		t.Errorf("Bob got %d: %s", reply.Code, reply.Body)
	}
}
