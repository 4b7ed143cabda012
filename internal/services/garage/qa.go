package garage

import (
	"context"
	"net/http"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

// Clearance is what clearing a garage removes.
type Clearance struct {
	Cars     []models.Car `json:"cars" jsonschema:"The cars."`
	Expenses int          `json:"expenses" jsonschema:"Number of their fills."`
}

// Clear returns everything in the caller's garage and, with apply, deletes it.
func (g *Garage) Clear(ctx context.Context, caller models.Caller, apply bool) (Clearance, error) {
	api, unlock, err := g.forWriting(ctx, caller)
	if err != nil {
		return Clearance{}, err
	}
	defer unlock()

	cars, fills, err := carsWithFills(ctx, api, "")
	if err != nil {
		return Clearance{}, err
	}
	if apply {
		for i, car := range cars {
			if err := removeCar(ctx, api, car.ID); err != nil {
				return Clearance{}, models.Explain(err, "%d of %d cars were deleted before that.", i, len(cars))
			}
		}
	}
	return Clearance{Cars: cars, Expenses: len(fills)}, nil
}

// DeleteAccount deletes the caller's account, which confirmEmail must name.
func (g *Garage) DeleteAccount(ctx context.Context, caller models.Caller, confirmEmail string) error {
	api, unlock, err := g.forWriting(ctx, caller)
	if err != nil {
		return err
	}
	defer unlock()

	switch {
	case caller.Account == models.OwnerAccount:
		return models.Errorf(models.Refused, "The local garage's built-in owner cannot be deleted. To empty its garage, call clear_garage.")
	case !strings.EqualFold(confirmEmail, caller.Account):
		return models.Errorf(models.Refused, "confirmEmail is not the email of the account in use, %s. Nothing was deleted.", caller.Account)
	}
	err = deleteOnce(ctx, api.DeleteAccount, func(ctx context.Context) error { _, err := api.Account(ctx); return err }, models.NotSignedIn)
	if err == nil {
		g.sessions.Forget(caller)
	}
	return err
}

// maxRawBody is as much of a raw reply as is worth a model's reading.
const maxRawBody = 50_000

// CallAPI sends a request as the caller, with no check of ours. A caller who names no account sends no cookie.
func (g *Garage) CallAPI(ctx context.Context, caller models.Caller, request models.RawRequest) (reply models.RawReply, cut bool, err error) {
	api := g.sessions.Guest()
	if caller.Account != "" || caller.Refusal != nil {
		if api, err = g.sessions.API(ctx, caller); err != nil {
			return reply, false, err
		}
	}
	reply, err = api.Raw(ctx, request)
	if models.HasCode(err, models.OutcomeUnknown) {
		err = models.Explain(err, "The request may or may not have been carried out.")
	}
	if request.Method != http.MethodGet && strings.Contains(strings.ToLower(request.Path), "users") {
		g.sessions.Recheck(caller) // the email or the password may have changed
	}
	whole := reply.Body
	reply.Body = wording.Shorten(whole, maxRawBody)
	return reply, reply.Body != whole, err
}
