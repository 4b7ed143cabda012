package store

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"qauto-mcp/internal/models"
)

// TestNoQueryReadsAWholeTable asks SQLite how it runs each query that the store has prepared.
func TestNoQueryReadsAWholeTable(t *testing.T) {
	s := open(t, closedGarage(t))
	statements := &s.engine.(*sqliteEngine).statements
	statements.Clear() // the checks at the start do read everything
	useEveryQuery(t, s)

	steps := 0
	for query := range statements.Range {
		rows, err := s.db.QueryContext(t.Context(), "EXPLAIN QUERY PLAN "+query.(string), make([]any, 16)...)
		must(t, err)
		for rows.Next() {
			var step string
			must(t, rows.Scan(new(any), new(any), new(any), &step))
			// HighestReading reads the results of its own subqueries, which have a row or two.
			isSmall := step == "SCAN CONSTANT ROW" || step == "SCAN readings"
			steps++
			if strings.HasPrefix(step, "SCAN") && !isSmall || strings.Contains(step, "TEMP B-TREE") {
				t.Errorf("%s\n%s", query, step)
			}
		}
		must(t, errors.Join(rows.Err(), rows.Close()))
	}
	if steps < 20 {
		t.Errorf("only %d steps were explained", steps)
	}
}

// last returns the error among a call's results.
func last(results ...any) error {
	err, _ := results[len(results)-1].(error)
	return err
}

func useEveryQuery(t *testing.T, s *Store) {
	ctx, session := t.Context(), Session{SID: "sid", End: time.Now()}
	user, err := s.AddUser(ctx, User{Email: "ann@example.com"}, session)
	must(t, err)
	grant := Grant{ID: "grant", Account: user.Email, Generation: 1, ExpiresAt: time.Now().Unix()}
	must(t, errors.Join(
		s.AddGrant(ctx, Grant{ID: grant.ID, Account: user.Email}, "sid", time.Time{}),
		s.RotateGrant(ctx, grant),
		last(s.Grant(ctx, grant.ID, time.Time{})),
		last(s.ConnectedApps(ctx, user.UserID, time.Time{})),
		s.SaveGrantSecrets(ctx, grant.ID, ""),
		s.DeleteGrants(ctx, user.Email),
	))
	must(t, s.Change(ctx, user.UserID, func(ctx context.Context, tx Tx) error {
		return errors.Join(
			tx.AddSession(ctx, session),
			last(tx.SessionUser(ctx, "sid", time.Time{})),
			last(tx.SessionEmail(ctx, "sid", time.Time{})),
			lengthenCountry(ctx, tx),
			last(tx.Revision(ctx)),
			last(tx.RaiseRevision(ctx, "key")),
			tx.NoteSignIn(ctx, time.Now()),
			useRecordQueries(ctx, tx),
			tx.Invite(ctx, "code", time.Now()),
			last(tx.Inviter(ctx, "code", time.Time{})),
			tx.Join(ctx),
			last(tx.Members(ctx)),
			tx.RemoveMember(ctx, user.UserID),
			tx.EndSharing(ctx),
			tx.SetCalendar(ctx, "secret"),
			last(tx.CalendarUser(ctx, "secret")),
			tx.EndCalendar(ctx),
			tx.ForgetChanges(ctx),
			tx.DeleteSession(ctx, "sid"),
			tx.DeleteSessions(ctx),
			tx.DeleteCars(ctx),
			tx.DeleteUser(ctx),
		)
	}))
}

