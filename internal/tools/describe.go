package tools

import (
	"cmp"
	"fmt"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/upkeep"
	"qauto-mcp/internal/words"
)

// How records read in a message.

// describeCar reads "Audi TT at 12000 km (2019, runs on petrol)".
func describeCar(car garage.SavedCar) string {
	text := strings.TrimSpace(fmt.Sprintf("%s at %d %s", car.Label(), car.Mileage, car.Units.Label()))
	details := words.Join(", ",
		words.OnlyIf(car.Year != 0, fmt.Sprint(car.Year)),
		words.OnlyIf(car.Plate != "", "plate "+car.Plate),
		words.OnlyIf(car.Fuel != "", "runs on "+car.Fuel.Label()),
		words.OnlyIf(car.FillsToFull, "always filled to full"),
		words.OnlyIf(car.SoldOn != "", "sold on "+string(car.SoldOn)),
	)
	return text + words.OnlyIf(details != "", " ("+details+")")
}

// describeExpense speaks in the unit that the fill was given in, or else in the account's. A price of 0 is worked out.
func describeExpense(saved garage.SavedExpense, price float64) string {
	quantity, unit := saved.Given()
	if own := saved.Settings.UnitOf(saved.Fuel); saved.Unit == "" && own != unit {
		quantity, unit, price = models.Round(quantity/models.Quantity(own.Liters()), 2), own, price*own.Liters()
	}
	text := fmt.Sprintf("%s %s", quantity, unit.Label())
	if saved.Fuel != "" && saved.Fuel != models.Electric {
		text += " of " + saved.Fuel.Label()
	}
	if paid := cmp.Or(saved.Paid, models.Amount(saved.TotalCost)); paid > 0 {
		each := map[models.Unit]string{models.Liter: "litre", models.USGallon: "gallon", models.UKGallon: "gallon"}[unit]
		text += fmt.Sprintf(" for %s (%s a %s)", describeBill(models.Amount(saved.TotalCost), saved.ForeignBill, saved.Settings),
			formatPrice(cmp.Or(price, float64(paid)/float64(quantity)))+strings.TrimRight(" "+saved.Currency.Label(), " "), cmp.Or(each, unit.Label()))
	} else {
		text += " at no cost"
	}
	text += fmt.Sprintf(" in %s on %s%s", saved.Car.Label(), saved.ReportedAt, cmp.Or(atReading(saved.Mileage, saved.Settings.DistanceUnits), ", with no odometer reading"))
	if saved.SincePrevious > 0 {
		text += fmt.Sprintf(", %d %s since the last fill", saved.SincePrevious, saved.Settings.DistanceUnits.Label())
	}
	if saved.Full == models.No {
		text += ", as a top-up"
	}
	return words.Sentences(text+".", words.Sentences(saved.Notes...))
}

// formatPrice has the decimals that pumps show: 1.659, but 56.90.
func formatPrice(price float64) string {
	if price < 10 {
		return fmt.Sprintf("%.3f", price)
	}
	return fmt.Sprintf("%.2f", price)
}

func describeBill(total models.Amount, bill models.ForeignBill, settings models.Settings) string {
	text := fmt.Sprintf("%s %s", total, settings.Currency.Label())
	if bill.Currency == "" {
		return text
	}
	return fmt.Sprintf("%s %s, which at %s is %s", bill.Paid, bill.Currency.Label(), bill.Rate, text)
}

// atReading is empty for a record with no reading, and otherwise starts with a space.
func atReading(reading models.Mileage, unit models.DistanceUnits) string {
	if reading == 0 {
		return ""
	}
	return strings.TrimRight(fmt.Sprintf(" at %d %s", reading, unit.Label()), " ")
}

func describeCost(cost models.Cost, account garage.Account) string {
	return fmt.Sprintf("%s for %s, on %s%s, in the log of %s", cost.Name(), describeBill(cost.Amount, cost.ForeignBill, account.Settings),
		cost.Date, atReading(cost.Mileage, account.DistanceUnits), account.Car(cost.CarID).Label())
}

func describeSavedCost(saved upkeep.SavedCost) string {
	return words.Sentences(describeCost(saved.Cost, saved.Account)+".", words.Sentences(saved.Notes...))
}

// describeReminder reads "Oil change is due in 400 km or on 2027-05-03 (in 129 days)".
func describeReminder(reminder models.Reminder, unit models.DistanceUnits) string {
	var ahead, past []string
	if left := reminder.RemainingDistance; left != nil && *left < 0 {
		past = append(past, fmt.Sprintf("%d %s", -*left, unit.Label()))
	} else if left != nil {
		ahead = append(ahead, fmt.Sprintf("at %d %s (in %d %[2]s)", reminder.DueMileage, unit.Label(), *left))
	}
	if left := reminder.RemainingDays; left != nil && *left < 0 {
		past = append(past, words.Count(-*left, "day"))
	} else if left != nil && *left == 0 {
		ahead = append(ahead, "today")
	} else if left != nil {
		ahead = append(ahead, fmt.Sprintf("on %s (in %s)", reminder.DueDate, words.Count(*left, "day")))
	}
	switch reminder.State {
	case models.Overdue:
		return reminder.Title + " is overdue by " + strings.Join(past, " and ")
	case models.Soon:
		return reminder.Title + " is due soon, " + strings.Join(ahead, " or ")
	}
	return reminder.Title + " is due " + strings.Join(ahead, " or ")
}
