package qa

import (
	"context"
	"net/http"
	"regexp"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// garagePath matches the routes that neither take nor change credentials. It lists what
// is allowed, because there are many ways to spell a path that is not.
var garagePath = regexp.MustCompile(
	`(?i)^/?(api/)?((cars|expenses|costs|reminders|trips|files|changes|instructions)(/[\w-]*)*` +
		`|users/(current|profile|settings)/?)(\?|$)`,
)

// CallAPI sends a request as the caller, with no check of ours. A caller who names no account sends no cookie.
func (q *QA) CallAPI(ctx context.Context, caller models.Caller, request models.RawRequest) (Report, error) {
	header, err := parseHeaders(request.Headers)
	if err != nil {
		return Report{}, err
	}
	if caller.Grant != nil && !garagePath.MatchString(request.Path) {
		return Report{}, models.Errorf(models.Refused,
			"An app that signed in through the browser can reach only its own garage: "+
				"cars, expenses, costs, reminders, trips, files, changes, instructions, and the user's profile and settings. "+
				"It cannot sign in or change credentials.")
	}
	asGuest := request.Anonymous || caller.Account == "" && caller.Refusal == nil
	api, done := q.sessions.Guest(), func() {}
	switch {
	case asGuest:
	case mayChangeCredentials(request):
		api, done, err = q.sessions.ForNewCredentials(ctx, caller)
	default:
		api, err = q.sessions.ForRawRequest(ctx, caller)
	}
	if err != nil {
		return Report{}, err
	}
	defer done()

	message := qauto.Message{Header: header, Body: string(request.Body)}
	exchange, err := api.Raw(ctx, string(request.Method), request.Path, message)
	if models.HasCode(err, models.OutcomeUnknown) {
		err = models.Explain(err, "The request may or may not have been carried out.")
	}
	if err != nil {
		return Report{}, err
	}
	report := newReport(exchange, caller.Password)
	report.SessionEnded = !asGuest && exchange.StatusCode == http.StatusUnauthorized
	if exchange.SID == "" {
		return report, nil
	}
	if sid, set := exchange.NewSID(); set && sid == "" {
		q.sessions.NoteLogout(caller, exchange.SID)
	}
	if exchange.StatusCode == http.StatusOK && mayChangeCredentials(request) {
		return report, q.sessions.EndGrants(ctx, caller)
	}
	return report, nil
}

// mayChangeCredentials takes any escaped path for /users, because a proxy and a server may each decode it.
func mayChangeCredentials(request models.RawRequest) bool {
	path, _, _ := strings.Cut(strings.ToLower(request.Path), "?")
	return request.Method != http.MethodGet && !garagePath.MatchString(request.Path) &&
		(strings.Contains(path, "users") || strings.Contains(path, "%"))
}