func useRecordQueries(ctx context.Context, tx Tx) error {
	car, err := Cars.Add(ctx, tx, models.KeptCar{})
	dates, page := models.DateRange{From: "2025-01-01"}, models.Page{}
	return errors.Join(err,
		last(tx.Cars(ctx)),
		useTable(ctx, tx, Expenses, models.Expense{CarID: car.ID}),
		useTable(ctx, tx, Costs, models.Cost{CarID: car.ID}),
		useTable(ctx, tx, Reminders, models.KeptReminder{ReminderRule: models.ReminderRule{CarID: car.ID}}),
		useFileQueries(ctx, tx, car.Ref()),
		last(Costs.OfCar(ctx, tx.Garage, car.ID)),
		last(Costs.Page(ctx, tx.Garage, car.ID, page)),
		useDays(ctx, tx, Costs, car.ID),
		useTable(ctx, tx, Trips, models.Trip{CarID: car.ID}),
		useDays(ctx, tx, Trips, car.ID),
		last(Trips.OfCar(ctx, tx.Garage, car.ID)),
		last(tx.CostsOfCategory(ctx, car.ID, models.CostFilter{Category: models.Toll}, page)),
		last(tx.CostsOfCategory(ctx, 0, models.CostFilter{Category: models.Toll}, page)),
		last(tx.LatestCostOf(ctx, car.ID, "Oil")),
		last(tx.DaysOfCosts(ctx, car.ID, "Oil", dates.From)),
		indexJobs(ctx, tx, []models.Cost{{Amount: -1}}, true),
		last(Reminders.OfCar(ctx, tx.Garage, 0)),
		last(tx.Expenses(ctx, nil, models.DateRange{}, page)),
		last(tx.Expenses(ctx, &car.ID, models.DateRange{}, page)),
		last(tx.Expenses(ctx, nil, dates, page)),
		last(tx.Expenses(ctx, &car.ID, dates, page)),
		last(tx.ExpensesOf(ctx, car.ID)),
		last(tx.ExpensesAround(ctx, car.ID, dates, 2)),
		last(tx.FirstExpense(ctx, car.ID, 0)),
		last(tx.HighestReading(ctx, car.ID, "")),
		last(tx.LatestMoments(ctx, car.ID, 1)),
		last(tx.CountRecords(ctx)),
		last(tx.HasRecordsAfter(ctx, models.Kinds, nil)),
		last(Rows.Page(ctx, tx.Garage, car.ID, page)),
		tx.DeleteCar(ctx, car.ID),
	)
}

func useDays[T models.Dated](ctx context.Context, tx Tx, table Table[T], car models.ID) error {
	dates, page := models.DateRange{From: "2025-01-01"}, models.Page{}
	return errors.Join(
		last(table.Newest(ctx, tx.Garage, 0, models.DateRange{}, page)),
		last(table.Newest(ctx, tx.Garage, car, models.DateRange{}, page)),
		last(table.Newest(ctx, tx.Garage, 0, dates, page)),
		last(table.Newest(ctx, tx.Garage, car, dates, page)),
		last(table.On(ctx, tx.Garage, car, dates.From)),
	)
}

// useTable adds a record twice. It deletes one, and takes the other back.
func useTable[T models.Record](ctx context.Context, tx Tx, table Table[T], record T) error {
	now := time.Now()
	added, addErr := table.Add(ctx, tx, record)
	change := Change{Key: "key", MadeAt: now}
	return errors.Join(addErr,
		last(tx.Record(ctx, &change, func(tx Tx) error { return last(table.Add(ctx, tx, record)) })),
		last(tx.Changes(ctx, "", 1, now)),
		last(tx.Changes(ctx, "key", 1, now)),
		last(tx.ChangesAfter(ctx, change)),
		tx.Undo(ctx, change.Edits),
		last(table.Get(ctx, tx.Garage, added.Ref().ID)),
		last(table.Delete(ctx, tx, added.Ref().ID)),
	)
}

func useFileQueries(ctx context.Context, tx Tx, car models.Ref) error {
	file := models.File{Content: models.Content{SHA256: "hash"}}.AttachedTo(car)
	return errors.Join(
		tx.AddContent(ctx, file.Content, []byte("bytes"), time.Now()),
		last(tx.Content(ctx, file.SHA256)),
		last(tx.Bytes(ctx, file)),
		useTable(ctx, tx, Files, file),
		last(tx.FilesOf(ctx, models.CostKind, 1, 2)),
		last(tx.StrayFiles(ctx)),
		last(tx.HolderOf(ctx, file)),
		tx.DeleteFilesOf(ctx, car),
		tx.settleContents(ctx, Change{Edits: []models.Edit{{Before: file}}}, false),
	)
}
