package logfile_test

import (
	"strings"
	"testing"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

func TestWaysToWriteADate(t *testing.T) {
	for _, date := range []string{
		"2025-03-01T23:30:00-08:00", "2025/3/1", "2025.03.01 18:05", "20250301", "1740830400", "1740830400000",
		"2025年3月1日", "1 de marzo de 2025", "45717", "45717,75", "01.03.2025", "1.3.25", "01.03.2025 р.",
		"18:05 01.03.2025", "1 Mar 2025", "1-Mar-25", "March 1st, 2025 at 9:00 PM", "Sat Mar 1 09:00:00 2025",
		"2025-Mar-01", "1 березня 2025 року", "01.бер.25", "субота, 1 березня 2025 р.", "1 марта 2025 г.",
		"1. März 2025", "２０２５-０３-０１",
	} {
		t.Run(date, readCase{file: plain(date + ";50000;40;2200"), hints: asText, fills: firstFill}.check)
	}
	for _, date := range []string{
		"2025-02-30", "31.04.2025", "01.03", "March 2025", "1.3.225", "030125", "yesterday", "#REF!",
	} {
		problems := reasons{2: logfile.NotADate{Text: date}}
		t.Run(date, readCase{file: plain(date + ";50000;40;2200"), problems: problems}.check)
	}
}

func TestDateOrder(t *testing.T) {
	onDates := func(dates ...string) string {
		for i := range dates {
			dates[i] += ";5000;1;1"
		}
		return plain(dates...)
	}
	const inMarch, inApril, rest = "2025-03-04 5000 1 1", "2025-04-03 5000 1 1", " 5000 1 1"
	run(t, []readCase{
		{name: "settled by another row", file: onDates("03/04/2025", "03/25/2025"), fills: inMarch + "; 2025-03-25" + rest},
		{
			name: "open", file: onDates("03/04/2025", "03/05/2025"),
			asks: logfile.WhichDateOrder{Line: 2, Text: "03/04/2025", DayFirst: "2025-04-03", MonthFirst: "2025-03-04"},
		},
		{
			name: "open with dashes", file: onDates("03-04-2025"),
			asks: logfile.WhichDateOrder{Line: 2, Text: "03-04-2025", DayFirst: "2025-04-03", MonthFirst: "2025-03-04"},
		},
		{name: "the same both ways", file: onDates("03/03/2025"), fills: "2025-03-03" + rest},
		{name: "hinted", file: onDates("03/04/2025"), hints: hints{DateOrder: models.DayFirst}, fills: inApril},
		{name: "in the header", file: edit(t, onDates("03/04/2025"), "Date", "Date (mm/dd/yyyy)"), fills: inMarch},
		{name: "dots", file: onDates("03.04.2025"), fills: inApril, note: logfile.DotsReadDayFirst},
		{name: "dots, hinted", file: onDates("03.04.2025"), hints: hints{DateOrder: models.MonthFirst}, fills: inMarch},
		{name: "dots, shown otherwise", file: onDates("03.04.2025", "03.25.2025"), fills: inMarch + "; 2025-03-25" + rest},
		{
			name: "hint against the file", file: onDates("03/04/2025", "03/25/2025"), hints: hints{DateOrder: models.DayFirst},
			err: logfile.DateOrderError{Given: "dmy", File: "mdy"},
		},
		{name: "both orders", file: onDates("25/03/2025", "03/26/2025"), asks: logfile.MixedDateOrders{}},
		{
			name: "one slip", file: onDates("21/03/2025", "22/03/2025", "03/23/2025", "24/03/2025"),
			fills:    "2025-03-21" + rest + "; 2025-03-22" + rest + "; 2025-03-24" + rest,
			problems: reasons{4: logfile.DateInOtherOrder{Text: "03/23/2025", Order: "dmy"}},
		},
		{
			name: "short year first", file: onDates("25-03-01", "25-03-10", "25-03-20"),
			asks: logfile.YearMayBeFirst{Line: 2, Text: "25-03-01"},
		},
	})
}

func TestWaysToWriteANumber(t *testing.T) {
	for row, want := range map[string]string{
		"50000;8,75;1.234,50":                  "50000 8.75 1234.5",
		"50 000 км;40 л;2\u00a0200,00 грн.":    "50000 40 2200",
		"50\u202f000;40;₴2'200.5":              "50000 40 2200.5",
		"50,000.6;.5;UAH 27,-":                 "50001 0.5 27",
		"1,23,456;40;2200 ?":                   "123456 40 2200",
		"12.480;28.40;41.18":                   "12480 28.4 41.18",
		"5.0001E+04;4.025E+01;2,2e3":           "50001 40.25 2200",
		"50000;40,125;2200":                    "50000 40.125 2200",
		"50000;40,125;60,188":                  "50000 40.125 60.188",
		"50000;40;2,200":                       "50000 40 2200",
		"50000;40;2.200":                       "50000 40 2200",
		"50000;40;60.125":                      "50000 40 60.125",
		"50000;5,125;8.50":                     "50000 5.125 8.5",
		"500,000;1,050;1,890.00":               "500000 1050 1890",
		"50,000;40;₩66,000":                    "50000 40 66000",
		"50000;40.123456;2200.00049":           "50000 40.123 2200",
		"50000;40,5;2.227":                     "50000 40.5 2227",
		"50000.000;0.125;7":                    "50000 0.125 7",
		"'50000;\u200e40\u200e;\"2 200\" грн ": "50000 40 2200",
	} {
		t.Run(row, readCase{file: plain("2025-03-01;" + row), hints: asText, fills: "2025-03-01 " + want}.check)
	}
}

func TestNumbersThatAreRefused(t *testing.T) {
	refused := func(f logfile.Field, text string, reason logfile.Reason) {
		cells := []string{"2025-03-01", "50000", "40", "2200"}
		cells[f] = text
		c := readCase{file: plain(strings.Join(cells, ";")), hints: asText, problems: reasons{2: reason}}
		t.Run(text, c.check)
	}
	for f, texts := range map[logfile.Field][]string{
		logfile.OdometerField: {"50k", "5E+400", "9999999999999999"},
		logfile.VolumeField:   {"12.тра", "12.05.2025", "40 5", "~40", "NaN", "$40"},
		logfile.TotalField:    {"2200 l", "#DIV/0!", "1,2,3"},
	} {
		for _, text := range texts {
			refused(f, text, logfile.NotANumber{Field: f, Text: text})
		}
	}
	refused(logfile.VolumeField, "-40", logfile.NotPositive{Field: logfile.VolumeField, Text: "-40"})
	for _, text := range []string{"(2200)", "−2200"} {
		refused(logfile.TotalField, text, logfile.NotPositive{Field: logfile.TotalField, Text: text})
	}
	for volume, total := range map[string]cell.Number{
		"40.5": {Text: "2.200", Value: 2.2, AmbiguousMark: '.'},
		"40":   {Text: "9,500", Value: 9.5, AmbiguousMark: ','},
	} {
		problems := reasons{2: logfile.AmbiguousNumber{Field: logfile.TotalField, Number: total}}
		t.Run(total.Text, readCase{file: plain("2025-03-01;50000;" + volume + ";" + total.Text), problems: problems}.check)
	}
}

func TestOneBadRowCostsItselfAlone(t *testing.T) {
	run(t, []readCase{
		{
			name: "no litres", file: plain("2025-01-01;100;30;1", "2025-01-02;600;;1", "2025-01-03;1100;35;1"),
			fills: "2025-01-01 100 30 1; 2025-01-03 1100 35 1", problems: reasons{3: noVolume},
		},
		{
			name: "no reading", file: plain("2025-01-01;1000;40;1", "2025-01-02;;20;1", "2025-01-03;1800;36;1"),
			fills: "2025-01-01 1000 40 1; 2025-01-03 1800 36 1", problems: reasons{3: noOdometer},
		},
		{
			name: "mistyped reading", file: plain("2025-01-01;50,000;40;1", "2025-01-02;50,30;20;1"),
			fills: "2025-01-01 50000 40 1; 2025-01-02 50 20 1",
		},
		{
			name: "dot as thousands", file: "Date;Liters;Cost;Odometer\n07.06.2024;28,40;41,18;12.480",
			fills: "2024-06-07 12480 28.4 41.18",
		},
		{
			name: "total by the unit price", file: "Date;Odometer;Liters;Price;Total\n2025-03-01;50000;40;600;24.000",
			fills: "2025-03-01 50000 40 24000",
		},
		{
			name: "total by what fuel costs", file: plain("2025-03-01;50000;40;2,200"),
			fills: firstFill, note: logfile.MarkGuessed{Line: 2, Text: "2,200", Value: 2200},
		},
		{
			name: "filled abroad", hints: asText, file: edit(t, under("Date;Odometer;Liters;Cost"), "560", "18 €"),
			fills: withoutTopUp, problems: reasons{3: logfile.NoRate{Bill: "EUR", File: "UAH"}},
		},
		{
			name: "labelled once", hints: asText, file: edit(t, under("Date;Odometer;Liters;Cost"), "560", "560 zł"),
			fills: metricFills, namesCurrency: "PLN",
		},
	})
}

func TestUnits(t *testing.T) {
	us := func(header string) string { return header + "\n2025-03-01;10000;10;35\n2025-03-14;10300;12;42" }
	usHints := hints{DistanceUnit: models.FileMiles, VolumeUnit: models.USGallon}
	whichUnit := logfile.WhichVolumeUnit{Account: cell.Liters}
	run(t, []readCase{
		{
			name: "stated", file: us("Date;Odometer (mi);US gal;Cost"),
			fills: usFills, note: logfile.VolumesConverted{From: cell.USGallons},
		},
		{name: "hinted", file: us("Date;Odometer;Volume;Cost"), hints: usHints, fills: usFills},
		{
			name: "no volume unit, in km", file: us("Date;Odometer;Volume;Cost"),
			fills: "2025-03-01 10000 10 35; 2025-03-14 10300 12 42", warning: logfile.VolumesTakenAsLiters,
		},
		{name: "no volume unit, file in miles", file: us("Date;Odometer (mi);Volume;Cost"), asks: whichUnit},
		{name: "no volume unit, account in miles", file: us("Date;Odometer;Volume;Cost"), miles: true, asks: whichUnit},
		{name: "dollars", file: us("Date;Miles;Gallons;Cost ($)"), fills: usFills},
		{name: "dollars and kilometres", file: us("Date;Odometer (km);Gallons;Cost ($)"), asks: logfile.WhichGallon{}},
		{
			name: "in the title", file: us("Log in miles\nDate;Odometer;Liters;Cost"),
			asks: logfile.WhichDistanceUnit{File: cell.Miles, Account: cell.Kilometers},
		},
		{
			name: "account in miles", file: us("Date;Odometer;Liters;Cost"), miles: true,
			fills: "2025-03-01 10000 10 35; 2025-03-14 10300 12 42", note: logfile.DistanceAssumed{Unit: cell.Miles},
		},
		{
			name: "kilometres to miles", file: us("Date;Odometer, km;Liters;Cost"), miles: true,
			fills: "2025-03-01 6214 10 35; 2025-03-14 6400 12 42",
		},
		{
			name: "in the cells", file: plain("2025-03-01;10000 mi;10 US gal;35", "2025-03-14;10300 mi;12 US gal;42"),
			fills: usFills,
		},
		{
			name: "distance against the file", file: sample(t, "fuelio"), hints: hints{DistanceUnit: models.FileMiles},
			err: logfile.UnitError{Given: "mi", File: cell.Kilometers},
		},
		{
			name: "volume against the file", file: us("Date;Miles;Gallons;Cost"), hints: hints{VolumeUnit: models.Liter},
			err: logfile.UnitError{Given: "l", File: cell.Gallons},
		},
		{
			name: "price for another unit", file: us("Date;Odometer;Liters;Price per gallon"),
			asks: logfile.AllRefused{First: logfile.Problem{Line: 2, Reason: noTotal}},
		},
	})
}
