package tools

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
)

// An unknown argument is ignored, and the reply names it. This file refuses those for which that is not enough.

// checkUnknown is asked about every unknown argument of every tool.
func (h handlers) checkUnknown(ctx context.Context, caller models.Caller, tool toolkit.Spec, argument toolkit.Unknown) error {
	switch {
	case !tool.Effect.ChangesRecords():
		return nil
	case asksForPreview(argument):
		return argument.Refuse("Nothing was changed: this tool has no argument %q, and would really make the change. If that is meant, leave it out.", argument.Name)
	case tool.SwitchesAccount || tool.Effect == toolkit.Removes || tool.Effect == toolkit.DoesAnything: // these store no figure
		return nil
	}
	return h.refuseOtherUnits(ctx, caller, tool, argument)
}

func asksForPreview(argument toolkit.Unknown) bool {
	words := wordsOf(argument.Name)
	yes, err := strconv.ParseBool(argument.Value)
	return err == nil && (yes && hasAny(words, "dry dryrun preview simulate") || !yes && hasAny(words, "apply confirm commit"))
}

// refuseOtherUnits stops a call such as totalCost=68 currency=EUR, which would store 68 in the account's currency.
// It lets a call name the units that the account has anyway.
func (h handlers) refuseOtherUnits(ctx context.Context, caller models.Caller, tool toolkit.Spec, argument toolkit.Unknown) error {
	unit, found := unitOf(argument)
	if !found || tool.Toolset == models.CarTools && !models.IsOneOf(unit, distanceWords) { // a car has only a reading
		return nil
	}
	settings, err := h.garage.Settings(ctx, caller)
	holdsFigure := strings.EqualFold(unit, argument.Name) // km=84520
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
	return argument.Refuse("Nothing was stored: this tool has no argument %q, and without it the figures could mean something else. "+
		"This account keeps costs in %s and readings in %s, and liters is always litres. %s", argument.Name, settings.Currency.Label(), settings.DistanceUnits.Label(), advice)
}

// The units that a model puts into an argument's name or value: gallons=11, totalCostEur=68, paidIn=EUR.
const (
	distanceWords = models.KilometerWords + " " + models.MileWords + " imperial"
	unitWords     = distanceWords + " gal gallon gallons us_gal uk_gal usd eur gbp uah pln euro euros dollars cents pence"
	// These are no sign of a unit as a part of a name: batteryKwh, weightKg.
	wholeWords = unitWords + " kg kwh"
)

// unitOf returns the unit or currency that an argument speaks of.
func unitOf(argument toolkit.Unknown) (unit string, found bool) {
	name, value := strings.ToLower(argument.Name), strings.TrimSpace(argument.Value)
	number, err := strconv.ParseFloat(value, 64)
	switch isNumber := err == nil; {
	case value == "false":
		return "", false
	case strings.EqualFold(value, "metric"):
		return "km", true
	case models.IsOneOf(name, wholeWords):
		return name, true
	case name == "rate" || hasAny(wordsOf(argument.Name), "exchange fx"):
		return value, number != 1
	case strings.Contains(name, "currency"), hasAny(wordsOf(argument.Name), "unit units") && !isNumber, models.IsOneOf(value, wholeWords):
		return value, true
	}
	return lists.Find(wordsOf(argument.Name), func(word string) bool { return models.IsOneOf(word, unitWords) })
}

// refuseCredentials stops a change of account that names a password or another email. The user would believe that it was changed.
func refuseCredentials(ctx context.Context, caller models.Caller) error {
	for _, argument := range toolkit.UnknownArguments(ctx) {
		name := strings.ToLower(argument.Name)
		if strings.Contains(name, "passw") || hasAny(wordsOf(argument.Name), "pass pwd") || strings.Contains(name, "mail") && models.FoldEmail(argument.Value) != models.FoldEmail(caller.Account) {
			err := argument.Refuse("Nothing was changed: this tool cannot change a password or an email. Leave %q out.", argument.Name)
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
	for _, argument := range toolkit.UnknownArguments(ctx) {
		if hasAny(wordsOf(argument.Name), "price") && strings.ContainsFunc(argument.Value, unicode.IsDigit) {
			return argument.Refuse("Nothing was changed: this tool has no argument %q. %s", argument.Name, remedy)
		}
	}
	return nil
}

var wordInName = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+`)

// wordsOf cuts totalCostEUR or total_cost_eur into three words.
func wordsOf(name string) []string { return wordInName.FindAllString(name, -1) }

func hasAny(words []string, wanted string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return models.IsOneOf(word, wanted) })
}
