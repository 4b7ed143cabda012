package garage

import (
	"context"
	"net/http"
	"time"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// apply writes the plan, oldest fill first. A row that QAuto refuses costs that row alone.
func (p *importPlan) apply(ctx context.Context, api *qauto.Client, cars []models.Car, progress Progress) error {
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
		switch _, err := createFillPatiently(ctx, api, row.Expense); {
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
		if p.car, err = createCar(ctx, api, cars, wanted); err != nil {
			return err
		}
	}
	if _, err = moveStartBefore(ctx, api, p.car, oldest); err != nil && isNew {
		err = models.Explain(err, "The new car, %s (id %d), stays in the garage.", p.car.Name(), p.car.ID)
	}
	return err
}

// createFillPatiently waits out a short rate limit, which a long run of writes is likely to meet. A 429 stores nothing.
func createFillPatiently(ctx context.Context, api *qauto.Client, fill models.Expense) (models.Expense, error) {
	const tries, longestWait = 3, 5 * time.Second
	for try := 1; ; try++ {
		stored, err := createFill(ctx, api, fill)
		if !models.HasCode(err, models.RateLimited) || try == tries || models.AsError(err).RetryAfter > longestWait {
			return stored, err
		}
		select {
		case <-time.After(models.AsError(err).RetryAfter):
		case <-ctx.Done():
			return stored, errCancelled
		}
	}
}

// refusal is a planned row that QAuto would not take.
type refusal struct {
	row    row
	reason error
}

// recheck counts a refused row as present if the log has it by now: another process, or an earlier try that was held up, stored it first.
func (p *importPlan) recheck(ctx context.Context, api *qauto.Client, refused []refusal) {
	if len(refused) == 0 {
		return
	}
	if stored, err := api.Expenses(ctx, p.car.ID); err == nil { // else QAuto's word stands
		p.stored = stored
	}
	for _, r := range refused {
		if !p.countIfHeld(r.row) {
			p.refuse(r.row, r.reason)
		}
	}
}
