package testkit

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
)

// DropRequest breaks the connection before QAuto sees the request.
func DropRequest(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) }

// DropReply lets QAuto carry the request out, then breaks the connection.
func DropReply(w http.ResponseWriter, r *http.Request, next http.Handler) {
	After(DropRequest)(w, r, next)
}

// Hang never answers.
func Hang(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
	_, _ = io.Copy(io.Discard, r.Body) // until then net/http does not notice that the caller has gone
	<-r.Context().Done()
}

// After lets QAuto carry the request out, then answers with a fault.
func After(fault Interceptor) Interceptor {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		next.ServeHTTP(httptest.NewRecorder(), r)
		fault(w, r, next)
	}
}

// Answer answers in QAuto's place. The headers are pairs of name and value.
func Answer(status int, body string, headers ...string) Interceptor {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// HTMLPage answers as a proxy does.
func HTMLPage(status int) Interceptor {
	page := "<html><body>" + strings.Repeat("<p>nginx</p>", 1000) + "</body></html>"
	return Answer(status, page, "Content-Type", "text/html")
}

// ExpireSession ends the request's session just before it arrives.
func ExpireSession(w http.ResponseWriter, r *http.Request, next http.Handler) {
	logout := httptest.NewRequest(http.MethodGet, "/api/auth/logout", nil)
	logout.Header = r.Header.Clone()
	next.ServeHTTP(httptest.NewRecorder(), logout)
	next.ServeHTTP(w, r)
}
