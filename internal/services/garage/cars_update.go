package garage

import (
	"cmp"
	"context"
	"fmt"

	"qauto-mcp/internal/lists"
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
}

// CarUpdateOptions allow what is refused by default.
type CarUpdateOptions struct {
	// Custom allows a name outside the catalog.
	Custom bool
	// Force lowers a mistyped mileage. ForceOffered says that the caller has such an argument, so a refusal may name it.
	Force, ForceOffered bool
}

// UpdateCar checks the whole change, then makes it.
func (g *Garage) UpdateCar(ctx context.Context, caller models.Caller, name string, update CarUpdate, options CarUpdateOptions) (SavedCar, error) {
	if update == (CarUpdate{}) {
		return SavedCar{}, models.Errorf(models.InvalidInput, "Nothing to change. Give a new value, such as mileage, brand, model or ownedSince.")
	}
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (SavedCar, error) {
		car, err := readCar(ctx, api, name)
		if err != nil {
			return SavedCar{}, err
		}
		wanted, err := g.renamed(car, update, options.Custom)
		if err != nil {
			return SavedCar{}, err
		}
		if wanted.CarDetails, err = g.changedDetails(car.CarDetails, update); err != nil {
			return SavedCar{}, err
		}
		wanted.Mileage = models.Given(update.Mileage, car.Mileage)
		lowers := wanted.Mileage < car.Mileage
		if lowers {
			if err := checkLowering(api, car, options); err != nil {
				return SavedCar{}, err
			}
			wanted.InitialMileage = min(car.InitialMileage, wanted.Mileage)
		}
		if update.OwnedSince != "" {
			if wanted.CarCreatedAt, err = g.startOfOwnership(ctx, api, car, update.OwnedSince); err != nil {
				return SavedCar{}, err
			}
		}
		later, err := countAfter(ctx, api, car, update.SoldOn)
		if err != nil {
			return SavedCar{}, err
		}

		saved := SavedCar{Units: unitsOf(ctx, api), Warning: typoWarning(car, wanted, later)}
		saved.Car, err = api.UpdateCar(ctx, car, wanted)
		if lowers && models.HasCode(err, models.Refused) {
			err = models.Advise(err, "update_cost", "Correct that record first, with update_expense or update_cost.")
		}
		return saved, err
	})
}

// countAfter counts a car's fills and costs after the day of its sale. It reads nothing if no day is given.
func countAfter(ctx context.Context, api *qauto.Client, car models.Car, soldOn models.Date) (models.RecordCounts, error) {
	if soldOn == "" {
		return models.RecordCounts{}, nil
	}
	after := models.DateRange{From: soldOn.AddDays(1)}
	fills, fillsErr := api.ListExpenses(ctx, []models.Car{car}, models.ExpenseQuery{Dates: after, Limit: 1})
	costs, costsErr := api.Costs(ctx, car)
	costs = lists.Filter(costs, func(cost models.Cost) bool { return after.Contains(cost.Date) })
	return models.RecordCounts{Fills: fills.Total, Costs: len(costs)}, cmp.Or(fillsErr, costsErr)
}

func typoWarning(car, wanted models.Car, afterSale models.RecordCounts) string {
	rise := wanted.Mileage - car.Mileage
	return words.Sentences(
		words.OnlyIf(car.Mileage > 0 && rise > models.LongestJump, fmt.Sprintf("That is %d more than before, so check it for a typo.", rise)),
		words.OnlyIf(afterSale != models.RecordCounts{}, "It has "+afterSale.Describe()+" after the day of its sale, so check that date."),
	)
}

func checkLowering(api *qauto.Client, car models.Car, options CarUpdateOptions) error {
	if options.Force {
		return api.CheckLogbook("a lower mileage")
	}
	err := models.Errorf(models.Refused, "%s is at %d, and a car's mileage does not go down. Give at least %[2]d.", car.Label(), car.Mileage)
	if options.ForceOffered && api.HasLogbook() {
		err = models.Explain(err, "If the car's own mileage was mistyped, set force.")
	}
	return models.Advise(err, "update_expense", "If a mistyped fill raised it, correct that fill with update_expense.")
}

func (g *Garage) changedDetails(details models.CarDetails, update CarUpdate) (models.CarDetails, error) {
	if update.SoldOn != "" {
		if err := g.Today().CheckPast(update.SoldOn); err != nil {
			return details, err
		}
		details.SoldOn = update.SoldOn
	}
	details = update.Details.AppliedTo(details)
	err := models.ClearFields(&details, update.Clear, "nickname", "plate", "year", "fuel", "fillsToFull", "soldOn")
	return details, cmp.Or(err, details.Validate())
}

// renamed returns the car under the update's brand and model. Of the two, one that is left out stays.
func (g *Garage) renamed(car models.Car, update CarUpdate, allowCustom bool) (models.Car, error) {
	if update.Brand == "" && update.Model == "" {
		return car, nil
	}
	named, err := g.catalog.Resolve(catalog.Query{Brand: update.Brand, Model: update.Model}, false)
	// A model alone moves the car to another brand only if it names that brand: "BMW X5", not "X5".
	if err != nil || update.Brand == "" && words.Fold(named.Name()) != words.Fold(update.Model) {
		query := catalog.Query{Brand: cmp.Or(update.Brand, car.Brand), Model: cmp.Or(update.Model, car.Model)}
		if named, err = g.catalog.Resolve(query, allowCustom || car.Custom()); err != nil {
			return car, err
		}
	}
	car.CarBrandID, car.CarModelID, car.Brand, car.Model = named.CarBrandID, named.CarModelID, named.Brand, named.Model
	return car, nil
}

func (g *Garage) startOfOwnership(ctx context.Context, api *qauto.Client, car models.Car, since models.Date) (models.Timestamp, error) {
	since, err := g.Today().DateForQAuto(since)
	if err != nil {
		return "", err
	}
	expenses, err := api.ExpensesNear(ctx, car.ID, car.CarCreatedAt.Date()) // the log starts there
	if err != nil {
		return "", err
	}
	if len(expenses) > 0 && since > expenses[0].ReportedAt {
		return "", models.Errorf(models.Refused, "ownedSince cannot be after the car's first fill. Give %s or earlier.", expenses[0].ReportedAt)
	}
	return models.TimestampOf(since.Time()), nil
}
