package qauto

import (
	"context"
	"net/http"

	"qauto-mcp/internal/models"
)

// Batch is many new expenses of one car.
type Batch struct {
	// Car is made first if it has no id. Existing are then the cars that the garage has now.
	Car      models.Car
	Existing []models.Car
	// Expenses are oldest first.
	Expenses []models.Expense
	Progress models.Progress
}

// BatchResult says what became of a Batch.
type BatchResult struct {
	Car models.Car
	// Refused has QAuto's reason for each expense that it would not take, by its index.
	Refused map[int]error
	// Stopped says that an error came after the expenses before StoppedAt were tried. Those that were not refused stay stored.
	Stopped   bool
	StoppedAt int
}

// AddExpenses stores a batch: whole or not at all with models.Batches, and otherwise one expense after another.
func (c *Client) AddExpenses(ctx context.Context, batch Batch) (BatchResult, error) {
	if batch.Car.ID == 0 {
		batch.Car.Mileage = batch.Expenses[0].Mileage - 1
	}
	if !c.Supports(models.Batches) {
		return c.addOneByOne(ctx, batch)
	}
	car, err := c.addAtOnce(ctx, batch)
	switch {
	case models.HasCode(err, models.OutcomeUnknown):
		err = models.Explain(err, "Either every fill was imported or none. "+safeToRepeat)
	case err != nil:
		err = models.Explain(err, nothingImported)
	}
	return BatchResult{Car: car}, err
}

const (
	safeToRepeat    = "It is safe to run the same import again."
	nothingImported = "No fill was imported. " + safeToRepeat
)

type batchBody struct {
	CarID    models.ID              `json:"carId,omitempty"`
	Car      *carBody               `json:"car,omitempty"`
	Expenses []models.ExpenseValues `json:"expenses"`
}

func (c *Client) addAtOnce(ctx context.Context, batch Batch) (models.Car, error) {
	total := len(batch.Expenses)
	body := batchBody{CarID: batch.Car.ID}
	for _, expense := range batch.Expenses {
		body.Expenses = append(body.Expenses, expense.ExpenseValues)
	}
	check := func(ctx context.Context) (models.Car, bool, error) {
		last := batch.Expenses[total-1]
		last.CarID = batch.Car.ID
		_, found, err := c.FindExpense(ctx, last)
		return batch.Car, found, err
	}
	if batch.Car.ID == 0 {
		body.Car, check = new(newCarBody(batch.Car)), c.findAddedCar(batch.Car, batch.Existing)
	}
	req := post("/expenses/batch", body)
	req.cancellable = true
	// Progress follows the upload. It reaches the total only when all is stored.
	req.onSent = func(bytes int) { batch.Progress((total-1)*bytes/len(req.body), total) }

	car, err := write(ctx, c, req, check)
	if err == nil {
		batch.Progress(total, total)
	}
	return car, err
}

func (c *Client) addOneByOne(ctx context.Context, batch Batch) (result BatchResult, err error) {
	result = BatchResult{Car: batch.Car, Refused: map[int]error{}}
	if batch.Car.ID == 0 {
		if result.Car, err = c.AddCar(ctx, batch.Car, batch.Existing); err != nil {
			return result, models.Explain(err, nothingImported)
		}
	}
	if _, err := c.MoveStartBefore(ctx, result.Car, batch.Expenses[0]); err != nil {
		if batch.Car.ID == 0 {
			err = models.Explain(err, "The new car, %s (id %d), stays in the garage.", result.Car.Name(), result.Car.ID)
		}
		return result, models.Explain(err, nothingImported)
	}
	for i, expense := range batch.Expenses {
		expense.CarID = result.Car.ID
		switch _, err := c.AddExpense(ctx, expense); {
		case models.AsError(err).StatusCode == http.StatusBadRequest:
			result.Refused[i] = err
		case err != nil:
			result.Stopped, result.StoppedAt = true, i
			return result, err
		}
		batch.Progress(i+1, len(batch.Expenses))
	}
	return result, nil
}
