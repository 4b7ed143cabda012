package ledger

import (
	"context"
	"errors"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// Change is the work of one tool call.
type Change = store.Change

// Blocked is a change that cannot be taken back without losing a later one, or breaking a rule.
type Blocked struct {
	// By are the later changes that are in the way, newest first. A plain request is not kept, so there may be none.
	By []Change
}

func (Blocked) Error() string { return "later changes are in the way" }

const earlierChanges = 10

// Changes returns a change, or the latest for an empty key, and then a few before it.
func (b *Book) Changes(ctx context.Context, key string) ([]Change, error) {
	changes, err := b.garage.Changes(ctx, key, 1+earlierChanges, b.now)
	if err == nil && len(changes) == 0 {
		err = ErrNoChange
	}
	return changes, err
}

// Makers returns the names of the accounts that made some changes, or none where the garage is only one account's.
// A deleted account has the empty name.
func (b *Book) Makers(ctx context.Context, changes []Change) (map[models.ID]string, error) {
	members, err := b.garage.Members(ctx)
	byAnother := func(change Change) bool { return change.By != b.access.Owner }
	if err != nil || len(members) == 0 && !slices.ContainsFunc(changes, byAnother) {
		return nil, err
	}
	names := map[models.ID]string{}
	for _, change := range changes {
		if _, known := names[change.By]; known {
			continue
		}
		switch maker, err := b.ledger.db.Garage(change.By).User(ctx); {
		case errors.Is(err, ErrAccountGone):
			names[change.By] = ""
		case err != nil:
			return nil, err
		default:
			names[change.By] = nameOf(maker)
		}
	}
	return names, nil
}

// Undo takes back one change, whatever came after it. That is a change of its own, so it can be undone too.
func (b *Book) Undo(ctx context.Context, key string) error {
	if b.ChangeKey == "" || b.ChangeKey == key {
		b.ChangeKey, b.Tool = models.NewReceipt("").ID, "undo"
	}
	_, err := change(ctx, b, func(ctx context.Context, w write) (any, error) {
		found, err := w.Tx.Changes(ctx, key, 1, b.now)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 || found[0].Undone {
			return nil, ErrNoChange
		}
		if err := w.checkMayUndo(ctx, found[0]); err != nil {
			return nil, err
		}
		*w.change = w.change.Undoing(found[0])
		err = w.takeBack(ctx, found[0])
		if obstacle, blocked := errors.AsType[store.Obstacle](err); blocked {
			return nil, w.blocked(ctx, found[0], obstacle)
		}
		return nil, err
	})
	return err
}

func (w write) checkMayUndo(ctx context.Context, change Change) error {
	if !w.access.IsMember() {
		return nil
	}
	isEarlier, err := w.JoinedAfter(ctx, change)
	if err != nil || !isEarlier {
		return err
	}
	return logbook.CheckUndoFromBeforeJoining(change.Edits)
}

func (w write) takeBack(ctx context.Context, change Change) error {
	isOfAccount := func(edit models.Edit) bool { return edit.Identity().Kind == models.AccountKind }
	if err := w.Tx.Undo(ctx, slices.DeleteFunc(slices.Clone(change.Edits), isOfAccount)); err != nil {
		return err
	}
	if edit, found := lists.Find(change.Edits, isOfAccount); found {
		if err := w.takeBackAccount(ctx, change, edit); err != nil {
			return err
		}
	}
	if err := w.checkLabels(ctx, change); err != nil {
		return err
	}
	if err := w.settleFilesAfterUndo(ctx, change); err != nil {
		return err
	}

	cars, err := w.Cars(ctx)
	if err != nil {
		return err
	}
	if logbook.CheckCarCount(len(cars)) != nil {
		return additionsOf(models.CarKind)
	}
	touched := models.CarsOf(change.Edits)
	for _, car := range cars {
		if slices.Contains(touched, car.ID) {
			if err := w.settleAfterUndo(ctx, car, change); err != nil {
				return err
			}
		}
	}
	return nil
}

// blocked finds the later changes that make up an obstacle, and those that have edited the change's own records.
func (w write) blocked(ctx context.Context, change Change, obstacle store.Obstacle) error {
	var own []models.Record
	for _, edit := range change.Edits {
		if !edit.Follows {
			own = append(own, edit.Record())
		}
	}
	editsOwn := store.EditsOf(own...)
	by, err := w.laterChanges(ctx, change, func(later models.Edit) bool {
		return obstacle(later) || editsOwn(later)
	})
	if err != nil {
		return err
	}
	return Blocked{By: by}
}

// laterChanges returns those with such an edit, newest first. A change and its undo cancel out.
func (w write) laterChanges(ctx context.Context, change Change, matches store.Obstacle) (found []Change, _ error) {
	later, err := w.ChangesAfter(ctx, change)
	inEffect := map[string]bool{}
	for _, other := range later {
		inEffect[other.Chain()] = !inEffect[other.Chain()]
	}
	inEffect[change.Chain()] = false
	isInTheWay := func(edit models.Edit) bool {
		return matches(edit) && (!edit.Follows || edit.Identity().Kind == models.AccountKind)
	}
	for _, other := range slices.Backward(later) {
		if inEffect[other.Chain()] && slices.ContainsFunc(other.Edits, isInTheWay) {
			found = append(found, other)
		}
		inEffect[other.Chain()] = false // the newest of a chain stands for it
	}
	return found, err
}

func additionsOf(kinds ...models.Kind) store.Obstacle {
	return func(later models.Edit) bool {
		return later.Before == nil && slices.Contains(kinds, later.Identity().Kind)
	}
}
