package garage

import (
	"cmp"
	"context"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/words"
)

// CarUpdate is a change to a car. Empty fields stay as they are.
type CarUpdate struct {
	Mileage      *models.Mileage
	Brand, Model string
	OwnedSince   models.Date
	Details      models.CarDetailsInput
	SoldOn       models.Date
	Clear        models.FieldNames
	// Custom allows a name outside the catalog, and Force lowers a mistyped mileage.
	Custom, Force bool
}

// UpdateCar checks the whole change, then makes it.
func (g *Garage) UpdateCar(ctx context.Context, caller models.Caller, name string, update CarUpdate) (SavedCar, error) {
	if update == (CarUpdate{Custom: update.Custom, Force: update.Force}) {
		return SavedCar{}, models.Errorf(models.InvalidInput,
			"Nothing to change. Give a new value, such as mileage, brand, model or ownedSince.")
	}
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (SavedCar, error) {
		account, err := ReadAccount(ctx, api)
		if err != nil {
			return SavedCar{}, err
		}
		car, err := FindCar(account.Cars, name)
		if err != nil {
			return SavedCar{}, err
		}
		wanted, err := g.updated(ctx, api, g.Rules(api, account.Settings, update.Force), car, update)
		if err != nil {
			return SavedCar{}, err
		}
		afterSale, err := countAfter(ctx, api, car, update.SoldOn)
		if err != nil {
			return SavedCar{}, err
		}

		saved := SavedCar{Units: account.DistanceUnits, Notes: logbook.NotesOnCar(car, wanted, afterSale)}
		saved.Car, err = api.UpdateCar(ctx, car, wanted)
		if wanted.Mileage < car.Mileage && models.HasCode(err, models.Refused) {
			err = models.Advise(err, "update_cost", "Correct that record first, with update_expense or update_cost.")
			err = models.Advise(err, "update_trip", "If it is a trip, use update_trip.")
		}
		return saved, err
	})
}

// updated returns the car as the update would leave it, or the rule that it breaks.
func (g *Garage) updated(
	ctx context.Context, api *qauto.Client, rules logbook.Rules, car models.Car, update CarUpdate,
) (models.Car, error) {
	wanted, err := g.renamed(car, update)
	if err != nil {
		return car, err
	}
	wanted.SoldOn = cmp.Or(update.SoldOn, car.SoldOn)
	if wanted.CarDetails, err = update.Details.AppliedTo(wanted.CarDetails).Without(update.Clear); err != nil {
		return car, err
	}
	if err := rules.CheckDetails(car.CarDetails, wanted.CarDetails); err != nil {
		return car, err
	}

	wanted.Mileage = models.Given(update.Mileage, car.Mileage)
	if err := logbook.CheckMileage(car, wanted.Mileage, update.Force); err != nil {
		return car, err
	}
	if wanted.Mileage < car.Mileage {
		if err := api.CheckLogbook("a lower mileage"); err != nil {
			return car, err
		}
		wanted.InitialMileage = min(car.InitialMileage, wanted.Mileage)
	}

	if update.OwnedSince == "" {
		return wanted, nil
	}
	if err := rules.Today.Check(models.CarKind, update.OwnedSince); err != nil {
		return car, err
	}
	firstFills, err := api.ExpensesNear(ctx, car.ID, car.CarCreatedAt.Date()) // the log starts there
	if err != nil {
		return car, err
	}
	since := rules.Today.Storable(update.OwnedSince)
	wanted.CarCreatedAt = since.Timestamp()
	return wanted, logbook.CheckOwnedSince(since, firstFills)
}

// renamed returns the car under the update's brand and model. Of the two, one that is left out stays.
func (g *Garage) renamed(car models.Car, update CarUpdate) (models.Car, error) {
	if update.Brand == "" && update.Model == "" {
		return car, nil
	}
	named, err := g.catalog.Resolve(catalog.Query{Brand: update.Brand, Model: update.Model}, false)
	// A model alone moves the car to another brand only if it names that brand: "BMW X5", not "X5".
	if err != nil || update.Brand == "" && words.Fold(named.Name()) != words.Fold(update.Model) {
		query := catalog.Query{Brand: cmp.Or(update.Brand, car.Brand), Model: cmp.Or(update.Model, car.Model)}
		if named, err = g.catalog.Resolve(query, update.Custom || car.Custom()); err != nil {
			return car, err
		}
	}
	return car.Renamed(named), nil
}

// countAfter counts a car's dated records after the day of its sale. It reads nothing if no day is given.
func countAfter(ctx context.Context, api *qauto.Client, car models.Car, soldOn models.Date) (models.Counts, error) {
	if soldOn == "" {
		return nil, nil
	}
	after := models.DateRange{From: soldOn.AddDays(1)}
	fills, err := api.ListExpenses(ctx, []models.Car{car}, models.ExpenseQuery{Dates: after, Limit: 1})
	if err != nil {
		return nil, err
	}
	counts := models.Counts{models.FillKind: fills.Total}
	for _, kind := range models.DatedKinds {
		if _, counts[kind], err = api.LatestReadings(ctx, kind, car, after, 1); err != nil {
			return nil, err
		}
	}
	return counts, nil
}
