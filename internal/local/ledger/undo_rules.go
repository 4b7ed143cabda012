package ledger

import (
	"context"
	"errors"
	"slices"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// What must still hold when a change is taken back from under later ones.

// takeBackAccount keeps the currency and the unit in which later records were stored.
func (w write) takeBackAccount(ctx context.Context, change Change, edit models.Edit) error {
	before, after := edit.Before.(models.KeptAccount), edit.After.(models.KeptAccount)
	kinds := logbook.KindsRelabelled(before.Settings, after.Settings)
	inUse, err := w.HasRecordsAfter(ctx, kinds, change.Before.LastIDs)
	switch {
	case err != nil:
		return err
	case inUse && edit.Follows: // a first bill goes, and the currency that it chose stays
		return nil
	case inUse:
		return additionsOf(kinds...)
	}
	return w.Tx.Undo(ctx, []models.Edit{edit})
}

// checkLabels refuses to bring figures back under another currency or unit than they had.
func (w write) checkLabels(ctx context.Context, change Change) error {
	then := change.Before.Settings
	bringsBack := slices.ContainsFunc(change.Edits, func(edit models.Edit) bool {
		kind := edit.Identity().Kind
		return edit.Before != nil && !edit.Follows && kind != models.AccountKind && kind != models.FileKind
	})
	if !bringsBack {
		return nil
	}
	relabels := store.Obstacle(func(later models.Edit) bool {
		before, isAccount := later.Before.(models.KeptAccount)
		return isAccount && before.Contradicts(later.After.(models.KeptAccount).Settings)
	})
	if then == (models.Settings{}) { // storage format 2 did not keep them
		return w.checkNoLater(ctx, change, relabels)
	}
	user, err := w.User(ctx)
	if err == nil && then.Contradicts(user.Settings) {
		return relabels
	}
	return err
}

// settleAfterUndo checks that a car's records fit together, and makes the car agree with them.
func (w write) settleAfterUndo(ctx context.Context, stored models.KeptCar, change Change) error {
	fills, err := w.ExpensesOf(ctx, stored.ID)
	if err != nil {
		return err
	}
	twinCosts, err := doubled(ctx, w, store.Costs, stored.ID, change)
	if err != nil {
		return err
	}
	twinTrips, err := doubled(ctx, w, store.Trips, stored.ID, change)
	if err != nil {
		return err
	}
	reminders, err := store.Reminders.OfCar(ctx, w.Garage, stored.ID)
	if err != nil {
		return err
	}

	car := stored
	for _, fill := range fills {
		car.Car = car.StartingBefore(fill)
	}
	backFills, otherFills := cameBack(change, fills)
	// Fills that come back to an empty log were there together before.
	if clash, found := errors.AsType[logbook.OutOfOrder](w.rules().CheckOrder(car.Car, otherFills, backFills)); found &&
		len(otherFills) > 0 {
		return store.EditsOf(clash.Fill, clash.With)
	}
	if twins := logbook.RemindersOfOneTitle(reminders); len(twins) > 0 {
		return store.EditsOf(twins...)
	}
	if err := w.checkRoomAfterUndo(ctx, car.ID, change); err != nil {
		return err
	}
	twins := slices.Concat(logbook.FillsRepeatedBy(car.Car, otherFills, backFills), twinCosts, twinTrips)
	if err := w.checkNotDoubled(ctx, change, twins); err != nil {
		return err
	}
	if _, err = w.settle(ctx, stored, car, logbook.AfterRemoval); err != nil {
		return err
	}
	return w.forgetRowsOf(ctx, car.ID, change)
}

// checkRoomAfterUndo refuses deleted reminders whose places others have taken since.
func (w write) checkRoomAfterUndo(ctx context.Context, car models.ID, change Change) error {
	bringsBack := slices.ContainsFunc(change.Edits, func(edit models.Edit) bool {
		return edit.After == nil && edit.Identity().Kind == models.ReminderKind
	})
	if !bringsBack {
		return nil
	}
	err := w.checkReminderCount(ctx, car)
	if errors.As(err, new(logbook.TooManyReminders)) {
		return additionsOf(models.ReminderKind)
	}
	return err
}

// cameBack parts the records that an undo has brought back from the others.
func cameBack[T models.Record](change Change, records []T) (back, others []T) {
	isBack := map[models.Ref]bool{}
	for _, edit := range change.Edits {
		if edit.Before != nil {
			isBack[edit.Before.Ref()] = true
		}
	}
	for _, record := range records {
		if isBack[record.Ref()] {
			back = append(back, record)
		} else {
			others = append(others, record)
		}
	}
	return back, others
}

// doubled returns those of a car's records that an undo has brought an equal one back beside.
func doubled[T logbook.Entry[T]](
	ctx context.Context, w write, table store.Table[T], car models.ID, change Change,
) ([]models.Record, error) {
	records, err := table.OfCar(ctx, w.Garage, car)
	back, others := cameBack(change, records)
	return logbook.RepeatedBy(others, back), err
}

// checkNotDoubled refuses a record that was logged again while it was gone. A twin that it had before, such as the
// second toll of a day, is no obstacle.
func (w write) checkNotDoubled(ctx context.Context, change Change, twins []models.Record) error {
	if len(twins) == 0 {
		return nil
	}
	obstacle := store.EditsOf(twins...)
	for _, twin := range twins {
		if last, known := change.Before.LastIDs[twin.Ref().Kind]; known && twin.Ref().ID > last {
			return obstacle
		}
	}
	return w.checkNoLater(ctx, change, func(edit models.Edit) bool { return edit.Before == nil && obstacle(edit) })
}

// checkNoLater returns an obstacle if a later change is a part of it.
func (w write) checkNoLater(ctx context.Context, change Change, obstacle store.Obstacle) error {
	later, err := w.laterChanges(ctx, change, obstacle)
	if len(later) > 0 {
		return obstacle
	}
	return err
}
