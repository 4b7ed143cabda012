package logfile_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

const twoCosts = "2025-03-02 50100 service 90 Oil change; 2025-04-20 51000 other 18.5 Wipers"

// costsUnder is twoCosts under a header for date, reading, title and amount.
func costsUnder(header string) string {
	return header + "\n2025-03-02;50100;Oil change;90\n2025-04-20;51000;Wipers;18,50\n"
}

var (
	asCosts = hints{Records: models.CostRecords}
	asFills = hints{Records: models.FillRecords}
)

func TestATableOfDatesTextAndAmountsIsCosts(t *testing.T) {
	const columns = "date=1,odometer=2,volume=0,total=4,title=3"
	for _, header := range []string{
		"Date;Odometer;Description;Cost", "Date;Mileage;Title;Price", "Date;Km;Work;Amount", "Date;Km;Työ;Summa (EUR)",
		"Дата;Пробіг;Роботи;Ціна", "Date;Odometer;Job;Money spent",
	} {
		t.Run(header, readCase{file: costsUnder(header), logbook: true, notFuel: 2, costs: twoCosts, columns: columns}.check)
	}
	// These may be a log of fills that lacks its volumes, or has nothing else.
	for _, header := range []string{
		"Date;Odometer;Work;Outlay", "Date;Odometer;Notes;Cost", "Date;Odometer;Vendor;Cost", "Pvm;Km;Työ;Hinta",
	} {
		c := readCase{file: costsUnder(header), logbook: true, asks: logfile.WhichRecords{}}
		t.Run(header, c.check)
		c.asks, c.hints, c.notFuel, c.costs, c.columns = nil, asCosts, 2, twoCosts, columns
		t.Run(header+", told", c.check)
		c.hints = withColumns(columns)
		t.Run(header+", with the columns of that reply", c.check)
	}
}

