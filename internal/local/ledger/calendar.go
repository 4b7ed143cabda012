package ledger

import (
	"context"
	"crypto/rand"
	"errors"
	"math"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// NewCalendarKey replaces any key that the account had. A member's key is their own, and not the garage's.
func (b *Book) NewCalendarKey(ctx context.Context) (models.CalendarKey, error) {
	key := models.CalendarKey{Secret: rand.Text()}
	return changeOwn(ctx, b, func(ctx context.Context, w write) (models.CalendarKey, error) {
		return key, w.SetCalendar(ctx, key.Secret)
	})
}

// EndCalendarKey does nothing for an account that has none.
func (b *Book) EndCalendarKey(ctx context.Context) error {
	_, err := changeOwn(ctx, b, func(ctx context.Context, w write) (any, error) { return nil, w.EndCalendar(ctx) })
	return err
}

// Events returns the calendar of the garage that a key's account uses now, or ErrNoCalendar.
// It opens no Book, so the key is good for nothing else.
func (l *Ledger) Events(ctx context.Context, key models.CalendarKey) ([]models.Event, error) {
	access, err := l.db.CalendarUser(ctx, key.Secret)
	if errors.Is(err, store.ErrNotFound) {
		err = ErrNoCalendar
	}
	if err != nil {
		return nil, err
	}
	garage := l.db.Garage(access.Owner)
	owner, err := ownerOf(ctx, garage, access)
	if err != nil {
		return nil, err
	}
	cars, err := garage.Cars(ctx)
	if err != nil {
		return nil, err
	}
	events, today := []models.Event{}, logbook.TodayAt(l.now(), owner.TimeZone).Date
	for _, car := range cars {
		own, err := eventsOf(ctx, garage, car.Car, today)
		if err != nil {
			return nil, err
		}
		events = append(events, own...)
	}
	return events, nil
}

func eventsOf(
	ctx context.Context, garage store.Garage, car models.Car, today models.Date,
) (events []models.Event, _ error) {
	reminders, err := runningReminders(ctx, garage, car.ID)
	if err != nil || len(reminders) == 0 || car.SoldOn != "" {
		return nil, err
	}
	pace, err := paceOf(ctx, garage, car)
	if err != nil {
		return nil, err
	}
	for _, reminder := range logbook.Unfinished(reminders) {
		if event, found := logbook.EventOf(logbook.Standing(reminder, car, pace, today), car, today); found {
			events = append(events, event)
		}
	}
	return events, nil
}

// paceOf goes by a car's latest records. It reads all of them only if those do not tell.
func paceOf(ctx context.Context, garage store.Garage, car models.Car) (logbook.Pace, error) {
	latest, err := garage.LatestMoments(ctx, car.ID, logbook.PaceRecords)
	if pace := logbook.PaceOf(car, latest); err != nil || pace.IsKnown() {
		return pace, err
	}
	all, err := garage.LatestMoments(ctx, car.ID, math.MaxInt32)
	return logbook.PaceOf(car, all), err
}
