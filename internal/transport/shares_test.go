package transport

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestEachFloodTakesHalfOfWhatIsLeft(t *testing.T) {
	p := newPlaces(512)
	var taken []share
	for _, test := range []struct {
		who  share
		want int
	}{
		{share{account: "a"}, 256},
		{share{account: "b", guest: true}, 86},
		{share{account: "c", guest: true}, 28},
		{share{account: "b"}, 71},
	} {
		got := 0
		for ; p.take(test.who); got++ {
			taken = append(taken, test.who)
		}
		if got != test.want {
			t.Errorf("%+v got %d places, want %d", test.who, got, test.want)
		}
	}
	for _, who := range taken {
		p.release(who)
	}
	if p.free != 512 || len(p.held) > 0 || p.heldByGuests != 0 {
		t.Errorf("in the end %d are free, and these are held: %v", p.free, p.held)
	}
}

func TestAFullServerIsNotReady(t *testing.T) {
	s := newHTTPServer(newServer(t, map[string]string{"MCP_TRANSPORT": "http"}))
	s.requests = newPlaces(2)
	s.App.Ready = func(context.Context) error { return nil }
	for i, want := range []int{http.StatusOK, http.StatusServiceUnavailable} {
		s.requests.take(share{account: fmt.Sprint(i)})
		reply := httptest.NewRecorder()
		s.ready(reply, httptest.NewRequest(http.MethodGet, "/ready", nil))
		if reply.Code != want {
			t.Errorf("with %d places of 2 taken, /ready gave %d", i+1, reply.Code)
		}
	}
	reply := post(s.mcpHandler(), "/mcp", ping(1))
	if reply.Code != http.StatusServiceUnavailable || reply.Header().Get("Retry-After") == "" ||
		!strings.Contains(reply.Body.String(), "512") {
		t.Errorf("a request got %d, %v: %s", reply.Code, reply.Header(), reply.Body)
	}
}
