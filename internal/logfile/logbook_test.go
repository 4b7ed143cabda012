package logfile_test

import (
	"strings"
	"testing"

	"qauto-mcp/internal/logfile"
)

// flagged is the three metric fills, each with what follows it.
func flagged(first, second, third string) string {
	return firstFill + " " + first + "; " + secondFill + " " + second + "; " + thirdFill + " " + third
}

func TestDetailsOfEveryLayout(t *testing.T) {
	petrol := flagged("full petrol", "partial petrol", "full petrol")
	const gallons = "2025-03-01 16093 37.854 35 full 10 us_gal; 2025-03-14 16576 45.425 42 "
	fuelio := edit(t, sample(t, "fuelio"), `"","","0","1","110","57.5","0"`, `"Київ","","1","1","0","57.5","77"`) +
		"## FavStations\nNameBrand,StationID\nOKKO,77\n"
	runInLogbook(t, []readCase{
		{
			name: "fuelio", file: fuelio,
			fills: flagged("full petrol", `partial petrol "top-up, in a hurry"`, "full missed petrol @OKKO, Київ"),
		},
		{
			name: "fuelly-web", file: edit(t, sample(t, "fuelly-web"), `"","",0,1,,,""`, `"","late",1,1,,,"WOG"`),
			fills: flagged("full", `partial missed @WOG "late"`, "full"),
		},
		{
			name: "fuelly-app",
			file: edit(t, sample(t, "fuelly-app"), `"Full","$3.500","12.000","$42.00","87","",""`,
				`"Partial","$3.500","12.000","$42.00","87","Shell","Reno"`),
			fills: gallons + "partial 12 us_gal @Shell, Reno", notFuel: 1, costs: "2025-03-07 16335 service 60 Oil Change",
		},
		{
			name: "drivvo", file: edit(t, sample(t, "drivvo"), `km/L","","",""`, `km/L","WOG","","ok"`),
			fills: petrol + ` @WOG "ok"`, notFuel: 1, costs: "2025-03-04 50100 service 900 Oil Change",
		},
		{
			name: "drivvo by position",
			file: edit(t, sample(t, "drivvo"), "Filled tank completely", "Bak", "Notes", "Uwagi", "Type of service", "Rodzaj",
				"Yes", "Tak", `km/L","","",""`, `km/L","","","ok"`),
			fills: petrol + ` "ok"`, notFuel: 1, costs: "2025-03-04 50100 service 900 Oil Change",
		},
		{name: "spritmonitor", file: sample(t, "spritmonitor"), fills: petrol},
		{
			name: "spritmonitor starts anew", file: edit(t, sample(t, "spritmonitor"), `"UAH";1`, `"UAH";3`),
			fills: flagged("full petrol", "partial petrol", "full missed petrol"),
		},
		{
			name: "lubelogger", file: edit(t, sample(t, "lubelogger"), "False,False,,", "False,True,hi,adblue"),
			fills: flagged("full", `partial missed adblue "hi"`, "full"),
		},
		{
			name: "acar", file: edit(t, sample(t, "acar"), `"$42.00","","No","No"`, `"$42.00","","Yes","Yes"`),
			fills: gallons + "partial missed 12 us_gal",
		},
		{
			name:  "sheet",
			file:  "Дата;Пробіг;Літри;Сума;Повний бак;Паливо;АЗС;Примітка\n01.03.2025;50000;40;2200;так;ДП;WOG;зима",
			fills: firstFill + ` full diesel @WOG "зима"`,
		},
		{
			name: "unknown flag", file: "Date;Odometer;Litres;Cost;Full\n2025-03-01;50000;40;2200;maybe\n" +
				"2025-03-10;50300;10;560;no",
			fills: firstFill + "; " + secondFill + " partial", warning: logfile.UnknownFlag{Line: 2, Text: "maybe"},
		},
		{
			name: "unknown fuel", file: "Date;Odometer;Litres;Cost;Fuel type\n2025-03-01;50000;40;2200;Pulls",
			fills: firstFill, note: logfile.UnknownFuel{Count: 1, FirstLine: 2, Text: "Pulls"},
		},
	})
}

