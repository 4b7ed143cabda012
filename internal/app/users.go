package app

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qa"
)

// ErrOwnerStays refuses to delete the built-in owner.
var ErrOwnerStays = ledger.ErrOwnerStays

// Users manages the accounts of the local garage.
type Users struct {
	ledger.Admin
	*App
}

// OpenUsers opens the local garage, beside any servers that are running on it. Close it when done.
func OpenUsers(ctx context.Context, cfg config.Config, log *slog.Logger) (Users, error) {
	if cfg.BaseURL != nil {
		return Users{}, models.Errorf(
			models.Refused,
			"QAUTO_BASE_URL is set, so the accounts are a remote QAuto's and cannot be managed here. "+
				"For the local garage, unset it.",
		)
	}
	cfg.HTTP = false
	app, err := Open(ctx, cfg, log)
	if err != nil {
		return Users{}, err
	}
	return Users{app.Local.Admin(), app}, nil
}

// RequireGarage keeps a command from making an empty garage when it is run without the server's settings.
func RequireGarage(ctx context.Context, cfg config.Config) error {
	if cfg.BaseURL != nil {
		return nil
	}
	return store.Require(ctx, cfg.Database)
}

// Starter is the garage that each account of a class begins with.
type Starter struct{ Cars, FillsPerCar, Seed int }

// Seed gives an empty account what seed_garage would give a new one.
func (u Users) Seed(ctx context.Context, user models.User, starter Starter) error {
	if starter.Cars == 0 {
		return nil
	}
	// Under the account's own labels, the same figures would mean something else for each student.
	if err := u.ResetUnits(ctx, user); err != nil {
		return err
	}
	return u.Fill(ctx, user, func(sid string) error {
		_, err := u.QA.Seed(ctx, models.Caller{Account: user.Email, SID: sid}, qa.SeedRequest{
			Cars: starter.Cars, ExpensesPerCar: starter.FillsPerCar, Seed: starter.Seed,
			Logbook: slices.Contains(u.Config.Toolsets, string(models.LogbookTools)),
			Trips:   slices.Contains(u.Config.Toolsets, string(models.TripTools)), Progress: func(int, int) {},
		})
		return err
	})
}

// EndRemoteGrants ends the grants to an account of a remote QAuto. They are all that this server keeps of it.
func EndRemoteGrants(ctx context.Context, cfg config.Config, log *slog.Logger, email string) error {
	cfg.BaseURL = nil
	if err := RequireGarage(ctx, cfg); err != nil {
		return err
	}
	local, err := OpenLocalGarage(ctx, cfg, log)
	if err != nil {
		return err
	}
	return errors.Join(local.Store.DeleteGrants(ctx, email), local.Store.Close())
}
