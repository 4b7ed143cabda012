package qa

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/words"
)

// SeedRequest says how much test data to make.
type SeedRequest struct {
	Cars, ExpensesPerCar int
	Seed                 int
	// NewAccount puts the data in a throwaway account rather than the caller's.
	NewAccount bool
	InviteCode string
	// Logbook gives each car that has fills some costs, a receipt and a reminder too, where the backend keeps them.
	Logbook bool
	// Trips gives each such car two trips.
	Trips    bool
	Progress models.Progress
}

// Seeded is the test data that was made.
type Seeded struct {
	CarIDs      []models.ID `json:"carIds" jsonschema:"The cars made."`
	ExpenseIDs  []models.ID `json:"expenseIds" jsonschema:"The fills made; at most the first 3000."`
	CostIDs     []models.ID `json:"costIds,omitempty" jsonschema:"The costs made."`
	ReminderIDs []models.ID `json:"reminderIds,omitempty" jsonschema:"The reminders made."`
	FileIDs     []models.ID `json:"fileIds,omitempty" jsonschema:"The files made."`
	TripIDs     []models.ID `json:"tripIds,omitempty" jsonschema:"The trips made."`
	Email       string      `json:"email,omitempty" jsonschema:"Of the new account."`
	Password    string      `json:"password,omitempty" jsonschema:"Of the new account."`
	// GoesInOneCall says that the new account's email is enough to delete it, even after a restart.
	GoesInOneCall bool `json:"-"`
}

// Describe reads "2 cars with 30 fills and 4 costs".
func (s Seeded) Describe() string {
	return words.Count(len(s.CarIDs), "car") + " with " + models.Counts{
		models.FillKind: len(s.ExpenseIDs), models.CostKind: len(s.CostIDs), models.ReminderKind: len(s.ReminderIDs),
		models.FileKind: len(s.FileIDs),
		models.TripKind: len(s.TripIDs),
	}.String()
}

// Seed puts valid test data into a garage. The same seed gives the same data, dated back from today.
func (q *QA) Seed(ctx context.Context, caller models.Caller, request SeedRequest) (Seeded, error) {
	if request.NewAccount {
		return q.seedThrowaway(ctx, caller, request)
	}
	return q.seed(ctx, caller, request)
}

func (q *QA) seed(ctx context.Context, caller models.Caller, request SeedRequest) (Seeded, error) {
	return session.Change(ctx, q.sessions, caller, func(api *qauto.Client) (Seeded, error) {
		return q.addCars(ctx, api.Unchecked().Bulk(), request) // a second run would add the cars twice
	})
}

func (q *QA) addCars(ctx context.Context, api *qauto.Client, request SeedRequest) (Seeded, error) {
	seeded := Seeded{CarIDs: []models.ID{}, ExpenseIDs: []models.ID{}}
	account, err := garage.ReadAccount(ctx, api)
	if err != nil {
		return seeded, err
	}
	cars := account.Cars
	if logbook.CheckCarCount(len(cars)+request.Cars) != nil {
		return seeded, models.Errorf(models.Refused,
			"An account holds at most %d cars, and this one has %d. Ask for fewer, or set newAccount.", models.MaxCars,
			len(cars))
	}
	random := rand.New(rand.NewPCG(uint64(request.Seed), 0))
	choices := q.catalog.Entries()
	order, today := random.Perm(len(choices)), q.garage.Rules(api, account.Settings, false).Today.Date
	for i := range request.Cars {
		wanted := choices[order[i%len(order)]].Car()
		wanted.Mileage = models.Mileage(1000 + random.IntN(150_000))
		if request.Logbook && api.Has.Logbook {
			wanted.VIN, wanted.Note = fmt.Sprintf("TEST%013d", wanted.Mileage), "5W-30, 2.3 bar"
		}
		history := randomHistory(random, wanted.Mileage, request.ExpensesPerCar, today)
		car, err := seeded.add(ctx, api, cars, wanted, history)
		if err == nil && len(history) > 0 && request.Logbook && api.Has.Logbook {
			err = seeded.addUpkeep(ctx, api, car.ID, history, today)
		}
		if err == nil && len(history) > 0 && request.Trips && api.Has.Logbook {
			err = seeded.addTrips(ctx, api, car.ID, history[len(history)-1])
		}
		if err != nil {
			return seeded, models.Explain(err, "Before that it made %s.", seeded.Describe())
		}
		cars = append(cars, car)
		request.Progress(i+1, request.Cars)
	}
	return seeded, nil
}

