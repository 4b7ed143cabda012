// Package upkeep holds the use cases of keeping a car: its costs besides fuel, and its reminders. They all need the logbook.
package upkeep

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
)

// Upkeep serves every account.
type Upkeep struct {
	Sessions *session.Manager
	Garage   *garage.Garage
}

// Account is what every use case here reads first, and what its reply is worded with.
type Account struct {
	models.Settings
	Cars []models.Car
}

// Car returns the car that a record belongs to.
func (a Account) Car(id models.ID) models.Car {
	car, _ := garage.FindCar(a.Cars, id.String()) // a record's car is always there
	return car
}

func readAccount(ctx context.Context, api *qauto.Client) (account Account, err error) {
	if account.Settings, err = api.Settings(ctx); err != nil {
		return account, err
	}
	if err := api.CheckLogbook("costs or reminders"); err != nil {
		return account, err
	}
	account.Cars, err = api.Cars(ctx)
	return account, err
}

// read begins a use case that changes nothing. Its account has only the named car, or all cars if the name is empty.
func (u *Upkeep) read(ctx context.Context, caller models.Caller, name string) (*qauto.Client, Account, error) {
	api, err := u.Sessions.API(ctx, caller)
	if err != nil {
		return nil, Account{}, err
	}
	account, err := readAccount(ctx, api)
	if err != nil || name == "" {
		return api, account, err
	}
	car, err := garage.FindCar(account.Cars, name)
	account.Cars = []models.Car{car}
	return api, account, err
}

// change runs a use case that writes, so that no other write comes between its reads and its write.
func change[T any](ctx context.Context, u *Upkeep, caller models.Caller, useCase func(*qauto.Client, Account) (T, error)) (T, error) {
	return session.Change(ctx, u.Sessions, caller, func(api *qauto.Client) (none T, _ error) {
		account, err := readAccount(ctx, api)
		if err != nil {
			return none, err
		}
		return useCase(api, account)
	})
}
