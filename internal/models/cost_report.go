package models

// CategoryAmount is the sum of one category's costs.
type CategoryAmount struct {
	Category Category `json:"category" jsonschema:"The kind of cost."`
	Amount   float64  `json:"amount" jsonschema:"Amount spent."`
}

// CostFigures sum up some fills and costs.
type CostFigures struct {
	FuelCost        float64          `json:"fuelCost" jsonschema:"Spent on all fuels."`
	OtherCost       float64          `json:"otherCost" jsonschema:"All other costs but purchase and sale."`
	TotalCost       float64          `json:"totalCost" jsonschema:"The two together."`
	Distance        int              `json:"distance,omitempty" jsonschema:"Driven between readings, in distanceUnits."`
	CostPerDistance float64          `json:"costPerDistance,omitempty" jsonschema:"All in, per km or mile."`
	Categories      []CategoryAmount `json:"categories" jsonschema:"Costs besides fuel, largest first; purchase and sale too."`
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
	RecentCostPerDistance float64      `json:"recentCostPerDistance,omitempty" jsonschema:"Of its latest 12 months."`
	Depreciation          *float64     `json:"depreciation,omitempty" jsonschema:"Purchase less sale."`
	OwnershipPerDistance  float64      `json:"ownershipPerDistance,omitempty" jsonschema:"costPerDistance with depreciation."`
	Note                  string       `json:"note,omitempty" jsonschema:"Why there is no costPerDistance, or what it leaves out."`
	Periods               []CostPeriod `json:"periods" jsonschema:"Oldest first."`
	Reminders             []Reminder   `json:"reminders" jsonschema:"The most urgent ones."`
	ServiceHistory        []Cost       `json:"serviceHistory" jsonschema:"The latest services, repairs and tyres, without notes."`
}

// GarageCosts is the costs of all cars of a report.
type GarageCosts struct {
	CostFigures
	Periods []CostPeriod `json:"periods" jsonschema:"Oldest first."`
}

// CostReport is what cars cost to keep.
type CostReport struct {
	Settings
	Cars      []CarCosts  `json:"cars" jsonschema:"One entry a car."`
	Total     GarageCosts `json:"total" jsonschema:"All these cars together."`
	Shortened bool        `json:"shortened,omitempty" jsonschema:"Lists were left out for size."`
}