func TestTheAmountOfACost(t *testing.T) {
	const parts = "Date;Work;Parts;Labour\n2025-03-02;Clutch;200;150\n2025-03-09;Wipers;18;\n"
	const bank = "Date,Description,Amount\n2025-03-02,Clutch,-350\n2025-03-09,Wipers,-18\n2025-03-10,Bonus,40\n"
	const pieces = "Date;Odometer;Part;Qty;Price\n2025-03-02;50100;Plug;4;6\n2025-03-09;50200;Wiper;2;9\n"
	const clutch = "2025-03-02 0 other 350 Clutch; 2025-03-09 0 other 18 Wipers"
	whichTotal := whichColumns(logfile.TotalField)
	runInLogbook(t, []readCase{
		{name: "in two columns", file: parts, hints: asCosts, asks: whichTotal},
		{name: "added up", file: parts, hints: withColumns("total=3+4"), notFuel: 2, costs: clutch},
		{
			name: "a part that has no known name", file: edit(t, parts, "Parts", "Cost"), hints: asCosts, notFuel: 2,
			costs:   "2025-03-02 0 other 200 Clutch; 2025-03-09 0 other 18 Wipers",
			warning: logfile.ColumnsNotRead{Columns: []logfile.ColumnName{{Number: 4, Heading: "Labour"}}, OfCosts: true},
		},
		{
			name: "a charge and its fee", file: dated("kWh;Cost;Idle fee", "30;9;2"), hints: withColumns("total=4+5"),
			fills: "2025-03-01 10000 0 11 electric 30 kwh",
		},
		{
			name: "net and gross",
			file: dated("Service;Amount;Total", "Oil;50;60", "Brakes;300;360"),
			asks: logfile.WhichRecords{},
		},
		{name: "with tax", file: dated("Notes;Price;Total", "Oil;50;60", "Brakes;300;360"), asks: logfile.WhichRecords{}},
		{
			name:  "which of the two",
			file:  dated("Work;Amount;Total", "Oil;50;60", "Belt;30;36"),
			hints: asCosts,
			asks:  whichTotal,
		},
		{name: "a quantity is no title", file: "Date,Energy,Cost\n2025-03-02,30.5 kW,12", asks: logfile.WhichRecords{}},
		{
			name: "currencies under any heading", file: "Date,Work,Cost,\n2025-03-02,Clutch,350,EUR\n2025-03-09,Wipers,18,EUR",
			notFuel: 2, costs: clutch, namesCurrency: "EUR",
		},
		{
			name: "totals under an unknown word", notFuel: 4, warning: inRows(logfile.MayBeTotals, 1, 5),
			file:  "Date,Work,Cost\n2025-03-01,A,5\n2025-03-02,B,7\n2025-03-03,C,9\n2025-03-04,Kokku,21",
			costs: "2025-03-01 0 other 5 A; 2025-03-02 0 other 7 B; 2025-03-03 0 other 9 C; 2025-03-04 0 other 21 Kokku",
		},
		{name: "a statement", file: bank, asks: logfile.MostlyRefunds{Column: 3}},
		{
			name: "with a minus for spending", file: bank, hints: withColumns("total=-3"), notFuel: 3,
			costs: clutch + "; 2025-03-10 0 other -40 Bonus", columns: "date=1,volume=0,total=-3,title=2",
		},
		{
			name: "called a refund", file: "Date,Type,Amount\n2025-03-02,Refund,40\n2025-03-03,Sale,-900", notFuel: 2,
			costs: "2025-03-02 0 other -40 Refund; 2025-03-03 0 sale 900 Sale",
		},
		{name: "the price of one, or of all", file: pieces, hints: asCosts, asks: logfile.PriceOrTotal{Column: 5}},
		{name: "pieces are no litres", file: pieces, asks: logfile.WhichRecords{}},
		{
			name:    "pieces at a price",
			file:    pieces,
			hints:   hints{Records: models.CostRecords, Columns: "unitPrice=5"},
			notFuel: 2,
			costs:   "2025-03-02 50100 other 24 Plug; 2025-03-09 50200 other 18 Wiper",
		},
		{
			name: "beside a running total", hints: asCosts, asks: whichTotal,
			file: "Date;Work;Meno;Total\n2025-03-02;A;90;90\n2025-03-03;B;10;100\n2025-03-04;C;30;130",
		},
		{
			name: "an empty column beside a full one", hints: asCosts, asks: whichTotal,
			file: "Date;Work;Total;Meno\n2025-03-02;A;;90\n2025-03-03;B;;10",
		},
		{
			name: "a dated row of totals", file: costsUnder("Date;Odometer;Work;Cost") + "2025-12-31;;Total;108,50",
			notFuel: 2, costs: twoCosts, warning: inRows(logfile.DatedTotals, 1, 4),
		},
		{
			name: "fuel among them", file: "Date,Item,Cost\n2025-03-02,Fuel,60", notFuel: 1,
			costs: "2025-03-02 0 other 60 Fuel", warning: inRows(logfile.FuelAsCost, 1, 2),
		},
		{
			name: "numbered rows, and no cell that starts with a digit", notFuel: 2,
			file:  "No;Date;Work;Cost\n1;Mar 2, 2025;Clutch;$350\n2;Mar 9, 2025;Wipers;$18",
			costs: clutch,
		},
		{name: "two texts", file: "Date;Shop;Work;Cost\n2025-03-02;ATL;Clutch;350", asks: logfile.WhichTitle{}},
	})
}

func TestAResultThatMakesNoSenseIsAQuestion(t *testing.T) {
	free := plain("2025-03-01;50000;40;0", "2025-03-10;50300;10;0")
	const unpaid = "Date;Odometer;Work\n2025-03-02;50100;Oil change\n2025-04-20;51000;Wipers\n"
	runInLogbook(t, []readCase{
		{name: "every fill free", file: free, asks: logfile.NoAmounts{}},
		{name: "also in a chosen column", file: free, hints: withColumns("total=4"), asks: logfile.NoAmounts{}},
		{name: "confirmed", file: free, hints: withColumns("total=0"), fills: "2025-03-01 50000 40 0; 2025-03-10 50300 10 0"},
		{name: "work with no amounts", file: unpaid, hints: asCosts, asks: logfile.NoAmounts{}},
		{
			name:    "that work, confirmed",
			file:    unpaid,
			hints:   hints{Records: models.CostRecords, Columns: "total=0"},
			notFuel: 2,
			costs:   "2025-03-02 50100 service 0 Oil change; 2025-04-20 51000 other 0 Wipers",
		},
		{
			name: "every row refused", file: "Date;Description;Cost\nMarch;Oil;90\nApril;Wipers;18\n",
			asks: logfile.AllRefused{First: logfile.Problem{Line: 2, Reason: logfile.NotADate{Text: "March"}}},
		},
		{
			name: "kg beside litres", file: dated("Kg;Litres;Cost", "12;;16", ";20;36"),
			asks: logfile.TwoColumnsFit{First: 4, Second: 3, Field: logfile.VolumeField},
		},
	})
}

