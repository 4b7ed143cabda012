package api

import (
	"context"
	"slices"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

func (a *API) listCosts(r *request) (any, error) {
	query, err := r.query("carId", "page")
	if err != nil {
		return nil, err
	}
	number, page := query.page(models.LongestPage)
	costs, total, err := a.db.CostsPage(r.Context(), r.user, models.ID(query["carId"]), page)
	return paged{items: costs, number: number, total: total}, err
}

func (a *API) getCost(r *request) (any, error) {
	return ownCost(r.Context(), a.db.Reader, r.user, r.id())
}

// addCost answers with the stored cost if the car has an equal one, so the request is safe to repeat.
func (a *API) addCost(r *request, body fields) (any, error) {
	return a.writeCost(r, body, func(ctx context.Context, tx store.Tx, cost models.Cost) (models.Cost, error) {
		stored, err := tx.Costs(ctx, r.user, cost.CarID)
		if err != nil {
			return cost, err
		}
		if i := slices.IndexFunc(stored, func(other models.Cost) bool { return logbook.SameCost(cost, other) }); i >= 0 {
			return stored[i], nil
		}
		added := []models.Cost{cost}
		if err := tx.AddCosts(ctx, r.user, added); err != nil {
			return cost, err
		}
		car, err := a.settleCar(ctx, tx, r.user, cost.CarID)
		if err != nil {
			return cost, err
		}
		return added[0], noteMileage(ctx, tx, r.user, car, cost)
	})
}

func (a *API) updateCost(r *request, body fields) (any, error) {
	return a.writeCost(r, body, func(ctx context.Context, tx store.Tx, cost models.Cost) (models.Cost, error) {
		old, err := ownCost(ctx, tx.Reader, r.user, r.id())
		if err != nil {
			return cost, err
		}
		cost.ID = old.ID
		if err := tx.SaveCost(ctx, r.user, cost); err != nil {
			return cost, err
		}
		return cost, a.settleCars(ctx, tx, r.user, old.CarID, cost.CarID)
	})
}

// writeCost reads a cost from the body, checks it, and calls save in a transaction.
func (a *API) writeCost(r *request, body fields, save func(context.Context, store.Tx, models.Cost) (models.Cost, error)) (any, error) {
	sent, err := decodeRecord(body, a.checkCost)
	if err != nil {
		return nil, err
	}
	sent.Amount = models.Round(sent.Amount, models.AmountDecimals)
	var saved models.Cost
	err = a.change(r, func(ctx context.Context, tx store.Tx) (err error) {
		cost := sent // a copy, because the transaction may run again
		if _, err := ownCar(ctx, tx.Reader, r.user, cost.CarID); err != nil {
			return err
		}
		if err := adoptCurrency(ctx, tx, r.user, &cost.ForeignBill); err != nil {
			return err
		}
		saved, err = save(ctx, tx, cost)
		return err
	})
	return saved, err
}

// checkCost allows the next UTC day, which has begun already for users in the east.
func (a *API) checkCost(cost models.Cost) error {
	if cost.Date > a.today().AddDays(1) {
		return models.Errorf(models.InvalidInput, "A cost cannot be in the future.")
	}
	return cost.Validate()
}

func (a *API) deleteCost(r *request) (any, error) {
	var cost models.Cost
	err := a.change(r, func(ctx context.Context, tx store.Tx) (err error) {
		if cost, err = ownCost(ctx, tx.Reader, r.user, r.id()); err != nil {
			return err
		}
		if err := tx.DeleteCost(ctx, r.user, cost.ID); err != nil {
			return err
		}
		_, err = a.settleCar(ctx, tx, r.user, cost.CarID)
		return err
	})
	return cost, err
}

func ownCost(ctx context.Context, db store.Reader, user, id models.ID) (models.Cost, error) {
	cost, err := db.Cost(ctx, user, id)
	return cost, ifMissing(err, notFound("Cost not found"))
}
