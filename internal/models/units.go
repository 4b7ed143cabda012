package models

import (
	"strings"
)

type (
	// Currency is the label of an account's amounts.
	Currency string
	// DistanceUnits is the label of an account's readings.
	DistanceUnits string
)

// QAuto's units of distance.
const (
	Kilometers DistanceUnits = "km"
	Miles      DistanceUnits = "ml"
)

// Exact conversion factors.
const (
	KmPerMile         = 1.609344
	LitersPerUSGallon = 3.785411784
	LitersPerUKGallon = 4.54609
)

// Choices are QAuto's.
func (Currency) Choices() []string { return []string{"usd", "eur", "gbp", "uah", "pln"} }

// Synonyms are the usual names and signs.
func (Currency) Synonyms() map[string]string {
	return map[string]string{
		"usd": "$ dollar dollars",
		"eur": "€ euro euros",
		"gbp": "£ pound pounds",
		"uah": "₴ грн hryvnia hryvnias",
		"pln": "zł zloty",
	}
}

// Label is the currency as people write it.
func (c Currency) Label() string { return strings.ToUpper(string(c)) }

// Choices are QAuto's.
func (DistanceUnits) Choices() []string { return names(Kilometers, Miles) }

// The words that people use for each unit, in small letters. Arguments, prompts and files are all read with these.
const (
	KilometerWords = "km kms kilometer kilometers kilometre kilometres км кілометри кілометрів километры километров"
	MileWords      = "mi ml mile miles ми миль милі мілі мили миля"
	LiterWords     = "l lt ltr ltrs liter liters litre litres litros litri litry л літр літра літри літрів літрах литр " +
		"литра литры литров литрах"
)

// IsOneOf reports whether a list of words, such as MileWords, has this word in any letter case.
// An import calls it for every cell, so it allocates nothing.
func IsOneOf(word, words string) bool {
	word = strings.ToLower(word)
	if word == "" || !strings.Contains(words, word) {
		return false
	}
	for listed := range strings.FieldsSeq(words) {
		if listed == word {
			return true
		}
	}
	return false
}

// Synonyms are needed because only QAuto writes "ml" for miles.
func (DistanceUnits) Synonyms() map[string]string {
	return map[string]string{string(Kilometers): KilometerWords, string(Miles): MileWords}
}

// Label is the unit as people write it.
func (u DistanceUnits) Label() string {
	if u == Miles {
		return "mi"
	}
	return string(u)
}

// Km is the length of one unit in kilometres.
func (u DistanceUnits) Km() float64 {
	if u == Miles {
		return KmPerMile
	}
	return 1
}
