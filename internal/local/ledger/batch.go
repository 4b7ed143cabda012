package ledger

import (
	"cmp"
	"context"
	"slices"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// Batch is many records of one car.
type Batch struct {
	CarID models.ID `json:"carId"`
	// NewCar is made first, instead of CarID.
	NewCar   *models.Car       `json:"-"`
	Expenses []models.Expense  `json:"expenses"`
	Basis    models.BatchBasis `json:"basis"`
	models.LogbookBatch
}

// AddBatch stores all the records of some cars or none, and returns the first car.
// A batch takes long to make, so on a busy account its revision is always stale. Only a change that matters refuses it.
func (b *Book) AddBatch(ctx context.Context, batches ...Batch) (models.Car, error) {
	request := ctx
	return changeEvenIfStale(ctx, b, func(ctx context.Context, w write) (first models.Car, _ error) {
		if w.stale && (len(batches) > 1 || batches[0].Settings != nil) {
			return first, ErrStale
		}
		for _, batch := range batches {
			car, err := w.addBatch(ctx, batch)
			if err != nil {
				return first, err
			}
			first = cmp.Or(first, car)
		}
		return first, request.Err() // if the client has left, nothing is stored
	})
}

// storable returns a batch's fills as they are stored, oldest first, or the first that cannot be.
func (w write) storable(sent []models.Expense) ([]models.Expense, error) {
	fills, today := make([]models.Expense, len(sent)), w.fillRules().Today
	for i, fill := range sent {
		fitsQAuto := fill.HasReading() && fill.ValidatePlain() == nil
		if w.Plain && !fitsQAuto || fill.Validate() != nil || today.Check(models.FillKind, fill.ReportedAt) != nil {
			return nil, BadFill{Number: i + 1}
		}
		fills[i] = fill.Rounded()
	}
	slices.SortStableFunc(fills, models.OldestFirst)
	return fills, nil
}

// addBatch may change the account's settings, which the next batch of the transaction then has.
func (w *write) addBatch(ctx context.Context, batch Batch) (none models.Car, _ error) {
	if err := w.takeSettings(ctx, batch.Settings); err != nil {
		return none, err
	}
	fills, err := w.storable(batch.Expenses)
	if err != nil {
		return none, err
	}
	stored, err := w.carOfBatch(ctx, batch)
	if err != nil {
		return none, err
	}
	if _, w.Tx.Account.Settings, err = w.settleBill(ctx, models.ForeignBill{Currency: batch.Currency}); err != nil {
		return none, err
	}
	if err := w.completeFills(ctx, stored.Car, batch.Completed); err != nil {
		return none, err
	}
	if err := w.addFills(ctx, stored.Car, fills); err != nil {
		return none, err
	}
	if err := w.addTrips(ctx, stored.Car, batch.Trips); err != nil {
		return none, err
	}
	car := stored
	if batch.NewCar != nil && batch.Start != nil {
		car = logbook.Restored(car, *batch.Start, max(highestOf(fills), highestOf(batch.Costs), highestOf(batch.Trips)))
	}
	for _, fill := range slices.Concat(fills, batch.Completed) {
		car.Car = car.StartingBefore(fill)
		car.Mileage = max(car.Mileage, fill.Mileage)
	}
	if err := w.addCosts(ctx, car.Car, batch.Costs); err != nil {
		return none, err
	}
	if car, err = w.settleCar(ctx, stored, car); err != nil {
		return none, err
	}
	reminders, err := w.addReminders(ctx, car.Car, batch.Reminders)
	if err != nil {
		return none, err
	}
	files, err := w.addFiles(ctx, car.Car, batch.Files, fills, batch.Costs)
	if err != nil {
		return none, err
	}
	rows := slices.Concat(
		batch.Rows,
		rowsOf(batch, fills),
		rowsOf(batch, batch.Costs),
		rowsOf(batch, batch.Trips),
		rowsOf(batch, reminders),
		rowsOf(batch, files),
	)
	return car.Car, w.remember(ctx, car.ID, rows)
}

func highestOf[T models.Dated](records []T) (highest models.Mileage) {
	for _, record := range records {
		highest = max(highest, record.Moment().Mileage)
	}
	return highest
}

// takeSettings gives an empty garage the units and the time zone of another. It does nothing for nil.
func (w *write) takeSettings(ctx context.Context, given *models.Settings) error {
	if given == nil {
		return nil
	}
	if err := given.Validate(); err != nil {
		return err
	}
	cars, err := w.Cars(ctx)
	if err != nil {
		return err
	}
	if len(cars) > 0 {
		return models.Errorf(models.Refused, "Only a garage with no car takes settings from a batch.")
	}
	settings := w.settings()
	settings.DistanceUnits = cmp.Or(given.DistanceUnits, settings.DistanceUnits)
	settings.VolumeUnit, settings.TimeZone = given.VolumeUnit, given.TimeZone
	err = w.Following().SaveSettings(ctx, settings)
	w.Tx.Account.Settings = settings
	return err
}

func (w write) carOfBatch(ctx context.Context, batch Batch) (models.KeptCar, error) {
	if w.stale {
		if err := w.checkBasis(ctx, batch); err != nil {
			return models.KeptCar{}, err
		}
	}
	if batch.NewCar != nil {
		return w.addCar(ctx, *batch.NewCar)
	}
	return store.Cars.Get(ctx, w.Garage, batch.CarID)
}

// checkBasis refuses a batch that was made for other units or other cars.
// It also refuses one whose records could be stored twice unnoticed, because no reading tells them apart.
func (w write) checkBasis(ctx context.Context, batch Batch) error {
	cars, err := w.Cars(ctx)
	if err != nil {
		return err
	}
	sameCars := slices.EqualFunc(cars, batch.Basis.CarIDs,
		func(car models.KeptCar, id models.ID) bool { return car.ID == id })
	lacksReading := func(fill models.Expense) bool { return !fill.HasReading() }
	couldRepeat := batch.Size() > 0 || slices.ContainsFunc(batch.Expenses, lacksReading)
	if w.settings().Relabels(batch.Basis.Settings) || batch.Currency != "" || !sameCars || couldRepeat {
		return ErrStale
	}
	return nil
}

// addFills takes fills that are oldest first.
func (w write) addFills(ctx context.Context, car models.Car, added []models.Expense) error {
	if len(added) == 0 {
		return nil
	}
	dates := models.DateRange{From: added[0].ReportedAt, To: added[len(added)-1].ReportedAt}
	stored, err := w.ExpensesAround(ctx, car.ID, dates, logbook.NearReadings)
	if err != nil {
		return err
	}
	if w.stale && logbook.ShareReading(stored, added) {
		return ErrStale // it may be a top-up, or a fill that another just stored: only a new plan can tell
	}
	// QAuto has no batches, so even a plain one may share a reading with another tank.
	rules := logbook.Rules{Today: w.fillRules().Today, Force: w.fillRules().Force}
	switch err := rules.CheckFills(car, stored, added); {
	case err != nil && w.stale:
		return ErrStale // the cause may be another's change, so the client is told to read again
	case err != nil:
		return err
	}
	for i, fill := range added {
		if err := logbook.CheckSettled(fill.ForeignBill, w.settings()); err != nil {
			return err
		}
		added[i].CarID = car.ID
	}
	return store.Expenses.AddAll(ctx, w.Tx, added)
}

// completeFills replaces the details of some of a car's fills, and gives a reading to those that have none.
func (w write) completeFills(ctx context.Context, car models.Car, completed []models.Expense) error {
	var moved []models.Expense
	for i, sent := range completed {
		old, err := store.Expenses.Get(ctx, w.Garage, sent.ID)
		if err != nil {
			return err
		}
		if old.CarID != car.ID {
			return NotFound{Kind: models.FillKind}
		}
		fill := old
		fill.ExpenseDetails, fill.Mileage = sent.ExpenseDetails, cmp.Or(old.Mileage, sent.Mileage)
		if err := fill.Validate(); err != nil {
			return err
		}
		if err := logbook.CheckSettled(fill.ForeignBill, w.settings()); err != nil && fill.ForeignBill != old.ForeignBill {
			return err
		}
		if _, err := store.Expenses.Save(ctx, w.Tx, old, fill); err != nil {
			return err
		}
		completed[i] = fill
		if !car.SameTank(old, fill) || fill.Mileage != old.Mileage {
			moved = append(moved, fill)
		}
	}
	return w.checkStillInOrder(ctx, car, moved)
}

// checkStillInOrder compares some fills that were just stored with the car's others.
func (w write) checkStillInOrder(ctx context.Context, car models.Car, changed []models.Expense) error {
	if len(changed) == 0 {
		return nil
	}
	isChanged := map[models.ID]bool{}
	for _, fill := range changed {
		isChanged[fill.ID] = true
	}
	all, err := w.ExpensesOf(ctx, car.ID)
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(all, func(fill models.Expense) bool { return isChanged[fill.ID] })
	return w.rules().CheckOrder(car, others, changed)
}

// addCosts keeps equal costs, such as two tolls of one day, since a file lists each once.
func (w write) addCosts(ctx context.Context, car models.Car, costs []models.Cost) error {
	for i, cost := range costs {
		if err := cost.Validate(); err != nil {
			return err
		}
		if err := logbook.CheckSettled(cost.ForeignBill, w.settings()); err != nil {
			return err
		}
		if err := w.rules().CheckCost(car, models.Cost{}, cost, nil); err != nil {
			return err
		}
		cost.CarID = car.ID
		costs[i] = cost.Rounded()
	}
	return store.Costs.AddAll(ctx, w.Tx, costs)
}

// addReminders makes each count from where it did in the garage that it comes from.
func (w write) addReminders(
	ctx context.Context, car models.Car, reminders []models.RunningReminder,
) (added []models.KeptReminder, _ error) {
	if len(reminders) == 0 {
		return nil, nil
	}
	for i, sent := range reminders {
		// A huge batch is refused early, because each reminder is compared with all the others.
		if i%models.MaxReminders == models.MaxReminders-1 {
			if err := w.checkReminderCount(ctx, car.ID); err != nil {
				return nil, err
			}
		}
		if err := sent.Validate(); err != nil {
			return nil, err
		}
		if !models.InRange(sent.Since.Mileage) {
			return nil, ErrMileageRange
		}
		sent.CarID = car.ID
		set, done := sent.Since, sent.Done
		if sent.Since.Date == "" {
			set, done = models.Moment{Date: w.rules().Today.Date, Mileage: car.Mileage}, false
		}
		kept, err := w.setReminder(ctx, sent.ReminderRule, set, done)
		if err != nil {
			return nil, err
		}
		added = append(added, kept)
	}
	return added, w.checkReminderCount(ctx, car.ID)
}
