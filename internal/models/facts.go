package models

import (
	"reflect"
	"slices"
)

// FactsKey is in the _meta of a call that asks for its Facts, and in the _meta of the result that has them.
const FactsKey = "qauto/facts"

// Fact is a note, a question or a broken rule as data. A model gets it as a sentence in the reply's message.
// The page asks for the data, and words it in the driver's language.
type Fact struct {
	Kind string `json:"kind"`
	// Of holds its figures.
	Of any `json:"of,omitempty"`
	// CarID is the car that it is about, and Line the line of an imported file.
	CarID ID  `json:"carId,omitempty"`
	Line  int `json:"line,omitempty"`
	// Text is its sentence for a model, where the reply has many.
	Text string `json:"text,omitempty"`
}

// FactOf names a fact by its type, or by its value if it is one of a type's constants.
func FactOf(typed any) Fact {
	value := reflect.ValueOf(typed)
	if value.Kind() == reflect.String {
		return Fact{Kind: value.String()}
	}
	return Fact{Kind: value.Type().Name(), Of: typed}
}

// FactsOf returns facts that are about one car, or with the id 0 about none. It skips nil.
func FactsOf[T any](car ID, typed ...T) (facts []Fact) {
	for _, one := range typed {
		if any(one) != nil {
			fact := FactOf(one)
			fact.CarID = car
			facts = append(facts, fact)
		}
	}
	return facts
}

// WithFacts returns err with the facts that its message tells.
func WithFacts(err error, facts ...Fact) error {
	told := *AsError(err)
	told.Facts = append(slices.Clip(told.Facts), facts...)
	return &told
}
