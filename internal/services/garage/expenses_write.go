package garage

import (
	"context"
	"fmt"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/wording"
)

// The steps that adding and correcting an expense share.

// SavedExpense is an expense after a write, with what is worth telling about it.
type SavedExpense struct {
	models.Expense
	Car      models.Car
	Settings models.Settings
	// Existed says that nothing was added, because the log had this expense already.
	Existed bool
	// SincePrevious is the distance from the expense before, or zero for the first.
	SincePrevious models.Mileage
	// Notes are sentences on what else happened.
	Notes []string
	// moved says that the car's start was moved by a write of its own.
	moved bool
}

// beginWrite reads the car that a write is for, and the units that its reply is in.
func beginWrite(ctx context.Context, api *qauto.Client, car string) (saved SavedExpense, err error) {
	if saved.Car, err = readCar(ctx, api, car); err != nil {
		return saved, err
	}
	saved.Settings, err = api.Settings(ctx)
	return saved, err
}

// checkValues refuses an expense that cannot be stored as it is, and settles a foreign bill that has no rate.
func (s *SavedExpense) checkValues(ctx context.Context, api *qauto.Client, expense models.Expense) error {
	if err := api.CheckExpense(expense); err != nil {
		return err
	}
	currency, note, err := AdoptCurrency(ctx, api, expense.ForeignBill, s.Settings.Currency)
	s.Settings.Currency = currency
	s.note(note)
	return err
}

// makeRoom checks an expense's reading against the car's others, and moves the start of the log before it if that is needed.
func (s *SavedExpense) makeRoom(ctx context.Context, api *qauto.Client, others History, expense models.Expense, checkTypos bool) (err error) {
	if expense.HasReading() {
		if err := s.checkReading(api, others, expense, checkTypos); err != nil {
			return err
		}
	}
	s.moved, err = api.MoveStartBefore(ctx, s.Car, expense)
	if expense.ReportedAt < s.Car.CarCreatedAt.Date() {
		s.note(fmt.Sprintf("The car's log now starts on %s instead of %s.", expense.ReportedAt, s.Car.CarCreatedAt.Date()))
	}
	return err
}

func (s *SavedExpense) checkReading(api *qauto.Client, all History, expense models.Expense, checkTypos bool) error {
	var floor models.Mileage
	if expense.Mileage > s.Car.InitialMileage { // MoveStartBefore deals with a lower reading
		floor = api.FixedStart(s.Car)
	}
	others := all.ReadingsFor(s.Car, expense)
	if err := others.CheckFit(expense, floor); err != nil {
		return err
	}
	isKnown := slices.ContainsFunc(all, func(other models.Expense) bool { return other.Mileage == expense.Mileage })
	if checkTypos && !isKnown {
		if err := others.checkJump(s.Car, expense); err != nil {
			return err
		}
	}
	if index, _ := others.Position(expense); index > 0 {
		s.SincePrevious = expense.Mileage - others[index-1].Mileage
	}
	return nil
}

// withMove makes a failure tell what was changed before it.
func (s *SavedExpense) withMove(err error) error {
	if !s.moved {
		return err
	}
	return models.Explain(err, "The start of the car's log was moved back for it, and stays there.")
}

func (s *SavedExpense) note(sentence string) {
	if sentence != "" {
		s.Notes = append(s.Notes, sentence)
	}
}

// noteDate explains an expense that is stored under another day than the user's.
func (s *SavedExpense) noteDate(meant, stored models.Date) {
	if stored != meant {
		s.note(fmt.Sprintf("It is dated %s rather than %s, because QAuto's day is the UTC day.", stored, meant))
	}
}

// noteFigures puts the tank's consumption and any warning before the other notes. They speak of gallons if the user did.
func (s *SavedExpense) noteFigures(others History) {
	rest, spoken := s.Notes, s.Settings
	if s.Unit.Liters() > 0 {
		spoken.VolumeUnit = models.VolumeUnit(s.Unit)
	}
	s.Notes = nil
	for _, note := range economy.NotesOnFill(s.Car, others, s.Expense, spoken) {
		s.note(wording.FillNote(note, spoken))
	}

	mayBeSame := func(other models.Expense) bool {
		return other.ReportedAt == s.ReportedAt && other.SameAmounts(s.Expense) && s.Car.SameTank(other, s.Expense) && min(other.Mileage, s.Mileage) == 0
	}
	if other, found := lists.Find(others, mayBeSame); found {
		s.note(fmt.Sprintf("Fill %d of that day has the same amounts. If it is the same fill, delete one.", other.ID))
	}
	if s.Unit.Liters() > 1 && s.Settings.DistanceUnits == models.Kilometers && s.HasReading() && len(others) == 0 {
		s.note("This account counts km. If the odometer shows miles, change its distanceUnits.")
	}
	s.note(SoldNote(s.Car, s.ReportedAt))
	s.Notes = append(s.Notes, rest...)
}

// SoldNote warns of a record that is dated after its car was sold. It is empty for any other.
func SoldNote(car models.Car, day models.Date) string {
	if car.SoldOn == "" || day <= car.SoldOn {
		return ""
	}
	return fmt.Sprintf("This car was sold on %s, so check that it is the right one.", car.SoldOn)
}
