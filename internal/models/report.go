package models

import "cmp"

// PageApp is the resource with the page that shows the overview and the reports.
const PageApp = "ui://qauto/fuel-report"

// Grouping is the length of a report's periods.
type Grouping string

// The groupings.
const (
	ByMonth   Grouping = "month"
	ByYear    Grouping = "year"
	ByStation Grouping = "station"
)

// Choices lists the groupings.
func (Grouping) Choices() []string { return names(ByMonth, ByYear) }

// FuelGrouping is the Grouping of a fuel report, which can list stations too.
type FuelGrouping string

// Choices lists the groupings.
func (FuelGrouping) Choices() []string { return names(ByMonth, ByYear, ByStation) }

// MaxReportBytes is the size of a report's reply that every host takes.
const MaxReportBytes = 40_000

// Detail asks for more of a report than a model needs.
type Detail string

// The details. Both give a report of any size, and ExactDetail also leaves its figures unrounded.
const (
	WholeDetail Detail = "whole"
	ExactDetail Detail = "exact"
)

// Choices lists the details.
func (Detail) Choices() []string { return names(WholeDetail, ExactDetail) }

// TripDistance is the length of a planned trip, in the account's unit.
type TripDistance float64

// Range is that of an odometer, less zero.
func (TripDistance) Range() Range { return Range{0.1, Mileage(0).Range().Max} }

// ReportOptions choose what a fuel report covers.
type ReportOptions struct {
	Dates DateRange
	// GroupBy is chosen by the length of the history when empty.
	GroupBy Grouping
	// TripDistance asks for the cost of a trip when not zero.
	TripDistance TripDistance
}

// Figures sum up some fills. A figure that cannot be known is zero, and so is left out of the JSON.
type Figures struct {
	Fills           int     `json:"fills" jsonschema:"Number of fills."`
	Liters          float64 `json:"liters" jsonschema:"Litres bought."`
	TotalCost       float64 `json:"totalCost" jsonschema:"Amount spent."`
	AveragePrice    float64 `json:"averagePrice,omitempty" jsonschema:"Per litre, or per unit of quantity."`
	Distance        int     `json:"distance,omitempty" jsonschema:"Driven between fills, in distanceUnits."`
	LitersPer100Km  float64 `json:"litersPer100Km,omitempty" jsonschema:"Estimated consumption."`
	MarginPer100Km  float64 `json:"marginPer100Km,omitempty" jsonschema:"± of that estimate; quote it too."`
	CostPerDistance float64 `json:"costPerDistance,omitempty" jsonschema:"Per km, or per mile."`
}

// Period is the figures of one month or year.
type Period struct {
	Period string `json:"period" jsonschema:"YYYY-MM or YYYY."`
	Figures
	Fuel     Fuel    `json:"fuel,omitempty" jsonschema:"Of these figures, if the car takes another too or no litres."`
	Quantity float64 `json:"quantity,omitempty" jsonschema:"kWh or kg bought."`
	Per100Km float64 `json:"per100Km,omitempty" jsonschema:"kWh or kg, for a car that takes no litres; marginPer100Km is its ±."`
}

// Consumption is in the unit of the period's fuel.
func (p Period) Consumption() float64 { return cmp.Or(p.LitersPer100Km, p.Per100Km) }

// Gap is a stretch too long for one tank.
type Gap struct {
	FromMileage Mileage `json:"fromMileage" jsonschema:"Reading before it."`
	ToMileage   Mileage `json:"toMileage" jsonschema:"Reading after it."`
}

// FuelMethod is how a consumption was worked out.
type FuelMethod string

// The methods.
const (
	FullToFull FuelMethod = "full_to_full"
	Estimate   FuelMethod = "estimate"
)

// Span runs from one full fill to the next.
type Span struct {
	Date     Date    `json:"date" jsonschema:"Of the fill that ends it."`
	Fuel     Fuel    `json:"fuel" jsonschema:"Its entry in fuels."`
	Distance int     `json:"distance" jsonschema:"In distanceUnits."`
	Quantity float64 `json:"quantity" jsonschema:"Fuel used, in that fuel's unit."`
	Per100Km float64 `json:"per100Km" jsonschema:"Consumption."`
}

