package oauth

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
)

// refusal is an error that OAuth defines. Its description never quotes the request, which may hold a secret.
type refusal struct {
	Code        string `json:"error"`
	Description string `json:"error_description"`
}

func (r *refusal) Error() string { return r.Description }

func refuse(code, description string) *refusal { return &refusal{code, description} }

// forApps lets any web page call an endpoint. That is safe, because none of them relies on a cookie.
func forApps(method string, next http.Handler) http.Handler {
	next = http.MaxBytesHandler(next, maxBodyBytes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		switch r.Method {
		case method:
			next.ServeHTTP(w, r)
		case http.MethodOptions:
			w.Header().Set("Access-Control-Allow-Headers", "Authorization, *") // the star does not cover Authorization
			w.WriteHeader(http.StatusNoContent)
		default:
			w.Header().Set("Allow", method)
			writeJSON(w, http.StatusMethodNotAllowed, refuse("invalid_request", "Use "+method+"."))
		}
	})
}

// answer writes an endpoint's result, or its error, as JSON.
func (s *Server) answer(status int, endpoint func(*http.Request) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		result, err := endpoint(r)
		if err != nil {
			s.writeError(w, r, err)
			return
		}
		writeJSON(w, status, result)
	})
}

func (s *Server) writeError(w http.ResponseWriter, r *http.Request, err error) {
	refused, isRefusal := errors.AsType[*refusal](err)
	if !isRefusal {
		// After a refusal a host throws its tokens away, so an outage must not look like one.
		s.log.ErrorContext(r.Context(), "OAuth request failed", "path", r.URL.Path, "error", err)
		writeJSON(w, http.StatusServiceUnavailable, refuse("temporarily_unavailable", "Try again later."))
		return
	}
	s.logRefusal(r, refused)
	if refused == errUnknownClient {
		w.Header().Set("WWW-Authenticate", `Basic realm="qauto-mcp"`)
		writeJSON(w, http.StatusUnauthorized, refused)
		return
	}
	writeJSON(w, http.StatusBadRequest, refused)
}

func (s *Server) logRefusal(r *http.Request, reason error) {
	s.log.WarnContext(r.Context(), "OAuth request refused", "path", r.URL.Path, "reason", reason)
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the caller may be gone
}

// readForm returns a posted form, and the digest of the id of the app that sent it.
// It ignores the URL's query, where a proxy would log a secret.
func (s *Server) readForm(r *http.Request) (form url.Values, app string, err error) {
	if r.ParseForm() != nil || len(r.PostForm) == 0 {
		return nil, "", refuse("invalid_request", "The body must be a small form, sent as application/x-www-form-urlencoded.")
	}
	if refused := s.checkParameters(r.PostForm); refused != nil {
		return nil, "", refused
	}
	app, err = s.authenticate(r, r.PostForm)
	return r.PostForm, app, err
}
