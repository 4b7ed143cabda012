package logfile_test

import (
	"strings"
	"testing"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

func samples(t testing.TB) []readCase {
	cases := []readCase{
		{
			name:  "fuelio",
			fills: metricFills, note: logfile.DetailsNotKept{Flags: true, Fuels: true, Notes: true, OtherColumns: true},
		},
		{name: "fuelly-web", fills: metricFills, note: logfile.WorkedOut{Field: logfile.TotalField, Rows: 3}},
		{name: "fuelly-app", fills: usFills, notFuel: 1, note: logfile.GallonsTakenAsUS},
		{name: "drivvo", fills: metricFills, notFuel: 1},
		{name: "spritmonitor", fills: metricFills, note: logfile.DistanceAssumed{Unit: cell.Kilometers}},
		{name: "lubelogger", fills: metricFills, note: logfile.VolumesTakenAsLiters},
		{name: "acar", fills: usFills, note: logfile.ReadingsConverted{From: cell.Miles, To: cell.Kilometers}},
		{name: "sheet", fills: metricFills, note: logfile.DetailsNotKept{Notes: true, OtherColumns: true}},
	}
	for i, c := range cases {
		cases[i].format, cases[i].file = c.name, sample(t, c.name)
	}
	return cases
}

func TestSamples(t *testing.T) { run(t, samples(t)) }

func TestFuelio(t *testing.T) {
	file := sample(t, "fuelio")
	cut := file[strings.Index(file, `"Data"`):strings.Index(file, `"## CostC`)]
	twoTanks := edit(t, file, `"1","110","56.0"`, `"2","401","56.0"`)
	gasInTank2 := edit(t, file, `"1","110","56.0"`, `"2","0","56.0"`,
		`"Tank2Capacity"`, `"Tank2Capacity","FuelUnitTank2"`, `"55.0","0.0"`, `"55.0","0.0","4"`)
	backup := zipOf(t, "vehicle-1-sync.csv", file, "vehicle-2-sync.csv", edit(t, twoTanks, "Demo", "Van"))
	run(t, []readCase{
		{
			name: "cut out and saved again", file: edit(t, cut, `"`, "", "top-up,", "top-up"),
			format: "fuelio", fills: metricFills,
		},
		{
			name: "plain names", file: edit(t, file, `"Data"`, `"Date"`, " (optional)", "", "(litres)", "(l)"),
			format: "fuelio", fills: metricFills,
		},
		{
			name:  "padded markers and comments",
			file:  edit(t, file, `"## Log"`, "## Log,,,,", `"## Vehicle"`, "## Vehicle\n# Saved: today"),
			fills: metricFills,
		},
		{
			name: "costs and stations",
			file: file + "## Costs\nCostTitle,Date,Odo,Cost\nWash,2025-03-02,0,90\nTotal oil,2025-03-03,0,900\n" +
				"## FavStations\nNameBrand,Latitude\nOKKO,50.1\n",
			fills: metricFills, notFuel: 2,
		},
		{
			name: "miles with litres", file: edit(t, file, "(km)", "(mi)", `"","0","0","0"`, `"","1","0","0"`), miles: true,
			fills: metricFills,
		},
		{
			name: "UK gallons", file: edit(t, file, "litres", "uk gallons", `"","0","0","0"`, `"","0","2","0"`),
			fills: "2025-03-01 50000 181.84 2200; 2025-03-10 50300 45.46 560; 2025-03-20 50600 145.47 1840",
		},
		{name: "kilograms", file: edit(t, file, "Fuel (litres)", "kg"), notFuel: 3},
		{name: "AdBlue", file: edit(t, file, `"110","56.0"`, `"217","56.0"`), fills: withoutTopUp, notFuel: 1},
		{name: "AdBlue as DEF", file: edit(t, file, `"110","56.0"`, `"216","56.0"`), fills: withoutTopUp, notFuel: 1},
		{
			name: "volume without its mark", file: edit(t, file, `"10.0","0","560.0"`, `"1000","0","56000"`),
			fills: strings.Replace(metricFills, "10 560", "1000 56000", 1), note: inRows(logfile.UnusualVolume, 1, 7),
		},
		{
			name: "no cost", file: edit(t, file, `"560.0"`, `"0.0"`),
			fills: withoutTopUp, problems: reasons{7: logfile.NotPositive{Field: logfile.TotalField, Text: "0.0"}},
		},
		{name: "two tanks", file: twoTanks, asks: logfile.WhichTank{Tanks: []int{1, 2}}},
		{
			name: "second tank", file: twoTanks, hints: hints{Tank: 2},
			fills: secondFill, note: logfile.OtherTanks{Read: 2, Rows: 2, Tanks: []int{1}},
		},
		{name: "missing tank", file: file, hints: hints{Tank: 2}, err: logfile.NoTankError{Wanted: 2, Tanks: []int{1}}},
		{name: "gas in the second tank", file: gasInTank2, fills: withoutTopUp, notFuel: 1},
		{
			name: "zipped", file: zipOf(t, "__MACOSX/._a.csv", "\x00", "pictures.data", "x", "sync/vehicle-1-sync.CSV", file),
			fills: metricFills,
		},
		{name: "backup of two cars", file: backup, asks: logfile.WhichVehicle{Names: []string{"Demo", "Van"}}},
		{
			name: "one car of a backup", file: backup, hints: hints{Vehicle: "demo"},
			fills: metricFills, note: logfile.OtherVehicles{Rows: 3, Names: []string{"Van"}},
		},
		{
			name: "two backups of a car", file: zipOf(t, "a.csv", file, "b.csv", file),
			hints: hints{Vehicle: "Demo b.csv from line 5"},
			fills: metricFills,
		},
	})
}

func TestFuelly(t *testing.T) {
	web, app := sample(t, "fuelly-web"), sample(t, "fuelly-app")
	us := "car_name, model, mpg,  odometer, miles, gallons, price, fuelup_date, date_added\r" +
		"Demo,Focus,25,10300,300,12,3.500,3/14/25,3/15/25\rDemo,Focus,0,10000,0,10,3.500,3/1/25 3:14 PM,3/2/25"
	run(t, []readCase{
		{name: "which gallon", file: us, asks: logfile.WhichGallon{}},
		{name: "saved again", file: us, hints: hints{VolumeUnit: models.USGallon}, format: "fuelly-web", fills: usFills},
		{name: "miles with l/100km", file: edit(t, web, " km,", " miles,"), miles: true, fills: metricFills},
		{
			name: "price 0", file: edit(t, web, ",10,56,", ",10,0,"),
			fills: withoutTopUp, problems: reasons{3: logfile.NotPositive{Field: logfile.PriceField, Text: "0"}},
		},
		{
			name: "rounded total", file: edit(t, web, ",10,56,", ",10.005,55.97,"),
			fills: strings.Replace(metricFills, "10 560", "10.005 559.98", 1),
		},
		{name: "bare quotes in a note", file: edit(t, web, `08:31:00,"",""`, `08:31:00,"","a "b", c"`), fills: metricFills},
		{name: "no odometer", file: edit(t, web, "odometer", "x"), hints: hints{FirstMileage: 50000}, fills: metricFills},
		{name: "empty last row", file: app + strings.Repeat(`"",`, 18) + "\n", fills: usFills, notFuel: 1},
		{
			name: "service of another car", file: edit(t, app, `"Demo","10150"`, `"Van","10150"`),
			fills: usFills, note: logfile.OtherVehicles{Rows: 1, Names: []string{"Van"}},
		},
		{name: "pounds", file: edit(t, app, "$", "£"), asks: logfile.WhichGallon{}},
		{
			name: "metric app", file: edit(t, app, "MPG", "L/100km", "Gallon", "Liter"), miles: true,
			notFuel: 1, fills: "2025-03-01 6214 10 35; 2025-03-14 6400 12 42",
		},
	})
}

func TestDrivvo(t *testing.T) {
	file := sample(t, "drivvo")
	twoFuels := edit(t, file, `"10","No","","0","0","0"`, `"10","No","LPG","30","600","20"`)
	web := "#Vehicle\nName,Model\nA,B\n\n#Expense\nVehicle Name,Odometer (km),Date,Total cost\n" +
		"%u0410,1,2025-01-01,5\nB,1,2025-01-01,5\n\n#Refueling\n" +
		`"Vehicle Name", "Odometer (km)", "Date","Fuel","Price / gal","Total cost","Volume"` +
		"\n%u0410,50000,2025-03-01 09:00,Gasoline,55,2200,40\nB,70,2025-03-01 09:00,Diesel,55,550,10\n"
	run(t, []readCase{
		{
			name: "Russian",
			file: edit(t, file, "Odometer (km)", "Одометр (км)", "Date", "Дата", "Price / L", "Цена / л",
				"Total cost", "Общая стоимость",
				"Volume", "Объем", "14.286 km/L", "7,125 л/100км"),
			format: "drivvo", fills: metricFills, notFuel: 1,
		},
		{
			name: "by position",
			file: edit(t, file, "Odometer", "Stav", "Date", "Dátum", "Total cost", "Spolu", "##Refuelling",
				"#Reabastecimiento,,,", `"560"`, `"550"`),
			format: "drivvo", fills: strings.Replace(metricFills, "560", "550", 1), notFuel: 1,
		},
		{
			name:   "by position, after the vehicle",
			file:   "#Refueling\nAjoneuvo,Mittari (km),Päivä,Aine,Hinta / L,Summa,Määrä\nA,50000,2025-03-01,95,55,2200,40",
			format: "drivvo", fills: firstFill, columns: "date=3,odometer=2,volume=7,total=6,unitPrice=5,fuel=4,vehicle=1",
		},
		{name: "a column less", file: edit(t, file, `"Odometer (km)",`, ""), asks: whichColumns(logfile.OdometerField)},
		{
			name: "second fuel", file: twoFuels,
			fills: metricFills, notFuel: 1, note: logfile.OtherTanks{Read: 1, Rows: 1, Tanks: []int{2}},
		},
		{name: "second fuel chosen", file: twoFuels, hints: hints{Tank: 2}, fills: "2025-03-10 50300 20 600", notFuel: 1},
		{
			name: "vehicle in the last column",
			file: "##Refuelling,,,\nOdômetro (km),Data,Combustível,Preço / L,Valor total,Volume,Veiculo\n" +
				"5,2025-03-01,Gas,5,5,1,A\n6,2025-03-02,Gas,5,5,1,B",
			asks: logfile.WhichVehicle{Names: []string{"A", "B"}},
		},
		{name: "charging", file: edit(t, file, `"Gasoline","56"`, `"Электричество","56"`), fills: withoutTopUp, notFuel: 2},
		{
			name: "natural gas", file: edit(t, file, `"Gasoline","56"`, `"Natural gas","56"`, "Gasoline", "Natural 95"),
			fills: withoutTopUp, notFuel: 2,
		},
		{name: "priced by the kWh", file: edit(t, file, "/ L", "/ kWh"), notFuel: 4},
		{name: "totals under services", file: file + "Total,,900\n", fills: metricFills, notFuel: 1},
		{name: "web asks for the vehicle", file: web, asks: logfile.WhichVehicle{Names: []string{"А", "B"}}},
		{name: "web asks for the unit", file: web, hints: hints{Vehicle: "А"}, asks: logfile.WhichGallon{MayBeLiters: true}},
		{
			name: "web", file: web, hints: hints{Vehicle: "А", VolumeUnit: models.Liter},
			fills: firstFill, notFuel: 1, note: logfile.PriceInOtherUnit{Price: cell.Gallons, Volume: cell.Liters},
		},
	})
}

func TestSpritmonitorAndLubeLogger(t *testing.T) {
	sprit, lube := sample(t, "spritmonitor"), sample(t, "lubelogger")
	_, rows, _ := strings.Cut(sprit, "\n")
	english := "Date;Odometer;Trip;Quantity;Total price;Currency;Type;Tires;Roads;" +
		"Driving style;Fuel;Note;Consumption;BC-Quantity\n" + rows
	run(t, []readCase{
		{name: "English", file: english, format: "spritmonitor", fills: metricFills},
		{
			name: "Km-Stand in miles", file: sprit, miles: true,
			fills: metricFills, note: logfile.DistanceAssumed{Unit: cell.Miles},
		},
		{
			name: "second currency", hints: asText, file: edit(t, sprit, `560,00;"UAH"`, `560,00;"EUR"`),
			fills: withoutTopUp, problems: reasons{3: logfile.NoRate{Bill: "EUR", File: "UAH"}},
		},
		{
			name: "other currency", hints: asText, file: edit(t, sprit, "UAH", "EUR"),
			fills: metricFills, namesCurrency: "EUR",
		},
		{name: "electricity", file: edit(t, sprit, `"UAH";2;2;14;2;7`, `"UAH";2;2;14;2;19`), fills: withoutTopUp, notFuel: 1},
		{
			name: "long note", file: edit(t, sprit, `;1;2;14;2;7;""`, ";1;2;14;2;7;\"a \\\"b\\\"\nc; \\\"d\\\"\"", "560,00", ""),
			fills: withoutTopUp, problems: reasons{4: noTotal},
		},
		{
			name: "no reading", file: edit(t, lube, "50300", "0"),
			fills: withoutTopUp, problems: reasons{3: logfile.NotPositive{Field: logfile.OdometerField, Text: "0"}},
		},
		{
			name:   "US server",
			file:   "Date,Odometer,FuelConsumed,Cost\n3/1/2025,10000,10.00,$35.00\n3/14/2025,10300,12.00,$42.00",
			hints:  hints{DistanceUnit: models.FileMiles, VolumeUnit: models.USGallon},
			format: "lubelogger", fills: usFills,
		},
	})
}

func TestACar(t *testing.T) {
	file := sample(t, "acar")
	british := edit(t, file, "$", "£",
		"Fill-Up Records", "Vehicles\nName,Volume Unit\nDemo,UK_GALLON\nVan,US_GALLON\n\nFill-Up Records")
	events := "\nEvent Records\nVehicle,Date,Odometer Reading,Total Cost\n" +
		"Demo,3/2/2025,10010,$5\nVan,3/2/2025,10,$5\n\nTrip Records\nVehicle,Start Date\n"
	run(t, []readCase{
		{name: "gallon of the vehicle", file: british, fills: "2025-03-01 16093 45.46 35; 2025-03-14 16576 54.55 42"},
		{
			name: "against the vehicle's gallon", file: british, hints: hints{VolumeUnit: models.USGallon},
			err: logfile.UnitError{Given: "us_gal", File: cell.UKGallons},
		},
		{
			name: "date format", file: edit(t, file, "M/d/", "d/M/", "3/14/", "4/3/", "3/1/", "1/3/"),
			fills: strings.Replace(usFills, "03-14", "03-04", 1),
		},
		{name: "units of each row", file: edit(t, file, `"12.000","gal"`, `"45.420","L"`), fills: usFills},
		{
			name: "unknown unit", file: edit(t, file, `"12.000","gal"`, `"12.000","pt"`),
			fills: "2025-03-01 16093 37.85 35", problems: reasons{7: logfile.UnknownVolumeUnit},
		},
		{name: "events", file: file + events, fills: usFills, notFuel: 1},
		{name: "backup", file: zipOf(t, "vehicles.xml", "<vehicles/>"), err: sheet.ErrACarBackup},
	})
}
