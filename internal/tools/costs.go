package tools

import (
	"context"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/upkeep"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
	"qauto-mcp/internal/words"
)

// oneCost is how a tool takes one cost.
type oneCost struct {
	CostID models.ID `json:"costId" mistaken:"id" jsonschema:"From get_costs."`
}

var _ = declare(handlers.addCost, toolkit.Spec{
	Name:        "add_cost",
	Title:       "Log a cost",
	Description: "Log a cost that is not fuel. Omit date for today. It settles reminders named as its title or a job.",
	Toolset:     models.LogbookTools,
	Effect:      toolkit.AddsOnce,
	Options:     toolkit.Options{Statuses: []toolkit.Status{statusAdded, statusAlreadyExists}},
})

type addCostArgs struct {
	optionalCar
	Category models.Category     `json:"category" mistaken:"type,kind" jsonschema:"purchase, sale: the car itself."`
	Amount   models.SignedAmount `json:"amount" mistaken:"cost,totalCost,total,price" jsonschema:"Negative for a refund or payout."`
	models.CostInput
}

func (h handlers) addCost(
	ctx context.Context, caller models.Caller, args addCostArgs,
) (*toolkit.Result[models.Cost], error) {
	saved, err := h.upkeep.AddCost(ctx, caller,
		upkeep.CostValues{Car: args.Car, Category: args.Category, Amount: &args.Amount, CostInput: args.CostInput})
	if err != nil {
		return nil, err
	}
	outlook, failure := h.outlook(ctx, caller, saved.CarID, saved.Cost, saved.Account.Settings)
	due := words.Sentences(wording.DueNames(outlook.Due), wording.Todos(outlook), failure)
	if saved.Existed {
		result := toolkit.OK(saved.Cost, "Nothing was added; there is already %s For a second one, give it a note.",
			words.Sentences(describeCost(saved), due))
		return result.As(statusAlreadyExists), nil
	}
	settled := wording.Settled(outlook, saved.Account.DistanceUnits)
	result := toolkit.OK(saved.Cost, "Logged %s", words.Sentences(describeCost(saved), settled, due)).As(statusAdded)
	result.Tell(costFacts(saved, outlook)...)
	if len(outlook.Perhaps) > 0 {
		result.Advise("update_cost",
			"If this bill covers "+wording.Titles(outlook.Perhaps)+", add that to its jobs with update_cost.")
	}
	if saved.Category == models.Sale && saved.Account.Car(saved.CarID).SoldOn == "" {
		result.Advise("update_car", "Mark the car as sold with update_car soldOn="+string(saved.Date)+".")
	}
	return result, nil
}

var _ = declare(handlers.getCosts, toolkit.Spec{
	Name:        "get_costs",
	Title:       "List costs",
	Description: "List costs besides fuel, newest first: a service history, or when something was last done.",
	Toolset:     models.LogbookTools,
	Effect:      toolkit.Reads,
})

type getCostsArgs struct {
	carFilter
	Category models.Category `json:"category,omitempty" jsonschema:"Only this kind."`
	Query    string          `json:"query,omitempty" mistaken:"search,title" jsonschema:"Words in the title, jobs, place or note."`
	dates
	paging
}

type costPage struct {
	Total int          `json:"total" jsonschema:"Costs that match, listed or not."`
	Costs []listedCost `json:"costs" jsonschema:"Newest first."`
}

func (h handlers) getCosts(
	ctx context.Context, caller models.Caller, args getCostsArgs,
) (*toolkit.Result[costPage], error) {
	page, account, err := h.upkeep.Costs(ctx, caller, upkeep.CostQuery{
		Car:        args.Car,
		CostFilter: models.CostFilter{Dates: models.DateRange(args.dates), Category: args.Category},
		Words:      args.Query,
		Offset:     args.Offset,
		Limit:      args.Limit,
	})
	if err != nil {
		return nil, err
	}
	costs, err := withFiles(ctx, h, caller, page.Costs, listCost)
	if err != nil {
		return nil, err
	}
	message := args.describe(len(page.Costs), page.Total, "cost", account.Settings)
	switch {
	case len(page.Costs) > 0 && args.Offset == 0:
		message = "The latest is " + wording.Cost(page.Costs[0], account.Car(page.Costs[0].CarID),
			account.Settings) + ". " + message
	case page.Total == 0 && args.Query != "":
		message = "No cost has all of those words. It may be logged in other words or another language: try fewer, or " +
			"leave query out."
	}
	return toolkit.OK(costPage{page.Total, costs}, "%s", message), nil
}

var _ = declare(handlers.updateCost, toolkit.Spec{
	Name:        "update_cost",
	Title:       "Correct a cost",
	Description: "Correct a logged cost. Give only what changes.",
	Toolset:     models.LogbookTools,
	Effect:      toolkit.Changes,
})

type updateCostArgs struct {
	oneCost
	Car      string               `json:"car,omitempty" mistaken:"carId" jsonschema:"Move it to this car."`
	Category models.Category      `json:"category,omitempty" mistaken:"type,kind" jsonschema:"Its kind."`
	Amount   *models.SignedAmount `json:"amount,omitempty" mistaken:"cost,totalCost,total,price" jsonschema:"Negative for a refund."`
	models.CostInput
	clearing
}

func (h handlers) updateCost(
	ctx context.Context, caller models.Caller, args updateCostArgs,
) (*toolkit.Result[models.Cost], error) {
	saved, err := h.upkeep.UpdateCost(ctx, caller, args.CostID, upkeep.CostValues{
		Car: args.Car, Category: args.Category, Amount: args.Amount, CostInput: args.CostInput, Clear: args.Clear,
	})
	if err != nil {
		return nil, err
	}
	outlook, failure := h.outlook(ctx, caller, saved.CarID, saved.Cost, saved.Account.Settings)
	settled := wording.Settled(outlook, saved.Account.DistanceUnits)
	result := toolkit.OK(saved.Cost, "The cost is now %s", words.Sentences(describeCost(saved), settled, failure))
	return result.Tell(costFacts(saved, outlook)...), nil
}

var _ = declare(handlers.deleteCost, toolkit.Spec{
	Name:        "delete_cost",
	Title:       "Delete a cost",
	Description: "Delete one logged cost. To fix a typo use update_cost.",
	Toolset:     models.LogbookTools,
	Effect:      toolkit.Removes,
})

func (h handlers) deleteCost(
	ctx context.Context, caller models.Caller, args oneCost,
) (*toolkit.Result[models.Cost], error) {
	deleted, err := h.upkeep.DeleteCost(ctx, caller, args.CostID)
	if err != nil {
		return nil, err
	}
	return toolkit.OK(deleted.Cost, "Deleted %s", describeCost(deleted)).Advise("undo", undoAdvice(caller)), nil
}

func describeCost(saved upkeep.SavedCost) string {
	cost := wording.Cost(saved.Cost, saved.Account.Car(saved.CarID), saved.Account.Settings)
	return words.Sentences(cost+".", wording.Notes(saved.Notes))
}

func costFacts(saved upkeep.SavedCost, outlook logbook.Outlook) []models.Fact {
	return append(models.FactsOf(saved.CarID, outlook), models.FactsOf(saved.CarID, saved.Notes...)...)
}
