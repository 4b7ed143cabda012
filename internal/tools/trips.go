package tools

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/upkeep"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
	"qauto-mcp/internal/words"
)

// oneTrip is how a tool takes one trip.
type oneTrip struct {
	TripID models.ID `json:"tripId" mistaken:"id" jsonschema:"From get_trips."`
}

var _ = declare(handlers.addTrip, toolkit.Spec{
	Name:  "add_trip",
	Title: "Log a trip",
	Description: "Log a drive: its distance, or any two of startMileage, mileage and distance. " +
		"mileage alone logs what the odometer shows. Omit date for today.",
	Toolset: models.TripTools,
	Effect:  toolkit.AddsOnce,
	Options: toolkit.Options{Statuses: []toolkit.Status{statusAdded, statusAlreadyExists}},
})

type addTripArgs struct {
	optionalCar
	models.TripInput
}

func (h handlers) addTrip(
	ctx context.Context, caller models.Caller, args addTripArgs,
) (*toolkit.Result[models.Trip], error) {
	saved, err := h.upkeep.AddTrip(ctx, caller, upkeep.TripValues{Car: args.Car, TripInput: args.TripInput})
	if err != nil {
		return nil, err
	}
	if saved.Existed {
		result := toolkit.OK(saved.Trip, "Nothing was added; there is already %s",
			words.Sentences(describeTrip(saved), wording.SecondTrip(saved.Trip)))
		return result.As(statusAlreadyExists), nil
	}
	message := words.Sentences(describeTrip(saved), h.describeDue(ctx, caller, saved.CarID, saved.Account.Settings))
	return toolkit.OK(saved.Trip, "Logged %s", message).As(statusAdded).Tell(models.FactsOf(0, saved.Notes...)...), nil
}

var _ = declare(handlers.getTrips, toolkit.Spec{
	Name:        "get_trips",
	Title:       "List trips",
	Description: "List trips, newest first, with their total distance. With ratePerDistance it gives the mileage claim.",
	Toolset:     models.TripTools,
	Effect:      toolkit.Reads,
})

type getTripsArgs struct {
	carFilter
	dates
	Business *bool  `json:"business,omitempty" jsonschema:"Only trips for work, or only the others."`
	Query    string `json:"query,omitempty" mistaken:"search,purpose,route" jsonschema:"Words in the purpose or route."`
	paging
	RatePerDistance models.UnitPrice `json:"ratePerDistance,omitempty" mistaken:"rate" jsonschema:"Money for each km or mile driven for work, in the account's units."`
}

func (h handlers) getTrips(
	ctx context.Context, caller models.Caller, args getTripsArgs,
) (*toolkit.Result[models.TripPage], error) {
	page, account, err := h.upkeep.Trips(ctx, caller, upkeep.TripQuery{
		Car: args.Car, Dates: models.DateRange(args.dates), Business: args.Business, Words: args.Query,
		Offset: args.Offset, Limit: args.Limit, Rate: args.RatePerDistance,
	})
	if err != nil {
		return nil, err
	}
	return toolkit.OK(page, "%s", words.Sentences(
		wording.TripTotals(page.TripTotals, args.RatePerDistance, account.Settings),
		args.describe(len(page.Trips), page.Total, "trip", account.Settings),
	)), nil
}

var _ = declare(handlers.updateTrip, toolkit.Spec{
	Name:  "update_trip",
	Title: "Correct a trip",
	Description: "Correct a logged trip. Give only what changes. " +
		"A new reading changes its distance, and a new distance its startMileage.",
	Toolset: models.TripTools,
	Effect:  toolkit.Changes,
})

type updateTripArgs struct {
	oneTrip
	Car string `json:"car,omitempty" mistaken:"carId" jsonschema:"Move it to this car."`
	models.TripInput
	clearing
}

func (h handlers) updateTrip(
	ctx context.Context, caller models.Caller, args updateTripArgs,
) (*toolkit.Result[models.Trip], error) {
	saved, err := h.upkeep.UpdateTrip(ctx, caller, args.TripID,
		upkeep.TripValues{Car: args.Car, TripInput: args.TripInput, Clear: args.Clear})
	if err != nil {
		return nil, err
	}
	return toolkit.OK(saved.Trip, "It is now %s", describeTrip(saved)).Tell(models.FactsOf(0, saved.Notes...)...), nil
}

var _ = declare(handlers.deleteTrip, toolkit.Spec{
	Name:        "delete_trip",
	Title:       "Delete a trip",
	Description: "Delete one logged trip or reading. To fix a typo use update_trip.",
	Toolset:     models.TripTools,
	Effect:      toolkit.Removes,
})

func (h handlers) deleteTrip(
	ctx context.Context, caller models.Caller, args oneTrip,
) (*toolkit.Result[models.Trip], error) {
	deleted, err := h.upkeep.DeleteTrip(ctx, caller, args.TripID)
	if err != nil {
		return nil, err
	}
	return toolkit.OK(deleted.Trip, "Deleted %s", describeTrip(deleted)).Advise("undo", undoAdvice(caller)), nil
}

func describeTrip(saved upkeep.SavedTrip) string {
	trip := wording.Trip(saved.Trip, saved.Account.DistanceUnits)
	return words.Sentences(trip+", in the log of "+saved.Account.Car(saved.CarID).Label()+".", wording.Notes(saved.Notes))
}
