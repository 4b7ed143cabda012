package oauth_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"qauto-mcp/internal/oauth"
	"qauto-mcp/internal/testkit"
)

const appURL = "https://app.example.com/client.json"

// publish makes a server on loopback answer for every site, and returns its count of requests.
func (s *site) publish(handler http.HandlerFunc) *atomic.Int64 {
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handler(w, r)
	}))
	s.t.Cleanup(server.Close)
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "tcp", server.Listener.Addr().String())
	}
	s.DocumentClient().Transport = &http.Transport{DialContext: dial, DialTLSContext: dial, DisableKeepAlives: true}
	s.DocumentClient().Timeout = 0 // the machine may be busy
	return &requests
}

// document serves a good document. A member in more replaces one of the same name.
func document(id string, more ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		members := []string{fmt.Sprintf(`"client_id":%q,"client_name":"Fuel diary","redirect_uris":[%q]`, id, callback)}
		fmt.Fprintf(w, "{%s}", strings.Join(append(members, more...), ","))
	}
}

func TestADocumentNamesItsAppAndItsRedirects(t *testing.T) {
	s := newSite(t, nil)
	s.publish(document(appURL))
	s.get(s.pageOf(appURL)).want(http.StatusOK, "Fuel diary", "<b>app.example.com</b>", "<b>127.0.0.1:7777</b>")
	s.get(s.pageOf(appURL, "redirect_uri", "https://app.example.com/other")).want(http.StatusBadRequest)
}

func TestABadDocumentIsRefusedAndNotCached(t *testing.T) {
	s := newSite(t, nil)
	for name, handler := range map[string]http.HandlerFunc{
		"another id":      document("https://other.example.com/client.json"),
		"no name":         document(appURL, `"client_name":""`),
		"no redirects":    document(appURL, `"redirect_uris":[]`),
		"a shared secret": document(appURL, `"client_secret":"known to all"`),
		"only a key":      document(appURL, `"token_endpoint_auth_method":"private_key_jwt"`),
		"too large":       document(appURL, `"padding":"`+strings.Repeat("x", 8<<10)+`"`),
		"not JSON":        func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") },
		"not 200": func(w http.ResponseWriter, r *http.Request) {
			w.WriteHeader(http.StatusAccepted)
			document(appURL)(w, r)
		},
		"a redirect": func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/moved" {
				document(appURL)(w, r)
			} else {
				http.Redirect(w, r, "/moved", http.StatusFound)
			}
		},
	} {
		requests := s.publish(handler)
		if status := s.get(s.pageOf(appURL)).status; status != http.StatusBadRequest || requests.Load() != 1 {
			t.Errorf("%s: HTTP %d after %d requests", name, status, requests.Load())
		}
	}
	s.publish(document(appURL))
	s.get(s.pageOf(appURL)).want(http.StatusOK)
}

func TestOnlyAPlainHTTPSURLIsFetched(t *testing.T) {
	s := newSite(t, nil)
	for _, id := range []string{
		"http://app.example.com/client.json", "https://app.example.com", "https://app.example.com/a/../client.json",
		"https://claude.ai@app.example.com/client.json", appURL + "#part", "https://аpp.example.com/client.json",
		appURL + strings.Repeat("x", 512),
	} {
		requests := s.publish(document(id))
		if status := s.get(s.pageOf(id)).status; status != http.StatusBadRequest || requests.Load() != 0 {
			t.Errorf("%s: HTTP %d after %d requests", id, status, requests.Load())
		}
	}
}

func TestADocumentIsCachedAsItsHeaderSays(t *testing.T) {
	for header, kept := range map[string]time.Duration{
		"": 5 * time.Minute, "public, max-age=600": 10 * time.Minute,
		"max-age=99999999999999": 24 * time.Hour, "max-age=600, no-store": 0,
	} {
		s := newSite(t, nil)
		requests := s.publish(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", header)
			document(appURL)(w, r)
		})
		s.get(s.pageOf(appURL)).want(http.StatusOK)
		s.wait(kept - time.Second)
		s.get(s.pageOf(appURL)).want(http.StatusOK)
		testkit.Equal(t, requests.Load(), 1)
		s.wait(time.Second)
		s.get(s.pageOf(appURL)).want(http.StatusOK)
		testkit.Equal(t, requests.Load(), 2)
	}
}

func TestFetchesAreFewAndEnd(t *testing.T) {
	s := newSite(t, nil)
	if limit := s.DocumentClient().Timeout; limit == 0 || limit >= 10*time.Second {
		t.Errorf("a fetch may take %s, and hosts wait for 10 s", limit)
	}
	release := make(chan struct{})
	requests := s.publish(func(http.ResponseWriter, *http.Request) { <-release })
	var waiting sync.WaitGroup
	for range oauth.MaxFetchesAtOnce {
		waiting.Go(func() { s.get(s.pageOf(appURL)) })
	}
	testkit.Eventually(t, "all fetches to start", func() bool { return requests.Load() == oauth.MaxFetchesAtOnce })
	status := s.get(s.pageOf(appURL)).status
	close(release)
	waiting.Wait()
	testkit.Equal(t, status, http.StatusBadRequest)
	testkit.Equal(t, requests.Load(), oauth.MaxFetchesAtOnce)

	// The limit covers a body that never ends too.
	s.publish(func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	s.DocumentClient().Timeout = 10 * time.Millisecond
	s.get(s.pageOf(appURL)).want(http.StatusBadRequest)
}

// The rule is a pure function: this test opens no connection.
func TestOnlyPublicAddressesMayBeDialled(t *testing.T) {
	for address, allowed := range map[string]bool{
		"1.2.3.4:443": true, "1.2.3.4:8443": true, "[2a00::1]:443": true,
		"127.0.0.1:443": false, "0.0.0.0:443": false, "10.1.2.3:443": false, "172.16.0.1:443": false,
		"192.168.1.1:443": false,
		"169.254.1.1:443": false, "100.64.0.1:443": false, "224.0.0.1:443": false, "255.255.255.255:443": false,
		"[::1]:443": false, "[::]:443": false, "[fd00::1]:443": false, "[fe80::1]:443": false,
		"[::ffff:10.1.2.3]:443": false, "[64:ff9b::a01:203]:443": false, "[2002:a01:203::]:443": false,
	} {
		network := "tcp4"
		if strings.HasPrefix(address, "[") {
			network = "tcp6"
		}
		if err := oauth.PublicOnly(network, address, nil); (err == nil) != allowed {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestTheRealDialerRefusesLoopback(t *testing.T) {
	server := httptest.NewTLSServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("the document was fetched")
	}))
	defer server.Close()
	s := newSite(t, nil)
	s.TrustDocumentsFrom(server.Client().Transport.(*http.Transport).TLSClientConfig)
	page := s.get(s.pageOf(server.URL + "/client.json")).want(http.StatusBadRequest)
	testkit.Contains(t, s.log.String(), "prohibited")
	if strings.Contains(page.body, "prohibited") {
		t.Error("the page tells a stranger why the fetch failed")
	}
}
