package models

import (
	"cmp"
	"errors"
)

// Category is the kind of a Cost.
type Category string

// The categories.
const (
	Service   Category = "service"
	Repair    Category = "repair"
	Tyres     Category = "tyres"
	Insurance Category = "insurance"
	Tax       Category = "tax"
	Parking   Category = "parking"
	Toll      Category = "toll"
	Wash      Category = "wash"
	Fine      Category = "fine"
	// Purchase is the price of the car itself, and Sale what it was sold for.
	Purchase Category = "purchase"
	Sale     Category = "sale"
	Other    Category = "other"
)

// Choices lists the categories.
func (Category) Choices() []string {
	return names(Service, Repair, Tyres, Insurance, Tax, Parking, Toll, Wash, Fine, Purchase, Sale, Other)
}

// Synonyms are plurals and American words.
func (Category) Synonyms() map[string]string {
	return map[string]string{
		string(Service): "maintenance", string(Repair): "repairs", string(Tyres): "tyre tire tires",
		string(Tax): "taxes", string(Toll): "tolls", string(Fine): "fines",
	}
}

// IsRunning is false for the car's own price, which totals leave out.
func (c Category) IsRunning() bool { return c != Purchase && c != Sale }

// IsWork reports whether costs of this category belong in a car's service history.
func (c Category) IsWork() bool { return c == Service || c == Repair || c == Tyres }

// Cost is anything paid for a car that is not fuel.
type Cost struct {
	ID       ID       `json:"id" jsonschema:"Cost id: the costId."`
	CarID    ID       `json:"carId" jsonschema:"Car id."`
	Date     Date     `json:"date" jsonschema:"Date of the cost."`
	Category Category `json:"category" jsonschema:"Its kind."`
	Amount   Amount   `json:"amount" jsonschema:"In the account's currency; below 0 for a refund."`
	Title    string   `json:"title,omitempty" jsonschema:"What was done or bought."`
	Jobs     Jobs     `json:"jobs,omitempty" jsonschema:"What was done on this bill."`
	Mileage  Mileage  `json:"mileage,omitempty" jsonschema:"Odometer reading, if known."`
	Place    string   `json:"place,omitempty" jsonschema:"Workshop or seller."`
	Note     Note     `json:"note,omitempty" jsonschema:"The user's note."`
	ForeignBill
}

// CostInput is what a user can say of a cost, besides its category and amount.
type CostInput struct {
	Title   string   `json:"title,omitempty" mistaken:"name,description" jsonschema:"Such as Oil change."`
	Jobs    []string `json:"jobs,omitempty" mistaken:"job,items" jsonschema:"Each thing done on this bill."`
	Date    Date     `json:"date,omitempty" mistaken:"reportedAt,day" jsonschema:"Day paid."`
	Mileage *Mileage `json:"mileage,omitempty" mistaken:"odometer" jsonschema:"Odometer then."`
	Place   string   `json:"place,omitempty" mistaken:"station,workshop" jsonschema:"Where."`
	Note    Note     `json:"note,omitempty" mistaken:"comment" jsonschema:"Free text."`
	BillInput
	Force bool `json:"force,omitempty" jsonschema:"Accept a confirmed jump over 10,000."`
}

// AppliedTo returns a cost with the given fields in their place. Package logbook works out its bill.
func (in CostInput) AppliedTo(cost Cost) Cost {
	cost.Title = cmp.Or(in.Title, cost.Title)
	cost.Jobs = cmp.Or(JobsOf(in.Jobs...), cost.Jobs)
	cost.Date = cmp.Or(in.Date, cost.Date)
	cost.Mileage = Given(in.Mileage, cost.Mileage)
	cost.Place = cmp.Or(in.Place, cost.Place)
	cost.Note = cmp.Or(in.Note, cost.Note)
	return cost
}

// Without returns the cost with the named fields emptied.
func (c Cost) Without(names FieldNames) (Cost, error) {
	return ClearFields(c, names, "title", "jobs", "mileage", "place", "note", "currency", "rate")
}

// Validate checks a cost's values.
func (c Cost) Validate() error {
	if c.Date == "" || c.Category == "" {
		return Errorf(InvalidInput, "A cost needs a date and a category.")
	}
	if c.Category == Sale && c.IsRefund() {
		return Errorf(InvalidInput, "The amount of a sale is what the car was sold for. Give it without the minus.")
	}
	bill := c.ForeignBill
	if c.IsRefund() && c.Amount <= 0 {
		bill.Paid = -bill.Paid // so one of the other sign is refused
	}
	return errors.Join(
		checkChoice("category", c.Category),
		checkNumber("The amount", SignedAmount(c.Amount)),
		checkNumber("The odometer reading", c.Mileage),
		checkLine("title", c.Title),
		c.Jobs.validate(),
		checkLine("place", c.Place),
		checkNote(c.Note),
		bill.validate(),
	)
}

// IsRefund is true for money that came back, such as an insurer's payout.
func (c Cost) IsRefund() bool { return c.Amount < 0 || c.Paid < 0 }

// Ref implements Record.
func (c Cost) Ref() Ref { return Ref{CostKind, c.ID, c.CarID} }

// Moment is when the cost was paid.
func (c Cost) Moment() Moment { return Moment{c.Date, c.Mileage} }

// Same reports whether two costs differ in nothing but their ids.
func (c Cost) Same(other Cost) bool {
	c.ID = other.ID
	return c == other
}

// Rounded returns the cost with the decimals that are stored, so that a reply is the same as a later read.
func (c Cost) Rounded() Cost {
	c.Amount = cmp.Or(Round(c.Amount, AmountDecimals), 0) // cmp.Or turns -0 into 0
	return c
}

// Name is a cost's title, or its category if it has none.
func (c Cost) Name() string { return cmp.Or(c.Title, string(c.Category)) }

// CostFilter chooses among costs. Its zero value chooses all.
type CostFilter struct {
	Dates    DateRange
	Category Category
}

// Validate refuses a category that does not exist.
func (f CostFilter) Validate() error { return checkChoice("category", f.Category) }

// CostPage is a part of a list of costs, newest first, and how many match.
type CostPage struct {
	Total int
	Costs []Cost
}