func TestEveryFuel(t *testing.T) {
	fuelio := edit(t, sample(t, "fuelio"), "top-up, in a hurry", "")
	inTank2 := func(code string) string { return edit(t, fuelio, `"1","110","56.0"`, `"2","`+code+`","56.0"`) }
	drivvo, _, _ := strings.Cut(sample(t, "drivvo"), "##Service")
	second := func(fuel string) string {
		return edit(t, drivvo, `"10","No","","0","0","0","No"`, `"10","No","`+fuel+`","30","600","20","Yes"`)
	}
	around := func(middle string) string {
		return firstFill + " full petrol; " + middle + "; " + thirdFill + " full petrol"
	}
	runInLogbook(t, []readCase{
		{name: "two tanks", file: inTank2("401"), fills: around(secondFill + " partial lpg")},
		{name: "one of them", file: inTank2("401"), hints: hints{Tank: 2}, fills: secondFill + " partial lpg"},
		{name: "second tank unnamed", file: inTank2("0"), asks: logfile.WhichTank{Tanks: []int{1, 2}}},
		{
			name: "CNG", file: inTank2("501"),
			fills: around("2025-03-10 50300 0 560 partial cng 10 kg"), note: inRows(logfile.CNGTakenAsKilograms, 1, 7),
		},
		{name: "electricity", file: inTank2("601"), fills: around("2025-03-10 50300 0 560 partial electric 10 kwh")},
		{
			name: "two fuels in a row", file: second("LPG"),
			fills: around(secondFill + " partial petrol; 2025-03-10 50300 20 600 full lpg"),
		},
		{
			name: "two fuels in one tank", file: second("Ethanol"),
			fills: around("2025-03-10 50300 30 1160 full petrol"), note: logfile.FuelsAddedUp,
		},
		{
			name: "a sheet of kWh", file: "Date;Odometer;kWh;Cost\n2025-03-01;50000;48;0",
			fills: "2025-03-01 50000 0 0 electric 48 kwh",
		},
		{
			name: "cubic metres", file: "Date;Odometer;Volume, m3;Cost\n2025-03-01;50000;12;400",
			problems: reasons{2: logfile.GasInOtherUnit},
		},
		{
			name: "no reading and no cost", file: plain("2025-03-01;;40;2200", "2025-03-02;50300;10;"),
			fills: "2025-03-01 0 40 2200; 2025-03-02 50300 10 0", note: inRows(logfile.NoReading, 1, 2),
		},
	})
}

func TestForeignBills(t *testing.T) {
	abroad := func(rate, bill string) string {
		return "Date;Odometer;Litres;Cost;Currency;" + rate + "\n2025-03-01;50000;40;2200;UAH;\n2025-03-10;50300;10;" + bill
	}
	const converted = firstFill + "; 2025-03-10 50300 10 625 {12.5 eur 50}"
	runInLogbook(t, []readCase{
		{
			name: "with a rate", file: abroad("Exchange rate", "12.5;EUR;50"),
			fills: converted, note: logfile.BillsConverted{From: "EUR", To: "UAH"},
		},
		{name: "named just rate", file: abroad("Rate", "12.5;EUR;50"), fills: converted},
		{name: "the other way round", file: abroad("Exchange rate", "12.5;EUR;0.02"), fills: converted},
		{
			name: "near 1, and perhaps the other way round", file: abroad("Exchange rate", "467;GBP;0.85"),
			fills:   firstFill + "; 2025-03-10 50300 10 396.95 {467 gbp 0.85}",
			warning: logfile.RatesInDoubt{From: "GBP", To: "UAH"},
		},
		{
			name: "without a rate", file: abroad("Exchange rate", "12.5;EUR;"),
			fills: firstFill, problems: reasons{3: logfile.NoRate{Bill: "EUR", File: "UAH"}},
		},
		{
			name: "a rate that is only for information", file: "Дата;Пробіг;Літри;Сума;Курс\n01.03.2025;50000;40;2200;41",
			fills: firstFill,
		},
	})
}

