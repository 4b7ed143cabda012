package qa

import (
	"context"
	"net/http"
	"regexp"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// maxRawBody is the most characters of a raw reply that a model is shown.
const maxRawBody = 50_000

// garagePath matches the routes that neither take nor change credentials. It lists what
// is allowed, because there are many ways to spell a path that is not.
var garagePath = regexp.MustCompile(
	`(?i)^/?(api/)?((cars|expenses|costs|reminders|changes|instructions)(/[\w-]*)*|users/(current|profile|settings)/?)(\?|$)`,
)

// CallAPI sends a request as the caller, with no check of ours. A caller who names no account sends no cookie.
func (q *QA) CallAPI(
	ctx context.Context, caller models.Caller, request models.RawRequest,
) (reply models.RawReply, cut bool, err error) {
	api, done := q.sessions.Guest(), func() {}
	switch {
	case caller.Account == "" && caller.Refusal == nil:
	case caller.Grant != nil && !garagePath.MatchString(request.Path):
		err = models.Errorf(models.Refused, "An app that signed in through the browser can reach only its own garage: "+
			"cars, expenses, costs, reminders, changes, instructions, and the user's profile and settings. "+
			"It cannot sign in or change credentials.")
	case caller.Grant == nil && mayChangeCredentials(request):
		api, done, err = q.sessions.ForNewCredentials(ctx, caller)
	default:
		api, err = q.sessions.API(ctx, caller)
	}
	if err != nil {
		return reply, false, err
	}
	defer done()

	reply, err = api.Raw(ctx, request)
	if reply.StatusCode == http.StatusOK && mayChangeCredentials(request) && !garagePath.MatchString(request.Path) {
		err = q.sessions.EndGrants(ctx, caller)
	}
	if models.HasCode(err, models.OutcomeUnknown) {
		err = models.Explain(err, "The request may or may not have been carried out.")
	}
	whole := reply.Body
	reply.Body = words.Shorten(whole, maxRawBody)
	return reply, reply.Body != whole, err
}

// mayChangeCredentials takes any escaped path for /users, because a proxy and a server may each decode it.
func mayChangeCredentials(request models.RawRequest) bool {
	path, _, _ := strings.Cut(strings.ToLower(request.Path), "?")
	return request.Method != http.MethodGet && (strings.Contains(path, "users") || strings.Contains(path, "%"))
}
