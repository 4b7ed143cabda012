package api

import (
	"encoding/json"
	"net/http"

	"qauto-mcp/internal/models"
)

// envelope is the body of every reply but a download.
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

func writeData(w http.ResponseWriter, status int, data any) {
	if file, ok := data.(download); ok {
		file.write(w)
		return
	}
	reply := envelope{Status: "ok", Data: data}
	if page, ok := data.(paged); ok {
		reply.Data, reply.CurrentPage, reply.TotalItems = page.items, page.number, &page.total
	}
	writeEnvelope(w, status, reply)
}

// writeError shows only what is safe. Other details go to the log.
func (a *API) writeError(r *request, err error) {
	failure := models.AsError(answerTo(r, err))
	if failure.StatusCode >= http.StatusInternalServerError {
		a.log.ErrorContext(r.Context(), "local garage failed", "method", r.Method, "path", r.URL.Path, "error", err)
	}
	writeEnvelope(r.reply, failure.StatusCode, envelope{Status: "error", Message: failure.Message})
}

func writeEnvelope(w http.ResponseWriter, status int, reply envelope) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(reply) // fails only when the client has gone
}
