package transfer

import (
	"context"
	"net/http"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
)

// apply writes the plan, oldest fill first. If QAuto refuses a row, the rest are still written.
func (p *importPlan) apply(ctx context.Context, api *qauto.Client, cars []models.Car, progress models.Progress) error {
	if len(p.add) == 0 {
		if p.tooOld > 0 && p.present == 0 {
			return models.Errorf(models.Refused, "Nothing was imported. %s", p.tooOldNote())
		}
		return nil
	}
	if err := p.prepareCar(ctx, api, cars); err != nil {
		return models.Explain(err, "No fill was imported. It is safe to run the same import again.")
	}
	rows := p.add
	p.add = nil
	var refused []refusal
	for i, row := range rows {
		row.CarID = p.car.ID
		switch _, err := api.AddExpense(ctx, row.Expense); {
		case err == nil:
			p.add = append(p.add, row)
		case models.AsError(err).StatusCode == http.StatusBadRequest:
			refused = append(refused, refusal{row, err})
		default:
			return models.Explain(err, "The import stopped at line %d, with %d of %d new fills stored in %s (id %d). Run it again to add the rest; nothing is added twice.",
				row.line, len(p.add), len(rows), p.car.Name(), p.car.ID)
		}
		progress(i+1, len(rows))
	}
	p.recheck(ctx, api, refused)
	return nil
}

func (p *importPlan) prepareCar(ctx context.Context, api *qauto.Client, cars []models.Car) (err error) {
	oldest, isNew := p.add[0].Expense, p.car.ID == 0
	if isNew {
		wanted := p.car
		wanted.Mileage = oldest.Mileage - 1
		if p.car, err = api.AddCar(ctx, wanted, cars); err != nil {
			return err
		}
	}
	if _, err = garage.MoveStartBefore(ctx, api, p.car, oldest); err != nil && isNew {
		err = models.Explain(err, "The new car, %s (id %d), stays in the garage.", p.car.Name(), p.car.ID)
	}
	return err
}

// refusal is a planned row that QAuto would not take.
type refusal struct {
	row    row
	reason error
}

// recheck counts a refused row as present if the log has it by now: another process, or a slow earlier try, stored it first.
func (p *importPlan) recheck(ctx context.Context, api *qauto.Client, refused []refusal) {
	if len(refused) == 0 {
		return
	}
	if stored, err := api.Expenses(ctx, p.car.ID); err == nil { // otherwise the rows stay refused
		p.stored = stored
	}
	for _, r := range refused {
		if !p.countIfHeld(r.row) {
			p.refuse(r.row, r.reason)
		}
	}
}