// FuelFigures sum up the fills of one of a car's tanks.
type FuelFigures struct {
	Fuel           Fuel       `json:"fuel" jsonschema:"The fuel; petrol also where the log names none."`
	Unit           Unit       `json:"unit" jsonschema:"l, kwh or kg."`
	Fills          int        `json:"fills" jsonschema:"Number of fills."`
	Quantity       float64    `json:"quantity" jsonschema:"Bought, in unit."`
	TotalCost      float64    `json:"totalCost" jsonschema:"Amount spent."`
	Per100Km       float64    `json:"per100Km,omitempty" jsonschema:"Consumption, in unit."`
	MarginPer100Km float64    `json:"marginPer100Km,omitempty" jsonschema:"± of that."`
	Method         FuelMethod `json:"method" jsonschema:"full_to_full or estimate."`
	LatestPrice    float64    `json:"latestPrice,omitempty" jsonschema:"For one unit; tripCost uses it."`
	TripCost       float64    `json:"tripCost,omitempty" jsonschema:"This fuel's part of the car's tripCost."`
}

// Trend is a change in consumption.
type Trend struct {
	Fuel            Fuel    `json:"fuel" jsonschema:"Its entry in fuels."`
	Since           Date    `json:"since" jsonschema:"First day of the recent part."`
	RecentPer100Km  float64 `json:"recentPer100Km" jsonschema:"The latest 12 months, or half of a shorter log."`
	EarlierPer100Km float64 `json:"earlierPer100Km" jsonschema:"As long a time before."`
}

// Station is what one fuel cost at one station.
type Station struct {
	Station         string   `json:"station" jsonschema:"Its name."`
	Fuel            Fuel     `json:"fuel" jsonschema:"Its entry in fuels."`
	Fills           int      `json:"fills" jsonschema:"Number of fills."`
	Quantity        float64  `json:"quantity" jsonschema:"Bought, in that fuel's unit."`
	AveragePrice    float64  `json:"averagePrice,omitempty" jsonschema:"For one unit."`
	PriceDifference *float64 `json:"priceDifference,omitempty" jsonschema:"Against other stations in the same months."`
}

// ReportedCar says which car a part of a report is about.
type ReportedCar struct {
	CarID ID     `json:"carId" jsonschema:"Car id."`
	Car   string `json:"car" jsonschema:"Brand and model."`
	CarDetails
}

// Which returns the car of any report entry that embeds a ReportedCar.
func (c ReportedCar) Which() ReportedCar { return c }

// CarReport is the part of a fuel report that is about one car.
type CarReport struct {
	ReportedCar
	Figures
	Method                    FuelMethod    `json:"method" jsonschema:"full_to_full, which is exact, or estimate."`
	Fuels                     []FuelFigures `json:"fuels" jsonschema:"One entry for each of its tanks."`
	Tanks                     []Span        `json:"tanks" jsonschema:"The latest spans from full to full, oldest first."`
	LatestPrice               float64       `json:"latestPrice,omitempty" jsonschema:"Per litre, at the last usual fill."`
	MpgUs                     float64       `json:"mpgUs,omitempty" jsonschema:"Miles per US gallon."`
	MpgUk                     float64       `json:"mpgUk,omitempty" jsonschema:"Miles per UK gallon."`
	TripCost                  float64       `json:"tripCost,omitempty" jsonschema:"Cost of tripDistance at latestPrice."`
	TripCostMargin            float64       `json:"tripCostMargin,omitempty" jsonschema:"± of that; quote it too."`
	Trend                     *Trend        `json:"trend,omitempty" jsonschema:"If the consumption has changed."`
	Stations                  []Station     `json:"stations,omitzero" jsonschema:"With groupBy=station; cheapest first."`
	SuspectedGaps             []Gap         `json:"suspectedGaps" jsonschema:"Stretches where a fill may be missing."`
	LitersPer100KmWithoutGaps float64       `json:"litersPer100KmWithoutGaps,omitempty" jsonschema:"Consumption without those stretches."`
	Note                      string        `json:"note,omitempty" jsonschema:"Why a figure is missing or doubtful."`
	Periods                   []Period      `json:"periods" jsonschema:"Oldest first."`
}

// FuelReport is what cars use and cost.
type FuelReport struct {
	Settings
	Cars      []CarReport `json:"cars" jsonschema:"One entry a car."`
	Total     Figures     `json:"total" jsonschema:"All these cars together."`
	Shortened bool        `json:"shortened,omitempty" jsonschema:"Lists were left out for size."`
}