func TestColumnsAreThoseOfTheTableThatWasShown(t *testing.T) {
	const four = "date=1,odometer=2,volume=3,total=4"
	const lube = "Date,Description,Cost,Notes,Odometer,Tags\n3/14/2025,Pads,90,,50100,\n"
	services := costsUnder("Date;Odometer;Description;Cost")
	twoSheets := zipOf(t, "fuel.csv", under("Date;Odometer;Litres;Cost"), "work.csv", services)
	runInLogbook(t, []readCase{
		{
			name: "under a small one with a date", file: "Auto;Ostettu;Hinta\nFocus;01.02.2020;9000\n\n" + finnish,
			hints: withColumns(four), fills: metricFills,
		},
		{
			name: "not a program's costs beside it", file: zipOf(t, "a.csv", lube, "b.csv", under("Date;Odometer;Cost;Litres")),
			hints: withColumns("volume=3,total=4"), fills: metricFills, notFuel: 1, costs: "2025-03-14 50100 service 90 Pads",
		},
		{
			name: "costs above the fills", file: services + "\n" + under("Date;Odometer;Litres;Cost"),
			fills: metricFills, notFuel: 2, costs: twoCosts,
		},
		{
			name: "costs on another sheet", file: twoSheets,
			fills: metricFills, warning: logfile.OtherVehicles{Rows: 2, Names: []string{"work.csv"}},
		},
		{name: "those costs", file: twoSheets, hints: asCosts, notFuel: 2, costs: twoCosts},
		{
			name: "two sheets of costs", file: zipOf(t, "a.csv", services, "b.csv", services),
			asks: logfile.WhichVehicle{Names: []string{"a.csv", "b.csv"}},
		},
		{
			name: "only an app's fills", file: sample(t, "drivvo"), hints: asFills, notFuel: 1,
			fills: flagged("full petrol", "partial petrol", "full petrol"), warning: inRows(logfile.OtherRecords, 1, 9),
		},
	})
}

func TestCostsAmongFills(t *testing.T) {
	runInLogbook(t, []readCase{
		{
			name: "every fill has one label",
			file: "Date;Odometer;Type;Litres;Cost\n2025-03-01;50000;Tankkaus;40;2200\n2025-03-02;;Pyyhkijät;;18\n" +
				"2025-03-03;;Tankkaus;;900",
			hints: asText, fills: firstFill, notFuel: 1, costs: "2025-03-02 0 other 18 Pyyhkijät",
			problems: reasons{4: logfile.AmountWithoutVolume},
		},
		{
			name: "under the price of a litre", file: "Date;Odometer;Type;Litres;Price\n2025-03-01;50000;Fuel;40;2200\n" +
				"2025-03-02;;Parking;;18",
			hints: withColumns("unitPrice=5"), fills: "2025-03-01 50000 40 88000", notFuel: 1,
			costs: "2025-03-02 0 parking 18 Parking",
		},
	})
}

func TestTheUnitOfTheCar(t *testing.T) {
	const charge = "2025-03-01 10000 0 12 electric 40 kwh"
	unnamed, liters, inKWh := dated("Quantity;Cost", "40;12"), dated("Litres;Cost", "40;12"), hints{VolumeUnit: "kwh"}
	runInLogbook(t, []readCase{
		{
			name:    "no unit",
			file:    unnamed,
			fuel:    models.Electric,
			fills:   charge,
			warning: logfile.UnitOfCar{Unit: cell.KilowattHours},
		},
		{name: "given", file: unnamed, hints: inKWh, fills: charge},
		{name: "litres", file: liters, fuel: models.Electric, asks: logfile.LitersForOtherFuel{Fuel: models.Electric}},
		{name: "litres that are kWh", file: liters, fuel: models.Electric, hints: inKWh, fills: charge},
		{
			name:  "a hybrid's",
			file:  liters,
			fuel:  models.Electric,
			hints: hints{VolumeUnit: "l"},
			fills: "2025-03-01 10000 40 12",
		},
		{name: "not for another car", file: liters, hints: inKWh, err: logfile.UnitError{Given: "kwh", File: cell.Liters}},
	})
}

