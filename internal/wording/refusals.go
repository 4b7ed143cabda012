package wording

import (
	"errors"
	"fmt"
	"strings"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// Error words a broken rule of the logbook for the user of a tool. Any other error stays as it is.
func Error(err error) error {
	if explained, ok := errors.AsType[models.Explained](err); ok {
		return models.Explain(Error(explained.Cause), "%s", explained.Sentence)
	}
	broken, ok := errors.AsType[logbook.Violation](err)
	if !ok {
		return err
	}
	for _, word := range []func(logbook.Violation) error{
		dayRefusal, readingRefusal, amountRefusal, tripRefusal, garageRefusal, sharingRefusal, attachmentRefusal,
	} {
		if refusal := word(broken); refusal != nil {
			return models.WithFacts(refusal, models.FactOf(broken))
		}
	}
	return err
}

func invalid(format string, args ...any) error {
	return models.Errorf(models.InvalidInput, format, args...)
}

func refused(format string, args ...any) error { return models.Errorf(models.Refused, format, args...) }

func dayRefusal(broken logbook.Violation) error {
	switch v := broken.(type) {
	case logbook.TooEarly:
		return invalid("%s is before %s. Check the year.", v.Day, v.Earliest)
	case logbook.InFuture:
		err := invalid("%s is in the future: today is %s. Give that date or an earlier one.", v.Day, v.Today)
		if v.Kind == models.CostKind {
			return models.Advise(err, "set_reminder", "For something that is still to come, call set_reminder.")
		}
		return err
	case logbook.BornInFuture:
		return invalid("dateBirth %s is in the future.", v.Day)
	case logbook.BeforeStart:
		return refused("The log of %s starts on %s, which is after this fill.", v.Car.Name(), v.Car.CarCreatedAt.Date())
	case logbook.OwnedAfterFill:
		return refused("ownedSince cannot be after the car's first fill. Give %s or earlier.", v.FirstFill)
	}
	return nil
}

func readingRefusal(broken logbook.Violation) error {
	switch v := broken.(type) {
	case logbook.OutOfOrder:
		if v.MayBeTopUp {
			return models.Explain(outOfOrder(v), "If this really is a second fill at that reading, set force.")
		}
		return outOfOrder(v)
	case logbook.Jump:
		return refused("%s Check it for a typo; if it is right, set force.", Jump(v))
	case logbook.BelowStart:
		err := refused("%s starts at %d, and this QAuto can neither store a fill at or below that nor lower it. "+
			"Nothing was changed. The local garage has no such limit.", v.Car.Name(), v.Car.InitialMileage)
		return models.Advise(err, "add_car", fmt.Sprintf(
			"Here, add the car again with add_car at a mileage below %d, and log its fills there.", v.Fill.Mileage))
	case logbook.MileageFalls:
		err := refused("%s is at %d, and a car's mileage does not go down. Give at least %[2]d.", v.Car.Label(),
			v.Car.Mileage)
		return models.Advise(err, "update_expense", "If a mistyped fill raised it, correct that fill with update_expense.")
	case logbook.BelowRecord:
		return refused("The mileage cannot be below the car's highest record, %d.", v.Highest)
	case logbook.StartRaised:
		return refused("The car's log starts at %d, and that can only be lowered.", v.InitialMileage)
	}
	return nil
}

// Jump says how far a reading is from the one that is known.
func Jump(v logbook.Jump) string {
	from := "past the car's mileage, %d"
	switch {
	case v.Reading < v.From:
		from = "below the %d that the car had by then"
	case v.FromFill:
		from = "past the previous fill, at %d"
	}
	return fmt.Sprintf("The reading %d is more than %d "+from+".", v.Reading, logbook.LongestJump, v.From)
}

func outOfOrder(v logbook.OutOfOrder) error {
	day, reading := v.Fill.ReportedAt, v.Fill.Mileage
	if v.With.ReportedAt == day {
		quantity, unit := v.With.Given()
		err := refused("Fill %d of %s already has the reading %d, with %s %s for %s.",
			v.With.ID, day, reading, quantity, unit.Label(), v.With.TotalCost)
		return models.Advise(err, "update_expense", "To correct it, call update_expense.")
	}
	var bounds []string
	if v.Previous.HasReading() {
		bounds = append(bounds, fmt.Sprintf("above %d (%s)", v.Previous.Mileage, v.Previous.ReportedAt))
	}
	if v.Next.HasReading() {
		bounds = append(bounds, fmt.Sprintf("below %d (%s)", v.Next.Mileage, v.Next.ReportedAt))
	}
	if v.Next.HasReading() && v.Next.Mileage < reading && v.Next.ReportedAt == day.AddDays(1) {
		err := refused("The reading %d does not fit on %s: fill %d has %d on the next day. Check the reading and the date.",
			reading, day, v.Next.ID, v.Next.Mileage)
		return models.Advise(err, "update_expense", "If that fill is dated a day late, correct it with update_expense.")
	}
	fits, between := v.Fits(), strings.Join(bounds, " and ")
	if fits.Min > fits.Max {
		return refused("No reading fits on %s: it would have to be %s. Check the date.", day, between)
	}
	return refused("The reading %d does not fit on %s: it must be %s, so %s. Check the reading and the date.",
		reading, day, between, fits)
}

func amountRefusal(broken logbook.Violation) error {
	switch v := broken.(type) {
	case logbook.MixedUnits:
		return invalid("Nothing was stored: give the fill either in litres, with liters and pricePerLiter, " +
			"or in another unit, with quantity, unit and unitPrice. Do not mix the two.")
	case logbook.WrongUnit:
		own := v.Fuel.Unit()
		if v.Named {
			return invalid("Nothing was stored: %s is counted in %s, not in %s. Give quantity with the unit %s.",
				v.Fuel.Label(), own.Label(), v.Unit.Label(), own)
		}
		return invalid("Nothing was stored: this would be %s, which is counted in %s. "+
			"Give that as quantity, or name another fuel.", v.Fuel.Label(), own.Label())
	case logbook.TooFewAmounts:
		if v.Unit == models.Liter {
			return invalid("Give two of liters, totalCost and pricePerLiter.")
		}
		return invalid("Give two of quantity, totalCost and unitPrice. For a free fill, give quantity and a totalCost of 0.")
	case logbook.AmountsDisagree:
		return invalid("%s %s at %s comes to %.2f, not %s. "+
			"Give only the two of the fuel, the price and totalCost that are right.", models.FormatNumber(v.Quantity),
			v.Unit.Label(), models.FormatNumber(v.Price), v.Quantity*v.Price, models.FormatNumber(v.Total))
	case logbook.FuelCleared:
		return invalid("Nothing was changed: a fill in %s keeps its fuel, so clear cannot name fuel.", v.Unit.Label())
	case logbook.NeedsRate:
		return invalid("Nothing was stored: this account keeps costs in %s, so a bill in %s needs rate: how many %[1]s "+
			"one unit of that currency cost. Ask the user for it; none is looked up.", v.Own.Label(), v.Foreign.Label())
	case logbook.WhoseCurrency:
		err := models.Errorf(models.Ambiguous, "Nothing was stored: the account's earlier amounts were logged with no "+
			"currency. Ask the user whether they are in %s too. If this bill is a foreign one, give rate.", v.Named.Label())
		return models.Advise(err, "update_account", "Either way, name their own currency with update_account first.")
	case logbook.NeedlessRate:
		return invalid("Nothing was stored: rate is for a bill in another currency than the account's, which is %s. "+
			"Give that currency too, or leave rate out.", v.Own.Label())
	case logbook.WhichCurrency:
		return models.Errorf(models.Ambiguous, "Nothing was changed: this was paid in %s, so say which currency the new "+
			"amount is in. Set currency to %[1]s or %s.", v.Foreign.Label(), v.Own.Label())
	case logbook.ClearedAndGiven:
		return invalid("Nothing was changed: currency and rate go together, " +
			"so one cannot be given while the other is cleared.")
	}
	return nil
}

func garageRefusal(broken logbook.Violation) error {
	switch v := broken.(type) {
	case logbook.Repeat:
		return refused("This %s is stored already, with the id %d.", v.Of.Ref().Kind, v.Of.Ref().ID)
	case logbook.TooManyCars:
		err := refused("Cars limit reached: an account holds at most %d cars.", models.MaxCars)
		return models.Advise(err, "delete_car", "Remove one with delete_car first.")
	case logbook.TooManyReminders:
		return refused("A car can have at most %d reminders. Delete one first.", models.MaxReminders)
	case logbook.WhichChange:
		return models.Errorf(models.Ambiguous, "Nothing was undone: set changeId to the change that the user means. "+
			"The latest, newest first: %s.", strings.Join(writeEach(v.Latest, namedChange), "; "))
	}
	return nil
}
