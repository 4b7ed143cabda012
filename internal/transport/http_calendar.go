package transport

import (
	"net/http"

	"qauto-mcp/internal/calendar"
	"qauto-mcp/internal/models"
)

// subscribers is one share for all calendar apps. They try again later, so a flood of them need slow nobody else.
var subscribers = share{account: models.CalendarPath, guest: true}

// calendarHandler serves the addresses that phones subscribe to. The path is the only credential, so it is never logged.
func (s *httpServer) calendarHandler() http.Handler {
	e := endpoint{httpServer: s, shareOf: func(*http.Request, []byte) share { return subscribers }, errorBody: restError}
	return e.hostListed(e.limited(func(w http.ResponseWriter, r *http.Request, who share, _ []byte) {
		s.runCall(r.Context(), who, func() { s.serveCalendar(w, r) })
	}))
}

func (s *httpServer) serveCalendar(w http.ResponseWriter, r *http.Request) {
	content, err := s.App.Transfer.SubscribedCalendar(r.Context(), r.PathValue("name"))
	switch {
	case models.HasCode(err, models.NotFound):
		const message = "This calendar's address is wrong or has ended."
		writeStatus(w, http.StatusNotFound, status{Status: "error", Message: message})
	case err != nil: // on a 404 an app may drop the subscription, and on an empty calendar its events
		s.App.Log.WarnContext(r.Context(), "calendar not served", "error", err)
		writeNotReady(w, "The calendar cannot be read now. The server's log has the cause.")
	default:
		w.Header().Set("Content-Type", calendar.ContentType)
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		_, _ = w.Write(content) // the caller may be gone
	}
}
