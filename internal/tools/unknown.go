package tools

import (
	"context"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/words"
)

// An unknown argument is ignored, and the reply names it. This file refuses those for which that is not enough.

// checkUnknown is asked about every unknown argument of every tool.
func (h handlers) checkUnknown(
	ctx context.Context, caller models.Caller, tool toolkit.Spec, arg toolkit.Unknown,
) error {
	switch {
	case !tool.Effect.ChangesRecords():
		return nil
	case asksForPreview(arg):
		return arg.Refuse("Nothing was changed: this tool has no argument %q, "+
			"and would really make the change. If that is meant, leave it out.", arg.Name)
	case tool.SwitchesAccount || tool.Effect == toolkit.Removes || tool.Effect == toolkit.DoesAnything:
		return nil // these store no figure
	}
	return h.checkUnits(ctx, caller, tool, arg)
}

func asksForPreview(arg toolkit.Unknown) bool {
	yes, err := strconv.ParseBool(arg.Value)
	if err != nil {
		return false
	}
	if yes {
		return nameHas(arg, "dry dryrun preview simulate")
	}
	return nameHas(arg, "apply confirm commit")
}

// checkUnits stops a call such as totalCost=68 currency=EUR, which would store 68 in the account's currency.
// It lets a call name the units that the account has anyway.
func (h handlers) checkUnits(ctx context.Context, caller models.Caller, tool toolkit.Spec, arg toolkit.Unknown) error {
	unit, found := unitOf(arg)
	if !found || tool.Toolset == models.CarTools && !models.IsOneOf(unit, distanceWords) { // a car has only a reading
		return nil
	}
	settings, err := h.garage.Settings(ctx, caller)
	holdsFigure := strings.EqualFold(unit, arg.Name) // km=84520
	if err != nil || settings.Uses(unit) && !holdsFigure {
		return err
	}
	advice := "Give the figures in those, converted if necessary, and leave it out."
	switch {
	case tool.Toolset == models.FileTools:
		advice = "For a file in other units, set fileDistanceUnit or fileVolumeUnit instead. Costs are never converted."
	case h.logbook && tool.Toolset == models.FuelTools && !models.IsOneOf(unit, distanceWords):
		advice = "For anything else give quantity, unit and unitPrice, or currency and rate."
	}
	const refusal = "Nothing was stored: this tool has no argument %q, and without it the figures could mean " +
		"something else. This account keeps costs in %s and readings in %s, and liters is always litres. %s"
	currency, distance := settings.Currency.Label(), settings.DistanceUnits.Label()
	return arg.Refuse(refusal, arg.Name, currency, distance, advice)
}

// The units that a model puts into an argument's name or value: gallons=11, totalCostEur=68, paidIn=EUR.
const (
	distanceWords = models.KilometerWords + " " + models.MileWords + " imperial"
	unitWords     = distanceWords + " gal gallon gallons us_gal uk_gal usd eur gbp uah pln euro euros dollars cents pence"
	// These are no sign of a unit as a part of a name: batteryKwh, weightKg.
	wholeWords = unitWords + " kg kwh"
)

// unitOf returns the unit or currency that an argument speaks of.
func unitOf(arg toolkit.Unknown) (unit string, found bool) {
	name, value := strings.ToLower(arg.Name), strings.TrimSpace(arg.Value)
	number, err := strconv.ParseFloat(value, 64)
	switch isNumber := err == nil; {
	case value == "false":
		return "", false
	case strings.EqualFold(value, "metric"):
		return "km", true
	case models.IsOneOf(name, wholeWords):
		return name, true
	case name == "rate" || nameHas(arg, "exchange fx"):
		return value, number != 1
	case strings.Contains(name, "currency"), nameHas(arg, "unit units") && !isNumber, models.IsOneOf(value, wholeWords):
		return value, true
	}
	return findInName(arg, unitWords)
}

// refuseCredentials stops a change of account that names a password or another email.
// The user would believe that it was changed.
func refuseCredentials(ctx context.Context, caller models.Caller) error {
	for _, arg := range toolkit.UnknownArguments(ctx) {
		name := strings.ToLower(arg.Name)
		isPassword := strings.Contains(name, "passw") || nameHas(arg, "pass pwd")
		isOtherEmail := strings.Contains(name, "mail") && models.FoldEmail(arg.Value) != models.FoldEmail(caller.Account)
		if isPassword || isOtherEmail {
			err := arg.Refuse("Nothing was changed: this tool cannot change a password or an email. Leave %q out.", arg.Name)
			return models.Advise(err, "call_api", "They are changed with call_api: PUT /users/password, or PUT /users/email.")
		}
	}
	return nil
}

// refusePrice stops a correction whose only price is an unknown argument. The cost would stay as it was.
func (h handlers) refusePrice(ctx context.Context, given models.ExpenseInput) error {
	if given.TotalCost != nil || given.PricePerLiter > 0 || given.UnitPrice != nil {
		return nil
	}
	remedy := "A fill keeps the amount paid, so multiply a price by the litres, and give that amount as totalCost."
	if h.logbook {
		remedy = "Give pricePerLiter, unitPrice or totalCost."
	}
	for _, arg := range toolkit.UnknownArguments(ctx) {
		if nameHas(arg, "price") && strings.ContainsFunc(arg.Value, unicode.IsDigit) {
			return arg.Refuse("Nothing was changed: this tool has no argument %q. %s", arg.Name, remedy)
		}
	}
	return nil
}

var digits = regexp.MustCompile(`\d+`)

// findInName returns the first word of an argument's name that is wanted. Digits are left out: price2, per100km.
func findInName(arg toolkit.Unknown, wanted string) (word string, found bool) {
	name := words.OfName(digits.ReplaceAllString(arg.Name, " "))
	return lists.Find(name, func(word string) bool { return models.IsOneOf(word, wanted) })
}

func nameHas(arg toolkit.Unknown, wanted string) bool {
	_, found := findInName(arg, wanted)
	return found
}
