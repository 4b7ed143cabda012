package tools

import (
	"context"
	"fmt"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qa"
	"qauto-mcp/internal/toolkit"
)

var _ = declare(handlers.seedGarage, toolkit.Spec{
	Name:  "seed_garage",
	Title: "Make test data",
	Description: "Make test data in one call: catalog cars with valid weekly fills, in this garage or in a throwaway " +
		"account. The same seed gives the same data, dated back from today.",
	Toolset: models.QATools,
	Effect:  toolkit.Adds,
})

type seedGarageArgs struct {
	Cars           models.SeededCars  `json:"cars,omitempty" default:"3" jsonschema:"How many cars."`
	ExpensesPerCar models.SeededFills `json:"expensesPerCar,omitempty" default:"10" mistaken:"expenses,fills,fillsPerCar" jsonschema:"How many fills for each."`
	Seed           int                `json:"seed,omitempty" default:"1" jsonschema:"Chooses the data."`
	NewAccount     bool               `json:"newAccount,omitempty" jsonschema:"Make a throwaway account and return its credentials. The account in use stays."`
	InviteCode     string             `json:"inviteCode,omitempty" jsonschema:"For newAccount, if asked for."`
}

func (h handlers) seedGarage(
	ctx context.Context, caller models.Caller, args seedGarageArgs,
) (*toolkit.Result[qa.Seeded], error) {
	seeded, err := h.qa.Seed(ctx, caller, qa.SeedRequest{
		Cars: int(args.Cars), ExpensesPerCar: int(args.ExpensesPerCar), Seed: args.Seed, NewAccount: args.NewAccount,
		InviteCode: args.InviteCode, Logbook: h.logbook, Trips: h.trips, Progress: toolkit.Progress(ctx),
	})
	if err != nil {
		return nil, err
	}
	return seedResult(seeded), nil
}

// maxListedFills keeps a reply within the 40,000 bytes that hosts take, even where ids have ten digits.
const maxListedFills = 3000

func seedResult(seeded qa.Seeded) *toolkit.Result[qa.Seeded] {
	result := toolkit.OK(seeded, "Made %s.", seeded.Describe())
	if seeded.Email != "" {
		result.Message = fmt.Sprintf("Made %s in the new account %s.", seeded.Describe(), seeded.Email)
		result.Advise("signin", "To work in it, call signin with its credentials.")
		if seeded.GoesInOneCall {
			result.Advise("delete_account", "To delete it, call delete_account with its email alone.")
		} else {
			result.Advise("delete_account", "Keep its password: delete_account may need a sign-in to it, "+
				"because this server has no MCP_SECRET and cannot keep a key in its data folder.")
		}
	}
	if len(seeded.ExpenseIDs) > maxListedFills {
		result.Data.ExpenseIDs = seeded.ExpenseIDs[:maxListedFills]
		result.Message += fmt.Sprintf(" expenseIds has only the first %d.", maxListedFills)
		result.Advise("get_expenses", "For the other fills, call get_expenses with each of carIds as car.")
	}
	return result
}

var _ = declare(handlers.clearGarage, toolkit.Spec{
	Name:  "clear_garage",
	Title: "Empty the garage",
	Description: "Delete every car of the account in use, with all its records. " +
		"Without apply it only shows what would go: show that to the user first. For one car use delete_car.",
	Toolset: models.QATools,
	Effect:  toolkit.Removes,
})

type clearGarageArgs struct {
	Apply bool `json:"apply,omitempty" jsonschema:"Really delete."`
}

func (h handlers) clearGarage(
	ctx context.Context, caller models.Caller, args clearGarageArgs,
) (*toolkit.Result[qa.Cleared], error) {
	cleared, err := h.qa.Clear(ctx, caller, args.Apply)
	if err != nil {
		return nil, err
	}
	if args.Apply {
		return toolkit.OK(cleared, "Deleted %s.", cleared.Describe()), nil
	}
	return toolkit.OK(cleared, "Nothing was deleted. With apply, %s would go.", cleared.Describe()), nil
}

var _ = declare(handlers.deleteAccount, toolkit.Spec{
	Name:  "delete_account",
	Title: "Delete the account",
	Description: "Delete an account for good, with all its records: the one in use, or a throwaway one that " +
		"seed_garage made, which needs no sign-in. To keep the account use clear_garage.",
	Toolset: models.QATools,
	Effect:  toolkit.Removes,
	Options: toolkit.Options{SwitchesAccount: true},
})

type deleteAccountArgs struct {
	ConfirmEmail string `json:"confirmEmail" mistaken:"email" jsonschema:"Email of that account."`
}

func (h handlers) deleteAccount(
	ctx context.Context, caller models.Caller, args deleteAccountArgs,
) (*toolkit.Reply, error) {
	deleted, err := h.qa.DeleteAccount(ctx, caller, args.ConfirmEmail)
	if err != nil {
		return nil, err
	}
	reply := toolkit.Done("Deleted the account %s with all its records.", deleted.Email)
	if deleted.IsMember() {
		reply.Message += " What it logged in the garage of " + deleted.GarageOwner + " stays there."
	} else if len(deleted.Members) > 0 {
		reply.Message += " Its members are back in their own garages."
	}
	reply.Account = caller.Account
	return reply, nil
}