func TestAFillIsNotLostAmongOtherRows(t *testing.T) {
	const start = "Date,Odometer,Litres,Cost,Type,Note\n2025-03-01,50000,40,2200,,\n"
	drivvo, _, _ := strings.Cut(sample(t, "drivvo"), "##Service")
	twoFuels := func(first, second string) string {
		return edit(t, drivvo, `"10","No","","0","0","0"`, `"`+first+`","No","LPG","30","600","`+second+`"`)
	}
	const before, after = firstFill + " full petrol; ", "; " + thirdFill + " full petrol"
	runInLogbook(t, []readCase{
		{
			name: "no volume", file: start + "2025-03-10,50300,,560,,Parkway Shell",
			fills: firstFill, problems: reasons{3: logfile.AmountWithoutVolume},
		},
		{
			name: "at a service station", file: start + "2025-03-10,50300,10,560,Service station,",
			fills: firstFill + "; " + secondFill,
		},
		{
			name: "typed as a service", file: start + "2025-03-10,50300,35,1900,Service,",
			fills: firstFill, notFuel: 1, costs: "2025-03-10 50300 service 1900 Service",
			warning: logfile.CostWithVolume{Line: 3},
		},
		{
			name: "above the header", file: "2025-03-10,50300,10,560,,\n" + start,
			fills: firstFill, warning: logfile.LostFill{Line: 1},
		},
		{
			name:  "with another separator",
			file:  "Car;Date;Odometer;Litres;Cost\nA;2025-03-01;50000;40;2200\nA,2025-03-10,50300,10,560",
			fills: firstFill, problems: reasons{3: noDate},
		},
		{
			name: "first fuel mistyped", file: twoFuels("1O", "20"),
			fills:    before + "2025-03-10 50300 20 600 partial lpg" + after,
			problems: reasons{4: logfile.NotANumber{Field: logfile.VolumeField, Text: "1O"}},
		},
		{
			name: "second fuel mistyped", file: twoFuels("10", "2O"),
			fills:    before + secondFill + " partial petrol" + after,
			problems: reasons{4: logfile.NotANumber{Field: logfile.VolumeField, Text: "2O"}},
		},
	})
}

