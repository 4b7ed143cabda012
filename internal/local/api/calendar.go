package api

import "qauto-mcp/internal/models"

func newCalendarKey(r *request) (any, error) { return r.book.NewCalendarKey(r.Context()) }

func endCalendarKey(r *request) (any, error) { return nil, r.book.EndCalendarKey(r.Context()) }

// listEvents needs no session. It only reads, but takes the secret in a body, because paths are logged.
func listEvents(r *request, body *body) (any, error) {
	key := models.CalendarKey{Secret: body.trimmed("secret")}
	if body.err != nil {
		return nil, body.err
	}
	return r.ledger.Events(r.Context(), key)
}
