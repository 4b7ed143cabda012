package upkeep

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/words"
)

// TripValues are a new trip, or a correction to one. Empty fields were not given.
type TripValues struct {
	Car string
	models.TripInput
	Clear models.FieldNames
}

// SavedTrip is a trip after a write, with what is worth telling about it.
type SavedTrip struct {
	models.Trip
	Account garage.Account
	// Existed says that nothing was added, because the car had this trip already.
	Existed bool
	Notes   []logbook.Note
}

// AddTrip logs a trip, unless its car has an equal one. Its date is today when empty.
func (u *Upkeep) AddTrip(ctx context.Context, caller models.Caller, values TripValues) (SavedTrip, error) {
	return change(ctx, u, caller, func(api *qauto.Client, account garage.Account) (SavedTrip, error) {
		values := values // the use case may run again, and on another day
		values.Date = cmp.Or(values.Date, u.today(api, account.Settings))
		saved, err := u.checkTrip(ctx, api, account, models.Trip{}, values)
		if repeat, found := errors.AsType[logbook.Repeat](err); found {
			return SavedTrip{Trip: repeat.Of.(models.Trip), Account: account, Existed: true}, nil
		}
		if err == nil {
			saved.Trip, err = qauto.Add(ctx, api, saved.Trip, values.Force)
		}
		return saved, err
	})
}

// UpdateTrip corrects a trip.
func (u *Upkeep) UpdateTrip(
	ctx context.Context, caller models.Caller, id models.ID, values TripValues,
) (SavedTrip, error) {
	if values == (TripValues{TripInput: models.TripInput{Force: values.Force}}) {
		return SavedTrip{}, models.Errorf(models.InvalidInput,
			"Nothing to change. Give a new value, such as distance, purpose or date, or name a field in clear.")
	}
	return change(ctx, u, caller, func(api *qauto.Client, account garage.Account) (SavedTrip, error) {
		old, err := qauto.Get[models.Trip](ctx, api, id)
		if err != nil {
			return SavedTrip{}, err
		}
		values.Car = cmp.Or(values.Car, old.CarID.String())
		saved, err := u.checkTrip(ctx, api, account, old, values)
		if err == nil && saved.Trip != old {
			saved.Trip, err = qauto.Update(ctx, api, saved.Trip, values.Force)
		}
		return saved, err
	})
}

// checkTrip asks the rules, and returns the outcome that storing the values in the place of old would have.
func (u *Upkeep) checkTrip(
	ctx context.Context, api *qauto.Client, account garage.Account, old models.Trip, values TripValues,
) (SavedTrip, error) {
	car, err := garage.FindCar(account.Cars, values.Car)
	if err != nil {
		return SavedTrip{}, err
	}
	trip, err := logbook.CorrectedTrip(old, values.TripInput, values.Clear)
	if err != nil {
		return SavedTrip{}, err
	}
	trip.CarID = car.ID
	day := models.DateRange{From: trip.Date, To: trip.Date}
	others, err := qauto.Between[models.Trip](ctx, api, []models.Car{car}, day)
	if err != nil {
		return SavedTrip{}, err
	}
	onReading, err := notesOnReading(ctx, api, old, trip)
	if err != nil {
		return SavedTrip{}, err
	}
	rules := u.garage.Rules(api, account.Settings, values.Force)
	saved := SavedTrip{
		Trip:    trip,
		Account: account,
		Notes:   append(rules.NotesOnTrip(car, old, trip, others), onReading...),
	}
	return saved, rules.CheckTrip(car, old, trip, others)
}

// DeleteTrip deletes a trip.
func (u *Upkeep) DeleteTrip(ctx context.Context, caller models.Caller, id models.ID) (SavedTrip, error) {
	trip, account, err := remove[models.Trip](ctx, u, caller, id)
	return SavedTrip{Trip: trip, Account: account}, err
}

// TripQuery chooses a part of the trips.
type TripQuery struct {
	Car      string
	Dates    models.DateRange
	Business *bool
	// Words must all be in a trip's purpose or route.
	Words  string
	Offset models.Offset
	Limit  models.PageSize
	// Rate, if set, is what one unit of the distance for business is worth.
	Rate models.UnitPrice
}

func (q TripQuery) matches(trip models.Trip) bool {
	return models.Given(q.Business, trip.Business) == trip.Business &&
		(q.Words == "" || words.Mentions(trip.Purpose+" "+trip.Route, q.Words))
}

// Trips returns a page of the trips of a car, or of all cars, newest first. Its totals are of all that match.
func (u *Upkeep) Trips(
	ctx context.Context, caller models.Caller, query TripQuery,
) (models.TripPage, garage.Account, error) {
	if err := query.Dates.Validate(); err != nil {
		return models.TripPage{}, garage.Account{}, err
	}
	api, account, err := u.read(ctx, caller, query.Car)
	if err != nil {
		return models.TripPage{}, account, err
	}
	trips, err := qauto.Between[models.Trip](ctx, api, account.Cars, query.Dates)
	trips = lists.Filter(trips, query.matches)
	slices.Reverse(trips)
	listed := lists.Page(trips, int(query.Offset), int(query.Limit))
	return models.TripPage{TripTotals: logbook.TotalsOf(trips, query.Rate), Trips: listed}, account, err
}
