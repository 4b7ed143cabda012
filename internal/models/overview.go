package models

// MaxOverviewBytes is the size of the overview of three cars, whatever they hold.
const MaxOverviewBytes = 4000

// Concern is why something needs attention.
type Concern string

// The concerns.
const (
	OverdueConcern Concern = "overdue"
	SoonConcern    Concern = "soon"
	TodoConcern    Concern = "todo"
	GapConcern     Concern = "gap"
	OddConcern     Concern = "odd"
	TrendConcern   Concern = "trend"
	StaleConcern   Concern = "stale"
)

// Concerns are in the order of their urgency.
var Concerns = []Concern{OverdueConcern, SoonConcern, TodoConcern, GapConcern, OddConcern, TrendConcern, StaleConcern}

// Attention is one thing that a driver should know.
type Attention struct {
	Kind  Concern `json:"kind" jsonschema:"overdue, soon, todo, gap (a missed fill), odd (a fill), trend or stale."`
	CarID ID      `json:"carId" jsonschema:"Car id."`
	Text  string  `json:"text" jsonschema:"What to tell the user."`
}

// CarOverview is the main figures of one car. One that cannot be known is zero, and so is left out of the JSON.
type CarOverview struct {
	CarID           ID      `json:"carId" jsonschema:"Car id."`
	Car             string  `json:"car" jsonschema:"What to call it."`
	Mileage         Mileage `json:"mileage" jsonschema:"Odometer now."`
	Per100Km        float64 `json:"per100Km,omitempty" jsonschema:"Consumption of its main fuel, in unit."`
	Unit            Unit    `json:"unit,omitempty" jsonschema:"l, kwh or kg."`
	CostPerDistance float64 `json:"costPerDistance,omitempty" jsonschema:"All in, per km or mile."`
	SpentThisMonth  float64 `json:"spentThisMonth" jsonschema:"On fuel and all else but purchase and sale."`
	SpentThisYear   float64 `json:"spentThisYear" jsonschema:"The same since 1 January."`
}

// Overview is the state of a garage at a glance.
type Overview struct {
	Settings
	From      Date          `json:"from" jsonschema:"per100Km and costPerDistance are the reports' from this day."`
	Cars      []CarOverview `json:"cars" jsonschema:"One entry a car."`
	Attention []Attention   `json:"attention" jsonschema:"Most urgent first."`
	More      int           `json:"more,omitempty" jsonschema:"How many were left out of attention for size."`
}

// Shorten leaves out the last entry of the kind that has most, so that a long list of one kind hides no other.
// It reports whether there was any to leave out.
func (o *Overview) Shorten() bool {
	if len(o.Attention) == 0 {
		return false
	}
	counts, most, last := map[Concern]int{}, 0, 0
	for i, entry := range o.Attention {
		if counts[entry.Kind]++; counts[entry.Kind] >= most {
			most, last = counts[entry.Kind], i
		}
	}
	o.Attention = append(o.Attention[:last], o.Attention[last+1:]...)
	o.More++
	return true
}