func TestRowsBetweenTwoStrayQuotesAreReported(t *testing.T) {
	both := reasons{2: logfile.UnclosedQuote, 3: logfile.InsideQuotes{OpensOn: 2}}
	runInLogbook(t, []readCase{
		{
			name: "in the notes",
			file: "Date,Odometer,Litres,Cost,Note\n2025-03-01,50000,40,2200,\"new\n2025-03-10,50300,10,560,rims 17\"\n" +
				"2025-03-20,50600,32,1840,",
			fills: thirdFill, problems: both,
		},
		{
			name: "in a column that is not read",
			file: "Odometer;Date;Litres;Cost;Tyres\n50000;1 Mar 2025;40;2200;\"new\n50300;10 Mar 2025;10;560;17\"\n" +
				"50600;20 Mar 2025;32;1840;",
			fills: thirdFill, problems: both,
		},
		{
			name: "before the amounts",
			file: "Date,Station,Odometer,Litres,Cost\n2025-03-01,\"WOG,50000,40,2200\n2025-03-10,OKKO\",50300,10,560\n" +
				"2025-03-20,,50600,32,1840",
			fills: thirdFill, problems: both,
		},
		{
			name:  "from the header",
			file:  "Date,Odometer,Litres,Cost,\"Tyres\n2025-03-01,50000,40,2200,17\"\n2025-03-20,50600,32,1840,",
			fills: thirdFill, warning: logfile.LostFill{Line: 2},
		},
		{
			name:     "a note whose second line looks like a row",
			file:     "Date,Odometer,Litres,Cost,Note\n2025-03-01,50000,40,2200,\"In parts\n2025-03-05, card 4411, 20, 40\"",
			fills:    firstFill + ` "In parts\n2025-03-05, card 4411, 20, 40"`,
			problems: reasons{3: logfile.InsideQuotes{OpensOn: 2}},
		},
		{
			name:  "a note that ends with a date",
			file:  "Date,Note,Odometer,Litres,Cost\n2025-03-01,\"paid late\n2025-03-05\",50000,40,2200",
			fills: firstFill + ` "paid late\n2025-03-05"`,
		},
		{
			name: "a row in a note of our own export",
			file: "Date,Car,Odometer (km),Volume (litres),Total cost (UAH),Note\n2025-03-01,A,50000,40,2200,\"was\n" +
				"2025-03-05,A,50100,20,40\"",
			fills: firstFill + ` "was\n2025-03-05,A,50100,20,40"`,
		},
		{
			name: "into the next table",
			file: "Date,Odometer,Litres,Cost,Tyres\n2025-03-01,50000,40,2200,\"new\nOdometer,Date,Cost,Description\n" +
				"20100,2025-03-04,900,Rims 17\"",
			fills: firstFill, warning: logfile.LostFill{Line: 4},
		},
		{
			name:  "from a title",
			file:  "\"My car\n2025-03-01,50000,40,2200,17\"\nDate,Odometer,Litres,Cost\n2025-03-20,50600,32,1840",
			fills: thirdFill, warning: logfile.LostFill{Line: 2},
		},
		{
			name: "from another car's row", hints: hints{Vehicle: "A"},
			file: "Car,Date,Odometer,Litres,Cost,Note\nB,2025-02-01,100,5,9,\nB,2025-03-01,200,5,9,\"new\n" +
				"A,2025-03-10,50300,10,560,17\"\nA,2025-03-20,50600,32,1840,",
			fills: thirdFill, problems: reasons{4: logfile.InsideQuotes{OpensOn: 3}},
		},
		{
			name:  "around whole rows",
			file:  edit(t, under("Date;Odometer;Litres;Cost"), ";", ",", "2025-03-01", `"2025-03-01`, "560", `560"`),
			fills: thirdFill, problems: both,
		},
	})
}

