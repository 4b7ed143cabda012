package qauto

import (
	"context"
	"net/http"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// Batch is many new records of one car: its expenses, and what the logbook adds.
type Batch struct {
	// Car is made first if it has no id.
	Car models.Car
	// Existing and Settings are the garage's cars and units, as they were read for this batch.
	Existing []models.Car
	Settings models.Settings
	// Expenses are oldest first.
	Expenses []models.Expense
	// LogbookBatch, and an expense's details, need Has.Logbook.
	models.LogbookBatch
	// Others are the records of more cars, which are stored together with these. They need Has.Logbook.
	Others   []Batch
	Progress models.Progress
}

// startingMileage is that of a new car: its own, or else just below its first reading.
func (b Batch) startingMileage() models.Mileage {
	if first, found := lists.Find(b.Expenses, models.Expense.HasReading); found && b.Car.ID == 0 && b.Car.Mileage == 0 {
		return first.Mileage - 1
	}
	return b.Car.Mileage
}

// BatchResult says what became of a Batch.
type BatchResult struct {
	Car models.Car
	// Refused has QAuto's reason for each expense that it would not take, by its index.
	Refused map[int]error
	// Stopped says that an error came after the expenses before StoppedAt were tried. Those that were not refused stay
	// stored.
	Stopped   bool
	StoppedAt int
}

// AddExpenses stores a batch: whole or not at all with Has.Batches, and otherwise one expense after another.
func (c *Client) AddExpenses(ctx context.Context, batch Batch) (BatchResult, error) {
	batch.Car.Mileage = batch.startingMileage()
	if !c.Has.Batches {
		return c.addOneByOne(ctx, batch)
	}
	car, err := c.addAtOnce(ctx, batch)
	switch {
	case models.HasCode(err, models.OutcomeUnknown):
		err = models.Explain(err, "Either everything was imported or nothing. "+safeToRepeat)
	case err != nil:
		err = models.Explain(err, nothingImported)
	}
	return BatchResult{Car: car}, err
}

const (
	safeToRepeat    = "It is safe to run the same import again."
	nothingImported = "Nothing was imported. " + safeToRepeat
)

// carRecords is the part of a batch's body that each of its cars has.
type carRecords struct {
	CarID    models.ID           `json:"carId,omitempty"`
	Car      *carBody            `json:"car,omitempty"`
	Expenses []models.NewExpense `json:"expenses"`
	models.LogbookBatch
}

type batchBody struct {
	carRecords
	Others []carRecords      `json:"others,omitempty"`
	Basis  models.BatchBasis `json:"basis"`
	// ForceMileage is always set: an import has looked for typos already, and knows more of its file.
	ForceMileage bool `json:"forceMileage"`
}

func recordsOf(batch Batch) carRecords {
	records := carRecords{CarID: batch.Car.ID, LogbookBatch: batch.LogbookBatch}
	for _, expense := range batch.Expenses {
		records.Expenses = append(records.Expenses, expense.WithoutIDs())
	}
	if batch.Car.ID == 0 {
		batch.Car.Mileage = batch.startingMileage()
		records.Car = new(newCarBody(batch.Car))
	}
	return records
}

func (c *Client) addAtOnce(ctx context.Context, batch Batch) (models.Car, error) {
	total := max(1, len(batch.Expenses)+batch.Size())
	body := batchBody{carRecords: recordsOf(batch), ForceMileage: true}
	for _, other := range batch.Others {
		body.Others, total = append(body.Others, recordsOf(other)), total+len(other.Expenses)+other.Size()
	}
	body.Basis.Settings = batch.Settings
	for _, car := range batch.Existing {
		body.Basis.CarIDs = append(body.Basis.CarIDs, car.ID)
	}
	req := post("/expenses/batch", body)
	req.cancellable = true
	// Progress follows the upload. It reaches the total only when all is stored.
	req.onSent = func(bytes int) { batch.Progress((total-1)*bytes/len(req.body), total) }

	car, err := write(ctx, c, req, c.findBatch(batch))
	if err == nil {
		batch.Progress(total, total)
	}
	return car, err
}

// findBatch looks for every expense, because another process may have stored the same car or some of them.
// With a logbook, the first write of a change is found by that change.
func (c *Client) findBatch(batch Batch) readBack[models.Car] {
	isFirst := c.receipt != nil && !c.receipt.Stored.Load()
	return func(ctx context.Context) (car models.Car, found bool, err error) {
		car = batch.Car
		if car.ID == 0 {
			if car, found, err = c.findAddedCar(car, batch.Existing)(ctx); !found {
				return car, false, err
			}
		}
		if isFirst {
			found, err = c.findChange(ctx)
			return car, found, err
		}
		stored, err := c.Expenses(ctx, car.ID)
		byDate := map[models.Date][]models.Expense{}
		for _, expense := range stored {
			byDate[expense.ReportedAt] = append(byDate[expense.ReportedAt], expense)
		}
		missing := func(expense models.Expense) bool {
			return !slices.ContainsFunc(byDate[expense.ReportedAt], expense.SameValues)
		}
		return car, !slices.ContainsFunc(batch.Expenses, missing), err
	}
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
		switch _, err := c.SaveExpense(ctx, models.Expense{}, expense, false); {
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
