package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

// envelope is the body of every reply.
type envelope struct {
	Status      string `json:"status"`
	Message     string `json:"message,omitempty"`
	Data        any    `json:"data,omitempty"`
	CurrentPage int64  `json:"currentPage,omitempty"`
	TotalItems  *int   `json:"totalItems,omitempty"`
}

// paged is the data of a list whose paging fields go beside it.
type paged struct {
	items  any
	number int64
	total  int
}

func refuse(status int, format string, args ...any) error {
	return &models.Error{Code: models.Refused, StatusCode: status, Message: fmt.Sprintf(format, args...)}
}

func badRequest(format string, args ...any) error {
	return refuse(http.StatusBadRequest, format, args...)
}

func notFound(message string) error { return refuse(http.StatusNotFound, "%s", message) }

// ifMissing returns answer for a record that is not there. Another account's record gets it too, so that nobody learns which ids exist.
func ifMissing(err, answer error) error {
	if errors.Is(err, store.ErrNotFound) {
		return answer
	}
	return err
}

func writeData(w http.ResponseWriter, status int, data any) {
	reply := envelope{Status: "ok", Data: data}
	if page, ok := data.(paged); ok {
		reply.Data, reply.CurrentPage, reply.TotalItems = page.items, page.number, &page.total
	}
	writeEnvelope(w, status, reply)
}

// writeError shows the message of a *models.Error. Other details go only to the log.
func (a *API) writeError(w http.ResponseWriter, r *http.Request, err error) {
	failure := models.AsError(shownError(r, err))
	if failure.StatusCode >= http.StatusInternalServerError {
		a.log.ErrorContext(r.Context(), "local garage failed", "method", r.Method, "path", r.URL.Path, "error", err)
	}
	writeEnvelope(w, failure.StatusCode, envelope{Status: "error", Message: failure.Message})
}

func shownError(r *http.Request, err error) error {
	switch _, hasMessage := errors.AsType[*models.Error](err); {
	case hasMessage:
		return err
	case errors.Is(err, store.ErrAccountGone):
		return notAuthenticated()
	case r.Context().Err() != nil:
		return refuse(http.StatusRequestTimeout, "The request was cancelled")
	}
	return refuse(http.StatusInternalServerError, "The local garage failed unexpectedly. Its log has the details.")
}

func writeEnvelope(w http.ResponseWriter, status int, reply envelope) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(reply) // fails only when the client has gone
}