func costFiles(t testing.TB) []readCase {
	const fuelioCosts = `"32","Шини","0",""
"31","Poistenie","0",""
"## Costs"
"CostTitle","Date","Odo","CostTypeID","Notes","Cost","isTemplate","isIncome"
"Olej","2025-03-02 10:00","50100","1","5W-30","900.0","0","0"
"","2025-03-03","0","32","","8000.0","0","0"
"PZP","2025-03-04","0","31","","1200.5","0","0"
"Template","2025-03-05","0","1","","1.0","1","0"
"Sold a roof box","2025-03-06","0","1","","500.0","0","1"
"Broken","soon","0","1","","5.0","0","0"
`
	const onlyFill = "Date,Odometer,Litres,Cost\n2025-03-01,50000,40,2200\n"
	lube := "Date,Description,Cost,Notes,Odometer,Tags\n3/14/2025,Brake pads,\"1,234.50\",front,50100,\n"
	return []readCase{
		{
			name: "fuelio", file: edit(t, sample(t, "fuelio"), "top-up, in a hurry", "") + fuelioCosts,
			format: "fuelio", notFuel: 6, fills: flagged("full petrol", "partial petrol", "full petrol"),
			costs: `2025-03-02 50100 service 900 Olej "5W-30"; 2025-03-03 0 tyres 8000 Шини; 2025-03-04 0 insurance 1200.5 PZP` +
				"; 2025-03-06 0 service -500 Sold a roof box",
			note: inRows(logfile.NothingToStore, 1, 19), problems: reasons{21: logfile.NotADate{Text: "soon"}},
		},
		{
			name: "drivvo without fills",
			file: "##Expense\nOdometer (mi),Date,Total cost,Type of expense,Expense location,Notes\n" +
				"1000,2025-03-02,900,Страховка,Київ,рік\n0,2025-03-03,50,Financing,,\n\n" +
				"##Income\nOdometer (mi),Date,Total cost,Type of income\n1,2025-03-04,70,Ride\n",
			format:  "drivvo",
			notFuel: 3,
			costs:   `2025-03-02 1609 insurance 900 Страховка @Київ "рік"; 2025-03-03 0 other 50 Financing; 2025-03-04 2 other -70 Ride`,
		},
		{
			name: "acar",
			file: "Event Records\nVehicle,Date,Odometer Reading,Distance Unit,Type,Sub Types,Total Cost,Place Name\n" +
				"A,3/14/2025,\"1,000\",mi,Service,\"Engine Oil, Oil Filter\",$22.00,Home\nA,3/15/2025,,mi,Expense,Tolls,$3.00,\n",
			format: "acar", notFuel: 2,
			costs: "2025-03-14 1609 service 22 Engine Oil, Oil Filter @Home; 2025-03-15 0 toll 3 Tolls",
		},
		{
			name: "lubelogger", file: lube,
			format: "lubelogger", notFuel: 1, costs: `2025-03-14 50100 service 1234.5 Brake pads "front"`,
		},
		{
			name: "lubelogger's taxes", file: "Date,Description,Cost,Notes,Tags\n3/14/2025,Sticker,80.00,,\n",
			notFuel: 1, costs: "2025-03-14 0 tax 80 Sticker",
		},
		{
			name: "zipped with the fills", file: zipOf(t, "a.csv", lube, "b.csv", onlyFill),
			fills: firstFill, notFuel: 1, costs: `2025-03-14 50100 service 1234.5 Brake pads "front"`,
		},
		{
			name: "spritmonitor",
			file: "Date;Odometer;Cost type;Total price;Currency;Note\n" +
				"02.03.2025;50100,00;Change tires;1000,50;\"UAH\";\"winter\"\n" +
				"03.03.2025;;10;9000,00;\"UAH\";\"\"\n04.03.2025;;Refund;-100,00;\"UAH\";\"\"\n",
			format:  "spritmonitor",
			notFuel: 3,
			costs:   `2025-03-02 50100 tyres 1000.5 Change tires "winter"; 2025-03-03 0 purchase 9000; 2025-03-04 0 other -100 Refund`,
		},
		{
			name: "rows of a sheet",
			file: "Дата;Стаття;Пробіг;Літри;Сума\n01.03.2025;Бензин;50000;40;2200\n02.03.2025;Мийка;;;200\n" +
				"03.03.2025;Олива;50100;4;900",
			fills: firstFill + " petrol", notFuel: 2, costs: "2025-03-02 0 wash 200 Мийка; 2025-03-03 50100 service 900 Олива",
		},
		{
			name: "named in a note",
			file: "Date,Odometer,Litres,Cost,Note\n2025-03-01,50000,40,2200,\n2025-03-02,50100,,45,Oil change\n" +
				"2025-03-03,50200,,900,Lost the receipt near the car wash",
			fills: firstFill, notFuel: 1, costs: `2025-03-02 50100 service 45 "Oil change"`,
			problems: reasons{4: logfile.AmountWithoutVolume},
		},
		{
			name: "under the fills", file: onlyFill + "\nDate,Description,Cost\n2025-03-02,Parking,40\n",
			fills: firstFill, notFuel: 1, costs: "2025-03-02 0 parking 40 Parking",
		},
		{
			name: "a list of one's own, unasked", file: "Date,What,Odometer,Cost\n2025-03-02,Parking,50100,40\n",
			notFuel: 1, costs: "2025-03-02 50100 parking 40 Parking",
		},
		{
			name: "a list of one's own", file: "Date,What,Odometer,Cost\n2025-03-02,Parking,50100,40\n",
			hints:   withColumns("volume=0,title=2"),
			notFuel: 1, costs: "2025-03-02 50100 parking 40 Parking",
		},
		{name: "a title is no section", file: "# Expenses\n" + onlyFill, fills: firstFill},
	}
}

func TestCosts(t *testing.T) { runInLogbook(t, costFiles(t)) }
