package models

import "qauto-mcp/internal/words"

// Kind is a kind of record, by the noun that users know it by.
type Kind string

// The kinds.
const (
	AccountKind  Kind = "account"
	CarKind      Kind = "car"
	FillKind     Kind = "fill"
	CostKind     Kind = "cost"
	ReminderKind Kind = "reminder"
	TripKind     Kind = "trip"
	FileKind     Kind = "file"
	// RowKind is no record of the user's, so it is not among Kinds, and is never counted or shown.
	RowKind Kind = "row"
)

// Kinds are the kinds of record that a car has. Undo, counting, deleting and clearing all go by this list.
var Kinds = []Kind{FillKind, CostKind, ReminderKind, TripKind, FileKind}

// PaidKinds are those of them that hold money.
var PaidKinds = []Kind{FillKind, CostKind}

// DatedKinds are those whose records are Dated. QAuto's fills have names and rules of their own.
var DatedKinds = []Kind{CostKind, TripKind}

// Collection names all records of a kind: in a route, in a tool's name and in what undo keeps.
func (k Kind) Collection() string {
	if k == FillKind {
		return "expenses" // QAuto's word
	}
	return string(k) + "s"
}

// Record is anything that a garage keeps. Its type must be comparable with ==.
type Record interface{ Ref() Ref }

// Ref says which record something is, and which car it belongs to.
type Ref struct {
	Kind      Kind
	ID, CarID ID
}

// KindOf returns the kind of a type of record.
func KindOf[T Record]() Kind {
	var record T
	return record.Ref().Kind
}

// Counts says how many records of each kind there are.
type Counts map[Kind]int

// Of is the number of the records of some kinds.
func (c Counts) Of(kinds []Kind) (sum int) {
	for _, kind := range kinds {
		sum += c[kind]
	}
	return sum
}

// Records is the number of the records that cars have.
func (c Counts) Records() int { return c.Of(Kinds) }

// Amounts is the number of the records that hold money.
func (c Counts) Amounts() int { return c.Of(PaidKinds) }

// String reads "3 fills and 1 cost". It leaves out the cars, and the kinds that there are none of.
func (c Counts) String() string {
	if c.Records() == 0 {
		return words.Count(0, string(FillKind))
	}
	var kinds []string
	for _, kind := range Kinds {
		if c[kind] > 0 {
			kinds = append(kinds, words.Count(c[kind], string(kind)))
		}
	}
	return words.JoinWithAnd(kinds)
}
