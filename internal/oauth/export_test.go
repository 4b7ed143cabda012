package oauth

import (
	"crypto/tls"
	"net/http"
	"time"
)

var (
	PublicOnly = publicOnly
	Languages  = languages
)

const MaxFetchesAtOnce = maxFetchesAtOnce

func (s *Server) SetClock(now func() time.Time) { s.now = now }

// DocumentClient is the client that fetches documents, for a test to give it a transport that stays on loopback.
func (s *Server) DocumentClient() *http.Client { return s.documents.http }

// TrustDocumentsFrom accepts a test's certificate, and keeps the rule on addresses.
func (s *Server) TrustDocumentsFrom(trusted *tls.Config) {
	s.documents.http.Transport.(*http.Transport).TLSClientConfig = trusted
}