func TestChargesAsPeopleWriteThem(t *testing.T) {
	runInLogbook(t, []readCase{
		{
			name: "free, and a time with a dot", file: "Date;kWh;Cost\n10.01.2023 18.30;25,5;Free",
			fills: "2023-01-10 0 0 0 electric 25.5 kwh",
		},
		{
			name:     "Wh",
			file:     dated("Energy (Wh);Cost", "3050;1"),
			fuel:     models.Electric,
			problems: reasons{2: logfile.GasInOtherUnit},
		},
		{
			name: "a share",
			file: dated("Amount (%);Cost", "50;9"),
			fuel: models.Electric,
			asks: whichColumns(logfile.VolumeField),
		},
	})
}

func TestTanksOfAUsersSheet(t *testing.T) {
	numbered := dated("Kg;Total;Serbatoio", "12;16;1", "20;36;2", "11;14;1")
	named := dated("Kg;Total;Tipo", "12;16;Metano", "20;36;Benzina")
	const gas = "2025-03-01 10000 0 16 cng 12 kg"
	runInLogbook(t, []readCase{
		{name: "numbered", file: numbered, asks: logfile.MayBeTanks{Column: 5, Numbered: true}},
		{name: "one of them", file: numbered, hints: hints{Tank: 2}, fills: "2025-03-02 20000 20 36"},
		{
			name: "both", file: numbered, hints: withColumns("tank=5"),
			fills: gas + "; 2025-03-02 20000 20 36; 2025-03-03 30000 0 14 cng 11 kg",
		},
		{name: "named", file: named, asks: logfile.MayBeTanks{Column: 5}},
		{
			name:  "petrol is never kg",
			file:  named,
			hints: withColumns("fuel=5"),
			fills: gas + "; 2025-03-02 20000 20 36 petrol",
		},
	})
}

func TestFlagsInUnknownWords(t *testing.T) {
	fills := func(heading, second string) string {
		return "Date;Odometer;Litres;Cost;" + heading + "\n2025-03-01;50000;40;2200;是\n2025-03-10;50300;10;560;" + second +
			"\n2025-03-20;50600;32;1840;是\n"
	}
	topUp := flagged("full", "partial", "full")
	runInLogbook(t, []readCase{
		{name: "two words", file: fills("Full", "否"), fills: topUp, warning: logfile.FlagRead{Column: 5, Field: 9, Yes: "是"}},
		{name: "one word", file: fills("Full", ""), asks: logfile.WhichYes{Column: 5, Field: 9, Words: []string{"是"}}},
		{
			name: "answered", file: fills("Full", "否"), hints: withColumns("full=5:否"),
			fills: flagged("partial", "full", "partial"), columns: "date=1,odometer=2,volume=3,total=4,full=5:否",
		},
		{
			name:  "the rarer is missed",
			file:  fills("Missed", "否"),
			fills: firstFill + "; " + secondFill + " missed; " + thirdFill,
		},
	})
}

func TestFuelioReminders(t *testing.T) {
	const costs = `## Costs
CostTitle,Date,Odo,CostTypeID,Cost,read,RemindOdo,RemindDate,RepeatOdo,RepeatMonths
Oil,2024-03-02,40000,1,90,1,50000,2025-03-02,10000,12
Oil,2025-03-02,50100,1,95,0,60100,2026-03-02,10000,12
Belt,2025-03-03,0,1,0,0,90000,2011-01-01,0,0
Test,2024-03-04,0,1,0,0,0,2025-03-01,0,0
Test,2025-03-04,50200,1,30,0,0,2011-01-01,0,0
`
	log, err := readCase{file: sample(t, "fuelio") + costs, logbook: true}.read()
	must(t, err)
	oil := models.Schedule{EveryDistance: 10000, EveryMonths: 12, DueMileage: 60100, DueDate: "2026-03-02"}
	want := []models.RunningReminder{
		{ReminderRule: models.ReminderRule{Title: "Belt", Schedule: models.Schedule{DueMileage: 90000}}},
		{
			ReminderRule: models.ReminderRule{Title: "Oil", Schedule: oil},
			Since:        models.Moment{Date: "2025-03-02", Mileage: 50100},
		},
	}
	if diff := cmp.Diff(want, log.Reminders); diff != "" || len(log.Costs) != 3 {
		t.Errorf("%d costs, and the reminders (-want +got):\n%s", len(log.Costs), diff)
	}
	mustHave[logfile.Note](t, log.Warnings, inRows(logfile.ReminderDone, 1, 17))
}
