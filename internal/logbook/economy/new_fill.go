package economy

import (
	"math"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// maxNeighbors is how many fills on each side of a new one are looked at, so that a long log costs no more.
const maxNeighbors = 200

// NotesOnFill says what a full fill shows, and then warns if the fill is far from the usual price or amount.
// others are the car's other fills, oldest first; those near the fill's date are enough.
func NotesOnFill(car models.Car, others []models.Expense, fill models.Expense, settings models.Settings) []Note {
	t, added := tankWith(car, others, fill)
	var notes []Note
	if note := t.noteOnSpan(added, settings.DistanceUnits); note != nil {
		notes = append(notes, note)
	}
	if usual := usualFor(added, paidFills(t.fills)); usual != nil && isFarInPrice(added, usual) {
		cause := likelyCause(added, usual, Units{settings})
		notes = append(notes, OddPrice{Fill: added.noted(), Price: added.price(), Usual: usual.price(), Cause: cause})
	}
	if added.oddSize {
		largest := largestAround(t.fills, slices.Index(t.fills, added))
		notes = append(notes, OddAmount{Fill: added.noted(), Largest: largest})
	}
	return notes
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
	t, _ := tankOf(fills, f.fuel.Tank())
	return t, f
}

// noteOnSpan gives the consumption since the last full fill, or why there is none. It is nil for a partial fill.
func (t tank) noteOnSpan(added *fill, unit models.DistanceUnits) Note {
	if !added.full || added.toppedUp || !burns(added.fuel) {
		return nil
	}
	span, found := lists.Find(legsBetween(t.fills, endsSpan), func(span leg) bool { return span.end() == added })
	switch {
	case !added.trusted:
		return TankWithoutReading
	case !found && slices.ContainsFunc(t.fills[slices.Index(t.fills, added)+1:], endsSpan):
		return EarliestFullTank
	case !found:
		return FirstFullTank
	case !isComplete(span.fills):
		return TankAfterMissedFill
	}
	isGapInSpan := func(l leg) bool { return l.start == span.start && l.end() == added && t.isGap(l) }
	return TankConsumption{
		Fuel: t.fuel,
		// Not rounded, because mpg would show the error.
		Per100Km:    span.quantity() / (float64(span.distance()) * unit.Km()) * 100,
		Distance:    span.distance(),
		TooMuchFuel: added.oddSpan,
		TooFar:      !added.oddSpan && slices.ContainsFunc(t.legs, isGapInSpan),
	}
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

// likelyCause compares the prices in the user's units, because the mistake was typed in those.
func likelyCause(odd, usual *fill, units Units) Remark {
	price, usualPrice := units.Price(odd.fuel, odd.price()), units.Price(odd.fuel, usual.price())
	switch {
	case isNear(1/price, usualPrice, 1.25):
		return AmountsSwapped
	case isNear(price, 100*usualPrice, 2):
		return PriceInCents
	case price < usualPrice:
		return CostTooLow
	case odd.quantity < usual.quantity/2:
		return NotFuel
	}
	return CostTooHigh
}
