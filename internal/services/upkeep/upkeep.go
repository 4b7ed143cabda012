// Package upkeep holds the use cases of keeping a car: its costs besides fuel, its reminders and its trips. They all
// need the logbook.
package upkeep

import (
	"context"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
)

// Upkeep serves every account.
type Upkeep struct {
	sessions *session.Manager
	garage   *garage.Garage
}

// New returns an Upkeep.
func New(sessions *session.Manager, garage *garage.Garage) *Upkeep {
	return &Upkeep{sessions: sessions, garage: garage}
}

// read begins a use case that changes nothing. Its account has only the named car, or all cars if the name is empty.
func (u *Upkeep) read(ctx context.Context, caller models.Caller, name string) (*qauto.Client, garage.Account, error) {
	api, err := u.sessions.API(ctx, caller)
	if err != nil {
		return nil, garage.Account{}, err
	}
	account, err := readAccount(ctx, api)
	if err == nil {
		account, err = account.Only(name)
	}
	return api, account, err
}

// change runs a use case that writes, so that no other write comes between its reads and its write.
func change[T any](
	ctx context.Context, u *Upkeep, caller models.Caller, useCase func(*qauto.Client, garage.Account) (T, error),
) (T, error) {
	return session.Change(ctx, u.sessions, caller, func(api *qauto.Client) (none T, _ error) {
		account, err := readAccount(ctx, api)
		if err != nil {
			return none, err
		}
		return useCase(api, account)
	})
}

// remove deletes a record, and returns it with the account that had it.
func remove[T models.Record](
	ctx context.Context, u *Upkeep, caller models.Caller, id models.ID,
) (deleted T, from garage.Account, err error) {
	deleted, err = change(ctx, u, caller, func(api *qauto.Client, account garage.Account) (T, error) {
		from = account
		record, err := qauto.Get[T](ctx, api, id)
		if err != nil {
			return record, err
		}
		return record, qauto.Delete[T](ctx, api, id)
	})
	return deleted, from, err
}

func readAccount(ctx context.Context, api *qauto.Client) (garage.Account, error) {
	if err := api.CheckLogbook("costs, reminders or trips"); err != nil {
		return garage.Account{}, err
	}
	return garage.ReadAccount(ctx, api)
}

// notesOnReading reads the fills around a cost or a trip, if it has a new reading or a new day.
func notesOnReading(ctx context.Context, api *qauto.Client, old, entry models.Dated) ([]logbook.Note, error) {
	if entry.Moment().Mileage == 0 || entry.Moment() == old.Moment() {
		return nil, nil
	}
	fills, err := api.ExpensesNear(ctx, entry.Ref().CarID, entry.Moment().Date)
	return logbook.NotesOnReading(entry.Moment(), fills), err
}
