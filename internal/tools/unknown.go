package tools

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
)

// An unknown argument is ignored, and the reply names it. This file refuses those for which that is not enough.

func storesFigures(spec toolkit.Spec) bool {
	return !spec.SwitchesAccount && (spec.Effect == toolkit.Adds || spec.Effect == toolkit.AddsOnce || spec.Effect == toolkit.Changes)
}

// refuseOtherUnits stops a call such as totalCost=68 currency=EUR, which would store 68 in the account's currency.
// It lets a call name the units that the account has anyway.
func (h handlers) refuseOtherUnits(ctx context.Context, caller models.Caller) error {
	for _, argument := range toolkit.UnknownArguments(ctx) {
		unit, namesUnit := unitOf(argument)
		if !namesUnit {
			continue
		}
		settings, err := h.garage.Settings(ctx, caller)
		if err != nil {
			return err
		}
		if !settings.Uses(unit) {
			return models.Errorf(models.InvalidInput, "Nothing was stored: this tool has no argument %q, and without it the figures could mean something else. "+
				"This account keeps costs in %s, readings in %s and fuel in litres. Give the figures in those, converted if necessary, and leave %[1]q out.",
				argument.Name, settings.Currency.Label(), settings.DistanceUnits.Label())
		}
	}
	return nil
}

// unitWords are the units that a model puts into an argument's name: gallons, totalCostEur, inMiles.
const unitWords = models.KilometerWords + " " + models.MileWords + " gal gallon gallons usd eur gbp uah pln euro euros dollars cents pence"

// unitOf returns the unit or currency that an argument speaks of. It is empty if no account can have it.
func unitOf(argument toolkit.Unknown) (unit string, namesUnit bool) {
	words := wordsOf(argument.Name)
	number, err := strconv.ParseFloat(argument.Value, 64)
	switch isNumber := err == nil; {
	case argument.Value == "false":
		return "", false
	case models.IsOneOf(argument.Name, unitWords+" kg kwh"): // km=84520 holds the figure itself
		return "", true
	case hasAny(words, "rate"):
		return "", number != 1
	case hasAny(words, "currency"), hasAny(words, "unit units") && !isNumber: // unitPrice=1.65 is a price
		return strings.TrimSpace(argument.Value), true
	}
	return lists.Find(words, func(word string) bool { return models.IsOneOf(word, unitWords) })
}

// refuseCredentials stops a change of account that names a password or another email. The user would believe that it was changed.
func refuseCredentials(ctx context.Context, caller models.Caller) error {
	for _, argument := range toolkit.UnknownArguments(ctx) {
		words := wordsOf(argument.Name)
		if hasAny(words, "password passwd pass pwd") || hasAny(words, "email mail") && !strings.EqualFold(argument.Value, caller.Account) {
			err := models.Errorf(models.InvalidInput, "Nothing was changed: this tool cannot change a password or an email. Leave %q out.", argument.Name)
			return models.Advise(err, "They are changed with call_api: PUT /users/password, or PUT /users/email.")
		}
	}
	return nil
}

// refusePrice stops a correction that gives a price but no total. Only the total is stored, so the price would stay as it was.
func refusePrice(ctx context.Context, totalCost models.Money) error {
	for _, argument := range toolkit.UnknownArguments(ctx) {
		if totalCost == 0 && hasAny(wordsOf(argument.Name), "price") {
			return models.Errorf(models.InvalidInput, "Nothing was changed: this tool has no argument %q. "+
				"A fill keeps the amount paid, so multiply a price by the litres, and give that amount as totalCost.", argument.Name)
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
