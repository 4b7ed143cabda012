package transport

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func post(handler http.Handler, target, body string) *httptest.ResponseRecorder {
	return postWithContext(context.Background(), handler, target, body)
}

func postWithContext(ctx context.Context, handler http.Handler, target, body string) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	request := httptest.NewRequestWithContext(ctx, http.MethodPost, "http://localhost"+target, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	handler.ServeHTTP(reply, request)
	return reply
}

func TestRoutes(t *testing.T) {
	for _, test := range []struct{ setting, served, notFound string }{
		{"/mcp", "/mcp /mcp/ /mcp?a=b /m%63p /mcp%2F", "/ /MCP /mcp/x /mcp// //mcp /x/../mcp /mcp/../metrics /health/x"},
		{"/mcp/", "/mcp /mcp/", "/mcp/x"},
		{"/", "/ ?a=b", "/mcp"},
		{"/health/mcp", "/health/mcp", "/mcp"},
		{"/{name}/{$}", "/%7Bname%7D/%7B$%7D", "/x /x/"},
		{"/гараж:50%25\t1", "/гараж:50%2525%091", "/гараж:50%25%091"},
		{"/a//b", "/a//b /a//b/", "/a"},
	} {
		handler := Handler(newServer(t, map[string]string{"MCP_TRANSPORT": "http", "MCP_HTTP_PATH": test.setting}))
		want := func(targets string, status int, part string) {
			for target := range strings.FieldsSeq(targets) {
				if reply := post(handler, target, ping(1)); reply.Code != status || !strings.Contains(reply.Body.String(), part) {
					t.Errorf("with MCP at %s, %s gave %d: %s", test.setting, target, reply.Code, reply.Body)
				}
			}
		}
		want(test.served, http.StatusOK, `"id":1,"result"`)
		want(test.notFound, http.StatusNotFound, `"status":"error"`)
		want("/health /health/", http.StatusOK, `"status":"ok"`)
		want("/metrics /metrics/", http.StatusOK, "qauto_mcp_http_requests_in_flight")
	}
}

func TestABadBodyIsRefusedUnderItsID(t *testing.T) {
	handler := Handler(newServer(t, map[string]string{"MCP_TRANSPORT": "http"}))
	for _, test := range []struct {
		body   string
		status int
		want   string
	}{
		{"", http.StatusBadRequest, ":-32700"},
		{`{"id":1,`, http.StatusBadRequest, ":-32700"},
		{strings.Repeat("[", maxMessageDepth+1), http.StatusBadRequest, ":-32600"},
		{`{"id":"a","params":` + strings.Repeat("[", maxMessageDepth), http.StatusBadRequest, `"a":-32600`},
		{
			"\uFEFF" + `{"params":{"id":1},"id":2,"more":` + strings.Repeat("[", maxMessageDepth),
			http.StatusBadRequest, "2:-32600",
		},
		{`{"id":1x,"params":` + strings.Repeat("[", maxMessageDepth), http.StatusBadRequest, ":-32600"},
		{ping(1) + strings.Repeat(" ", maxMessageBytes), http.StatusRequestEntityTooLarge, "1:-32600"},
	} {
		if reply := post(handler, "/mcp", test.body); reply.Code != test.status || summary(reply.Body.Bytes()) != test.want {
			t.Errorf("%.40s gave %d: %s", test.body, reply.Code, reply.Body)
		}
	}
}

func TestACancelledCallIsNotAnsweredWithOK(t *testing.T) {
	call := toolCall(1, "get_cars", toyArgs{})
	for _, body := range []string{call, call + strings.Repeat(" ", smallMessageBytes)} {
		synctest.Test(t, func(t *testing.T) {
			s := newHTTPServer(newServer(t, map[string]string{"MCP_TRANSPORT": "http"}))
			s.largeCalls = newTurns(0, 0)
			// The small call stays in the SDK until the client has gone, and the large one in its queue.
			s.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
				return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
					time.Sleep(time.Minute)
					return next(ctx, method, request)
				}
			})
			connected, hangUp := context.WithTimeout(t.Context(), time.Second)
			defer hangUp()
			reply := postWithContext(connected, s.mcpHandler(), "/mcp", body)
			if reply.Code != http.StatusRequestTimeout || summary(reply.Body.Bytes()) != "1:-32600" {
				t.Errorf("a call of %d bytes got %d: %s", len(body), reply.Code, reply.Body)
			}
		})
	}
}

func TestWhatAnAllowListEntryMatches(t *testing.T) {
	for _, test := range []struct {
		entry, address string
		want           bool
	}{
		{"*", "//any.example", true},
		{"a.example", "//a.example:8443", true},
		{"a.example:*", "//a.example:1", true},
		{"a.example:8443", "//a.example:1", false},
		{"a.example", "//a.example.evil.example", false},
		{"https://a.example", "https://a.example", true},
		{"https://a.example", "http://a.example", false},
		{"https://a.example", "https://a.example:8443", false},
	} {
		if address, _ := url.Parse(test.address); isListed([]string{test.entry}, address) != test.want {
			t.Errorf("%s against %s: want %v", test.entry, test.address, test.want)
		}
	}
}
