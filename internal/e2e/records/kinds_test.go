package records

import (
	"reflect"

	"qauto-mcp/internal/models"
)

// step is one thing that can happen to a field.
type step int

const (
	adding step = 1 << iota
	updating
	clearing
	undoing
	exporting // and importing again

	// writing is all the steps in which a tool's argument names the field.
	writing = adding | updating | clearing
)

// exemption frees some fields from some steps.
type exemption struct {
	fields string
	steps  step
	reason string
}

// kind says how the tools write one kind of record. It lists no fields but those that need special care.
type kind struct {
	name   string
	record reflect.Type
	route  string

	add, update, remove string
	// idArgument names the record in update and remove.
	idArgument string
	// replaces says that update takes the whole record, so a field is cleared by leaving it out.
	replaces bool
	// csv is the export's records argument, if a CSV file can hold this kind.
	csv string

	// least is the arguments that add needs.
	least args
	// along is the arguments that a field cannot be given without. A nil value is one that must be left out.
	along map[string]args
	// unrelated is a change that must keep all other fields.
	unrelated args
	// cleared has the fields that still show a value when they are empty.
	cleared args
	exempt  []exemption
}

var (
	ownID       = exemption{"id", writing | exporting, "the garage chooses it"}
	idOfCar     = exemption{"carId", writing | exporting, "it is the id of the car argument"}
	foreignPaid = exemption{"paid", writing, "it is the amount that comes with a currency, and is walked with that"}
)

var kinds = []kind{
	{
		name: "car", record: reflect.TypeFor[models.Car](), route: "/cars",
		add: "add_car", update: "update_car", remove: "delete_car", idArgument: "car",
		least:     args{"brand": "Audi", "model": "TT", "mileage": 10},
		along:     map[string]args{"brand": {"custom": true}, "model": {"custom": true}},
		unrelated: args{"mileage": 500},
		exempt: []exemption{
			ownID,
			{"carBrandId carModelId logo", writing, "they follow from brand and model"},
			{"initialMileage carCreatedAt", writing | exporting, "the log's start follows from its oldest record"},
			{"updatedMileageAt", writing | undoing | exporting, "it is the time of a write"},
			{"brand model mileage", clearing, "every car has them"},
			{"soldOn", adding, "nobody adds a car that is sold"},
		},
	},
	{
		name: "fill", record: reflect.TypeFor[models.Expense](), route: "/expenses",
		add: "add_expense", update: "update_expense", remove: "delete_expense", idArgument: "expenseId", csv: "fills",
		least: args{"reportedAt": daysAgo(5), "liters": 30, "totalCost": 60},
		along: map[string]args{
			"quantity":  {"liters": nil, "unit": "us_gal"},
			"unit":      {"liters": nil, "quantity": 10},
			"unitPrice": {"liters": nil, "totalCost": nil, "quantity": 10, "unit": "us_gal"},
			"currency":  {"rate": 2},
			"rate":      {"currency": "eur"},
		},
		unrelated: args{"reportedAt": daysAgo(4)},
		cleared:   args{"mileage": 0.0},
		exempt: []exemption{
			ownID, idOfCar, foreignPaid,
			{"reportedAt liters totalCost", clearing, "every fill has them"},
			{"quantity unit unitPrice", clearing, "they are the amount of fuel; giving liters takes their place"},
		},
	},
	{
		name: "cost", record: reflect.TypeFor[models.Cost](), route: "/costs",
		add: "add_cost", update: "update_cost", remove: "delete_cost", idArgument: "costId", csv: "costs",
		least:     args{"date": daysAgo(5), "category": "wash", "amount": 60},
		along:     map[string]args{"currency": {"rate": 2}, "rate": {"currency": "eur"}},
		unrelated: args{"date": daysAgo(4)},
		exempt: []exemption{
			ownID, idOfCar, foreignPaid,
			{"date category amount", clearing, "every cost has them"},
		},
	},
	{
		name: "reminder", record: reflect.TypeFor[models.ReminderRule](), route: "/reminders",
		add: "set_reminder", update: "set_reminder", remove: "delete_reminder", idArgument: "reminderId", replaces: true,
		least: args{"title": "Oil change", "everyDistance": 9000, "everyMonths": 6},
		exempt: []exemption{
			ownID, idOfCar,
			{"title", updating | clearing, "it names the reminder, so another title is another reminder"},
		},
	},
	{
		name: "trip", record: reflect.TypeFor[models.Trip](), route: "/trips",
		add: "add_trip", update: "update_trip", remove: "delete_trip", idArgument: "tripId", csv: "trips",
		least:     args{"date": daysAgo(5), "distance": 10},
		along:     map[string]args{"distance": {"mileage": 500}},
		unrelated: args{"date": daysAgo(4)},
		exempt:    []exemption{ownID, idOfCar, {"date", clearing, "every trip has one"}},
	},
	{
		name: "settings", record: reflect.TypeFor[models.Settings](), route: settingsRoute,
		add: "update_account", update: "update_account",
		unrelated: args{"distanceUnits": "ml"},
		cleared:   args{"volumeUnit": "l"},
		exempt: []exemption{
			{"currency distanceUnits", clearing, "every account has them"},
			{"currencyIsDefault", writing | exporting, "it follows from naming a currency"},
			{"currency distanceUnits volumeUnit timeZone", exporting, "an import keeps the settings of its account"},
		},
	},
}