func (s *Seeded) add(
	ctx context.Context, api *qauto.Client, cars []models.Car, wanted models.Car, expenses []models.Expense,
) (models.Car, error) {
	car, err := api.AddCar(ctx, wanted, cars)
	if err != nil {
		return car, err
	}
	s.CarIDs = append(s.CarIDs, car.ID)
	if len(expenses) > 0 && api.Has.Batches {
		return car, s.addAtOnce(ctx, api, car, expenses)
	}
	if len(expenses) > 0 {
		if _, err := api.MoveStartBefore(ctx, car, expenses[0]); err != nil {
			return car, err
		}
	}
	for _, expense := range expenses {
		expense.CarID = car.ID
		stored, err := api.SaveExpense(ctx, models.Expense{}, expense, false)
		if err != nil {
			return car, err
		}
		s.ExpenseIDs = append(s.ExpenseIDs, stored.ID)
	}
	return car, nil
}

// addUpkeep takes no random number, so a seed gives the same cars and fills with the logbook and without.
func (s *Seeded) addUpkeep(
	ctx context.Context, api *qauto.Client, car models.ID, history []models.Expense, today models.Date,
) error {
	first, middle := history[0], history[len(history)/2]
	for _, cost := range []models.Cost{
		{
			CarID: car, Category: models.Insurance, Date: first.ReportedAt,
			Amount: models.Amount(math.Round(6 * float64(first.TotalCost))),
		},
		{
			CarID: car, Category: models.Service, Title: "Oil change", Date: middle.ReportedAt, Mileage: middle.Mileage,
			Amount: models.Amount(math.Round(2 * float64(middle.TotalCost))),
		},
	} {
		stored, err := qauto.Add(ctx, api, cost, true)
		if err != nil {
			return err
		}
		s.CostIDs = append(s.CostIDs, stored.ID)
	}
	service := models.Cost{ID: s.CostIDs[len(s.CostIDs)-1], CarID: car}
	if err := s.addReceipt(ctx, api, service.Ref()); err != nil {
		return err
	}
	rule := models.ReminderRule{
		CarID: car, Title: "Oil change", Schedule: models.Schedule{EveryDistance: 10_000, EveryMonths: 12},
	}
	reminder, err := api.SetReminder(ctx, rule, today)
	if err == nil {
		s.ReminderIDs = append(s.ReminderIDs, reminder.ID)
	}
	return err
}

// addReceipt attaches a small blank picture to a record.
func (s *Seeded) addReceipt(ctx context.Context, api *qauto.Client, record models.Ref) error {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 30, 40))); err != nil {
		return err
	}
	content, err := api.Upload(ctx, picture.Bytes())
	if err != nil {
		return err
	}
	file, err := qauto.Add(ctx, api, models.File{Name: "receipt.png", Content: content}.AttachedTo(record), false)
	if err == nil {
		s.FileIDs = append(s.FileIDs, file.ID)
	}
	return err
}

// addTrips adds the two drives that led to a fill, so the car's mileage is the same with them and without.
func (s *Seeded) addTrips(ctx context.Context, api *qauto.Client, car models.ID, fill models.Expense) error {
	for _, trip := range []models.Trip{
		{Mileage: fill.Mileage - 18, Distance: 42, Purpose: "Client visit", Business: true},
		{Mileage: fill.Mileage, Distance: 18, Purpose: "Shopping"},
	} {
		trip.CarID, trip.Date = car, fill.ReportedAt
		stored, err := qauto.Add(ctx, api, trip, true)
		if err != nil {
			return err
		}
		s.TripIDs = append(s.TripIDs, stored.ID)
	}
	return nil
}

// randomHistory returns weekly expenses, oldest first, of a car that uses 6 to 10 litres per 100 km.
func randomHistory(random *rand.Rand, reading models.Mileage, count int, today models.Date) []models.Expense {
	between := func(least, most float64) float64 { return least + random.Float64()*(most-least) }
	consumption := between(6, 10)
	expenses := make([]models.Expense, count)
	for i := range expenses {
		distance := between(350, 600)
		reading += models.Mileage(distance)
		liters := models.Round(distance*consumption/100*between(0.95, 1.05), 2)
		expenses[i].ExpenseValues = models.ExpenseValues{
			ReportedAt: today.AddDays(-7 * (count - i)),
			Mileage:    reading,
			Liters:     models.Liters(liters),
			TotalCost:  models.Money(models.Round(liters*between(1.4, 1.8), 2)),
		}
	}
	return expenses
}

func (s *Seeded) addAtOnce(ctx context.Context, api *qauto.Client, car models.Car, expenses []models.Expense) error {
	if _, err := api.AddExpenses(ctx, qauto.Batch{Car: car, Expenses: expenses, Progress: func(int, int) {}}); err != nil {
		return err
	}
	stored, err := api.Expenses(ctx, car.ID)
	for _, expense := range stored {
		s.ExpenseIDs = append(s.ExpenseIDs, expense.ID)
	}
	return err
}
