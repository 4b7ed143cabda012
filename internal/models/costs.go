package models

import "cmp"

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
	// Purchase is the price of the car itself. It is no running cost, so totals leave it out.
	Purchase Category = "purchase"
	Other    Category = "other"
)

// Choices lists the categories.
func (Category) Choices() []string {
	return names(Service, Repair, Tyres, Insurance, Tax, Parking, Toll, Wash, Fine, Purchase, Other)
}

// Synonyms are plurals and American words.
func (Category) Synonyms() map[string]string {
	return map[string]string{
		string(Service): "maintenance", string(Repair): "repairs", string(Tyres): "tyre tire tires",
		string(Tax): "taxes", string(Toll): "tolls", string(Fine): "fines",
	}
}

// IsWork reports whether costs of this category belong in a car's service history.
func (c Category) IsWork() bool { return c == Service || c == Repair || c == Tyres }

// Cost is anything paid for a car that is not fuel.
type Cost struct {
	ID       ID       `json:"id" jsonschema:"Cost id: the costId."`
	CarID    ID       `json:"carId" jsonschema:"Car id."`
	Date     Date     `json:"date" jsonschema:"Date of the cost."`
	Category Category `json:"category" jsonschema:"Its kind."`
	Amount   Amount   `json:"amount" jsonschema:"In the account's currency."`
	Title    string   `json:"title,omitempty" jsonschema:"What was done or bought."`
	Mileage  Mileage  `json:"mileage,omitempty" jsonschema:"Odometer reading, if known."`
	Place    string   `json:"place,omitempty" jsonschema:"Workshop or seller."`
	Note     Note     `json:"note,omitempty" jsonschema:"The user's note."`
	ForeignBill
}

// Name is a cost's title, or its category if it has none.
func (c Cost) Name() string { return cmp.Or(c.Title, string(c.Category)) }

// SameValues reports whether two costs differ in nothing but their ids.
func (c Cost) SameValues(other Cost) bool {
	c.ID = other.ID
	return c == other
}

// OldestCostFirst orders costs by date, then as they were logged.
func OldestCostFirst(a, b Cost) int {
	return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.ID, b.ID))
}

// CostPage is a part of a list of costs.
type CostPage struct {
	Total int    `json:"total" jsonschema:"Costs that match, listed or not."`
	Costs []Cost `json:"costs" jsonschema:"Newest first."`
}

// CategoryAmount is the sum of one category's costs.
type CategoryAmount struct {
	Category Category `json:"category" jsonschema:"The kind of cost."`
	Amount   float64  `json:"amount" jsonschema:"Amount spent."`
}

// CostFigures sum up some fills and costs.
type CostFigures struct {
	FuelCost        float64          `json:"fuelCost" jsonschema:"Spent on all fuels."`
	OtherCost       float64          `json:"otherCost" jsonschema:"All other costs but purchase."`
	TotalCost       float64          `json:"totalCost" jsonschema:"The two together."`
	Distance        int              `json:"distance,omitempty" jsonschema:"Driven between readings, in distanceUnits."`
	CostPerDistance float64          `json:"costPerDistance,omitempty" jsonschema:"totalCost per km, or per mile."`
	Categories      []CategoryAmount `json:"categories" jsonschema:"Costs besides fuel, largest first; purchase too."`
}

// CostPeriod is the costs of one month or year.
type CostPeriod struct {
	Period string `json:"period" jsonschema:"YYYY-MM or YYYY."`
	CostFigures
}

// CarCosts is the part of a cost report that is about one car.
type CarCosts struct {
	ReportedCar
	CostFigures
	Note           string       `json:"note,omitempty" jsonschema:"Why costPerDistance is doubtful, or is not totalCost over distance."`
	Periods        []CostPeriod `json:"periods" jsonschema:"Oldest first."`
	Reminders      []Reminder   `json:"reminders" jsonschema:"The most urgent ones."`
	ServiceHistory []Cost       `json:"serviceHistory" jsonschema:"The latest services, repairs and tyres, without notes."`
}

// CostReport is what cars cost to keep.
type CostReport struct {
	Settings
	Cars  []CarCosts  `json:"cars" jsonschema:"One entry a car."`
	Total CostFigures `json:"total" jsonschema:"All these cars together."`
}
