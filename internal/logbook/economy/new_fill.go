package economy

import (
	"fmt"
	"math"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// maxNeighbors is how many fills on each side of a new one are looked at, so that a long log costs no more.
const maxNeighbors = 200

// TankNote says what a full fill shows: the consumption since the last full one. It is empty for any other fill.
// others are the car's other fills, oldest first; those near the fill's date are enough.
func TankNote(car models.Car, others []models.Expense, fill models.Expense, settings models.Settings) string {
	if !car.IsFull(fill) || !burns(car.FuelOf(fill)) {
		return ""
	}
	t, added := tankWith(car, others, fill)
	spans := legsBetween(t.fills, endsSpan)
	i := slices.IndexFunc(spans, func(span leg) bool { return span.end() == added })
	switch {
	case !added.trusted:
		return "Without a usable odometer reading, this fuel counts towards the next full tank."
	case i < 0:
		return "This full tank starts the count: the next one will give the consumption."
	case !isComplete(spans[i].fills):
		return "A fill was missed, so this tank has no consumption; the count starts again here."
	case spans[i].distance() == 0:
		return ""
	}
	u, span := Units{settings}, spans[i]
	// Not rounded yet, because mpg would show the error.
	consumption := span.quantity() / (float64(span.distance()) * u.DistanceUnits.Km()) * 100
	note := fmt.Sprintf("This tank: %s over %s.", u.consumption(t.fuel, consumption, 0), u.distance(span.distance()))
	if added.oddSpan {
		note += " That is too much fuel for this distance: check the reading and the amount, and whether the tank was really full last time."
	} else if slices.ContainsFunc(t.legs, func(l leg) bool { return l.start == span.start && l.end() == added && t.isGap(l) }) {
		note += " That is unusually far on this much fuel, so a fill may be missing."
	}
	return note
}

// Oddities warns of a fill that is far from the usual price or amount of its tank. others are as for TankNote.
func Oddities(car models.Car, others []models.Expense, fill models.Expense, settings models.Settings) []string {
	u := Units{settings}
	t, added := tankWith(car, others, fill)
	var warnings []string
	if usual := usualFor(added, paidFills(t.fills)); usual != nil && isFarInPrice(added, usual) {
		warnings = append(warnings, fmt.Sprintf("The price looks wrong: %s is %s, and the usual price is %s. %s",
			u.bill(added), u.price(t.fuel, added.price()), u.price(t.fuel, usual.price()), u.likelyCause(added, usual)))
	}
	if added.oddSize {
		largest := largestAround(t.fills, slices.Index(t.fills, added))
		warnings = append(warnings, fmt.Sprintf("The amount looks wrong: %s, and this car usually takes up to %s. It may have a digit too many.",
			u.quantity(t.fuel, added.quantity), u.quantity(t.fuel, largest)))
	}
	return warnings
}

// tankWith returns the tank that a fill goes into, as it is around that fill, and the fill in it.
func tankWith(car models.Car, others []models.Expense, added models.Expense) (tank, *fill) {
	if added.ID == 0 {
		added.ID = math.MaxInt64 // not stored yet, so it is the last one logged
	}
	added.CarID = car.ID
	at, _ := slices.BinarySearchFunc(others, added, models.OldestFirst)
	near := others[max(0, at-maxNeighbors):min(at+maxNeighbors, len(others))]
	fills := fillsOf(car, slices.Concat(near, []models.Expense{added}))
	f, _ := lists.Find(fills, func(f *fill) bool { return f.ID == added.ID })
	t, _ := lists.Find(tanksOf(fills), func(t tank) bool { return t.holds(f) })
	return t, f
}

// usualFor returns the fill to compare a new one's price with, or nil if the new one was free.
func usualFor(added *fill, paid []*fill) *fill {
	i := slices.Index(paid, added)
	switch {
	case i < 0:
		return nil
	case len(paid) == 2:
		return paid[1-i] // two fills have no majority, so the new one is doubted
	}
	return medianAround(paid, i)
}

func (u Units) likelyCause(odd, usual *fill) string {
	price, usualPrice := u.Price(odd.fuel, odd.price()), u.Price(odd.fuel, usual.price())
	switch {
	case isNear(1/price, usualPrice, 1.25):
		return "The amount and the cost may be swapped."
	case isNear(price, 100*usualPrice, 2):
		return "The price may be in cents."
	case price < usualPrice:
		return "The cost may lack a digit, or the amount may have one too many."
	case odd.quantity < usual.quantity/2:
		return "It may be oil or another cost rather than fuel, or the amount may lack a digit."
	}
	return "The cost may have a digit too many, or include more than fuel."
}
