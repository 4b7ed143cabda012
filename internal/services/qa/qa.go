// Package qa holds what testers need: test data, an empty garage, and raw requests.
package qa

import (
	"context"
	"net/http"
	"regexp"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/wording"
)

// QA serves every account.
type QA struct {
	Sessions *session.Manager
	Catalog  *catalog.Catalog
	Garage   *garage.Garage
}

// Cleared is what clearing a garage removes.
type Cleared struct {
	Cars      []models.Car `json:"cars" jsonschema:"The cars."`
	Expenses  int          `json:"expenses" jsonschema:"Number of their fills."`
	Costs     int          `json:"costs,omitempty" jsonschema:"Number of their costs."`
	Reminders int          `json:"reminders,omitempty" jsonschema:"Number of their reminders."`
}

// Describe reads "2 cars with 30 fills and 4 costs".
func (c Cleared) Describe() string {
	return wording.Count(len(c.Cars), "car") + " with " + qauto.Counts{Expenses: c.Expenses, Costs: c.Costs, Reminders: c.Reminders}.String()
}

// Clear returns everything in the caller's garage and, with apply, deletes it.
func (q *QA) Clear(ctx context.Context, caller models.Caller, apply bool) (Cleared, error) {
	cleared := Cleared{Cars: []models.Car{}} // it is outside the use case, which may run again after some cars are gone
	return session.Change(ctx, q.Sessions, caller, func(api *qauto.Client) (Cleared, error) {
		cars, err := api.Cars(ctx)
		if err != nil {
			return cleared, err
		}
		total := len(cleared.Cars) + len(cars)
		for _, car := range cars {
			records, err := api.CountRecords(ctx, car)
			if err == nil && apply {
				err = api.DeleteCar(ctx, car.ID)
			}
			if err != nil && apply {
				err = models.Explain(err, "%d of %d cars were deleted before that.", len(cleared.Cars), total)
			}
			if err != nil {
				return cleared, err
			}
			cleared.Cars, cleared.Expenses = append(cleared.Cars, car), cleared.Expenses+records.Expenses
			cleared.Costs, cleared.Reminders = cleared.Costs+records.Costs, cleared.Reminders+records.Reminders
		}
		return cleared, nil
	})
}

// DeleteAccount deletes the caller's account, which confirmEmail must name.
func (q *QA) DeleteAccount(ctx context.Context, caller models.Caller, confirmEmail string) error {
	api, err := q.Sessions.API(ctx, caller)
	switch {
	case err != nil:
		return err
	case caller.Account == models.OwnerAccount:
		return models.Advise(models.Errorf(models.Refused, "The local garage's built-in owner cannot be deleted."), "To empty its garage, call clear_garage.")
	case models.FoldEmail(confirmEmail) != models.FoldEmail(caller.Account):
		return models.Errorf(models.Refused, "confirmEmail is not the email of the account in use, %s. Nothing was deleted.", caller.Account)
	}
	if err := api.DeleteAccount(ctx); err != nil {
		return err
	}
	q.Sessions.Forget(caller)
	return q.Sessions.EndGrants(ctx, caller)
}

// maxRawBody is the most characters of a raw reply that a model is shown.
const maxRawBody = 50_000

// garagePath matches the routes that neither take nor change credentials. It lists what
// is allowed, because there are many ways to spell a path that is not.
var garagePath = regexp.MustCompile(`(?i)^/?(api/)?((cars|expenses|costs|reminders|changes|instructions)(/[\w-]*)*|users/(current|profile|settings)/?)(\?|$)`)

// CallAPI sends a request as the caller, with no check of ours. A caller who names no account sends no cookie.
func (q *QA) CallAPI(ctx context.Context, caller models.Caller, request models.RawRequest) (reply models.RawReply, cut bool, err error) {
	api, done := q.Sessions.Guest(), func() {}
	switch {
	case caller.Account == "" && caller.Refusal == nil:
	case caller.Grant != nil && !garagePath.MatchString(request.Path):
		err = models.Errorf(models.Refused, "An app that signed in through the browser can reach only its own garage: "+
			"cars, expenses, costs, reminders, changes, instructions, and the user's profile and settings. It cannot sign in or change credentials.")
	case caller.Grant == nil && mayChangeCredentials(request):
		api, done, err = q.Sessions.ForNewCredentials(ctx, caller)
	default:
		api, err = q.Sessions.API(ctx, caller)
	}
	if err != nil {
		return reply, false, err
	}
	defer done()

	reply, err = api.Raw(ctx, request)
	if reply.StatusCode == http.StatusOK && mayChangeCredentials(request) && !garagePath.MatchString(request.Path) {
		err = q.Sessions.EndGrants(ctx, caller)
	}
	if models.HasCode(err, models.OutcomeUnknown) {
		err = models.Explain(err, "The request may or may not have been carried out.")
	}
	whole := reply.Body
	reply.Body = wording.Shorten(whole, maxRawBody)
	return reply, reply.Body != whole, err
}

// mayChangeCredentials takes any escaped path for /users, because a proxy and a server may each decode it.
func mayChangeCredentials(request models.RawRequest) bool {
	path, _, _ := strings.Cut(strings.ToLower(request.Path), "?")
	return request.Method != http.MethodGet && (strings.Contains(path, "users") || strings.Contains(path, "%"))
}
