package logfile_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

const finnish = "Päivä;Mittari;Määrä;Hinta;Asema\n" +
	"01.03.2025;50000;40;2200;Neste\n10.03.2025;50300;10;560;ABC\n20.03.2025;50600;32;1840;\n"

func withColumns(columns models.ColumnRoles) hints { return hints{Columns: columns} }

func TestTheQuestionShowsColumnsAndNoCell(t *testing.T) {
	column := func(number int, heading string, kind cell.Kind, least, most float64) logfile.Column {
		name := logfile.ColumnName{Number: number, Heading: heading}
		return logfile.Column{ColumnName: name, Kind: kind, Least: least, Most: most, Rises: heading == "Mittari"}
	}
	want := &logfile.ColumnList{Roles: "date=1", MayBeGarbled: true, Columns: []logfile.Column{
		column(1, "Päivä", cell.KindDate, 0, 0),
		column(2, "Mittari", cell.KindNumber, 50000, 50600),
		column(3, "Määrä", cell.KindNumber, 10, 40),
		column(4, "Hinta", cell.KindNumber, 560, 2200),
		column(5, "Asema", cell.KindText, 0, 0),
	}}
	if diff := cmp.Diff(want, readCase{file: finnish}.questions(t).Columns); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTheQuestionShowsColumnsThatMayBeReadings(t *testing.T) {
	for file, want := range map[string]logfile.ColumnName{
		"My car\n01.03.2025;50000;40;2200\n10.03.2025;50300;10;560":                           {Number: 2},
		"Date;Trip;Litres;Cost;Tacho\n2025-03-01;512;40;2200;50000\n2025-03-09;300;9;9;50300": {Number: 5, Heading: "Tacho"},
	} {
		list := readCase{file: file}.questions(t).Columns
		if list == nil || list.Columns[want.Number-1].ColumnName != want || !list.Columns[want.Number-1].Rises {
			t.Errorf("got %+v, want %+v to rise", list, want)
		}
	}
}

func TestOneReplyAsksEverything(t *testing.T) {
	for file, want := range map[string][]logfile.Question{
		"Car;Date;Odometer;Gallons;Spesa\nA;03/04/2025;100;9;30\nB;03/05/2025;400;9;31\n": {
			logfile.WhichVehicle{Names: []string{"A", "B"}}, whichColumns(logfile.TotalField), logfile.WhichDateOrder{},
			logfile.WhichDistanceUnit{File: cell.Miles, Account: cell.Kilometers}, logfile.WhichGallon{},
		},
		"Date;Trip;Litres;Cost\n03/04/2025;500;40;2200\n03/05/2025;400;30;1700\n": {
			logfile.WhichDateOrder{Line: 2, Text: "03/04/2025", DayFirst: "2025-04-03", MonthFirst: "2025-03-04"},
			logfile.WhichFirstMileage{Unit: cell.Kilometers},
		},
		"Kun;Oqiw;Litr;Narx\n03/04/2025;500;40;2200\n": {
			whichColumns(logfile.OdometerField, logfile.VolumeField, logfile.TotalField),
			logfile.WhichDateOrder{},
		},
		"Date;Odometer;Gallons;Cost\n2025-03-01;10000;10;35": {
			logfile.WhichDistanceUnit{File: cell.Miles, Account: cell.Kilometers}, logfile.WhichGallon{},
		},
	} {
		if diff := cmp.Diff(want, readCase{file: file}.questions(t).Questions); diff != "" {
			t.Errorf("%q (-want +got):\n%s", file, diff)
		}
	}
}

func TestAColumnPastTheLast(t *testing.T) {
	_, err := readCase{file: finnish, hints: withColumns("total=9")}.read()
	past, _ := errors.AsType[logfile.PastLastColumnError](err)
	if past.Column != 9 || past.Width != 5 || len(past.Columns.Columns) != 5 {
		t.Errorf("got %#v", err)
	}
}

func TestNoQuestionThatCannotHelp(t *testing.T) {
	run(t, []readCase{
		{
			name: "no dates", file: "Odometer;Gallons;Cost\n100;9;30\n400;9;31",
			err: logfile.NoColumnError{Field: logfile.DateField},
		},
		{
			name: "no readings on QAuto", file: "Date;Gallons;Cost\n03/04/2025;9;30",
			err: logfile.NoColumnError{Field: logfile.OdometerField},
		},
		{
			name: "every row refused", file: "Date;Odometer;Gallons;Cost\n03/04/2025;100;x;30",
			problems: reasons{2: logfile.NotANumber{Field: logfile.VolumeField, Text: "x"}},
		},
	})
}

func TestColumnsAnswer(t *testing.T) {
	const four = "date=1,odometer=2,volume=3,total=4"
	_, headless, _ := strings.Cut(finnish, "\n")
	workbook := workbookOf(t, func(book *excelize.File) {
		addLog(t, book, "Sheet1", []any{45717, 50000, 40, 2200})
		_, err := book.NewSheet("Vanha")
		must(t, err, book.SetSheetRow("Vanha", "A1", &[]any{"10.03.2025", 50300, 10, 560}))
	})
	run(t, []readCase{
		{name: "unknown names", file: finnish, hints: withColumns(four), fills: metricFills, columns: four},
		{
			name: "spaces and capitals", file: finnish, hints: withColumns("Odometer = 2; VOLUME=3, total=4"),
			fills: metricFills, columns: four,
		},
		{name: "no header", file: headless, hints: withColumns(four), fills: metricFills},
		{
			name: "under a summary", file: "Auto;Vuosi;Tankki\nFocus;2017;55\n\n" + finnish, hints: withColumns(four),
			fills: metricFills,
		},
		{
			name: "header on each page", file: edit(t, finnish, "ABC\n", "ABC\nPäivä;Mittari;Määrä;Hinta;Asema\n"),
			hints: withColumns(four),
			fills: metricFills,
		},
		{
			name: "another table below", file: finnish + "\nPäivä;Mittari;Huolto;Työ\n11.03.2025;50310;90;40\n",
			hints: withColumns(four),
			fills: metricFills, notFuel: 1, note: inRows(logfile.NothingToStore, 1, 7),
		},
		{
			name: "overrules a name", file: under("Date;Odometer;Cost;Liters"), hints: withColumns("volume=3,total=4"),
			fills: metricFills,
		},
		{
			name: "a station", logbook: true, file: finnish, hints: withColumns(four + ",station=5"),
			fills: firstFill + " @Neste; " + secondFill + " @ABC; 2025-03-20 50600 32 1840",
		},
		{
			name: "says what it did not read", logbook: true, file: finnish, hints: withColumns(four),
			fills: metricFills,
			note:  logfile.ColumnsNotRead{Columns: []logfile.ColumnName{{Number: 5, Heading: "Asema"}}},
		},
		{
			name: "date in parts", file: "v;kk;p;km;l;e\n25;Mar;1;50000;40;2200\n2025;2;30;50300;10;560",
			hints: withColumns("year=1,month=2,day=3,total=6"),
			fills: firstFill, problems: reasons{3: logfile.NotADate{Text: "day 30, month 2, year 2025"}},
		},
		{name: "named parts", file: "Day;Month;Year;Odometer;Litres;Cost\n1;3;2025;50000;40;2200", fills: firstFill},
		{
			name: "unreadable dates", file: "Day;Odometer;Litres;Cost;Pvm\nMon;1;1;1;1.3.2025\nTue;2;1;1;2.3.2025",
			asks: whichColumns(logfile.DateField),
		},
		{
			name: "cost not recognised", logbook: true, file: under("Date;Odometer;Litres;Hinta"),
			asks: whichColumns(logfile.TotalField),
		},
		{
			name: "cost column empty", logbook: true,
			file: "Date;Odometer;Litres;Cost;Hinta\n1.3.2025;1;40;;9\n2.3.2025;500;30;;8",
			asks: whichColumns(logfile.TotalField),
		},
		{
			name: "said to have no cost", logbook: true, file: "Date;Odometer;Litres;Temp\n1.3.2025;50000;40;12",
			hints: withColumns("total=0"),
			fills: "2025-03-01 50000 40 0",
		},
		{
			name: "surely no cost", logbook: true, file: "Date;Odometer;Litres\n1.3.2025;50000;40",
			fills: "2025-03-01 50000 40 0", note: inRows(logfile.NoCost, 1, 2),
		},
		{
			name: "one of two fuels", logbook: true,
			file:  "Date;Odometer;Petrol, l;Cost;LPG, l;Cost\n1.3.2025;50000;5;300;40;1200",
			hints: withColumns("volume=5,total=6"),
			fills: "2025-03-01 50000 40 1200 lpg",
		},
		{
			name: "beside an unknown sheet", file: workbook,
			fills: firstFill, note: logfile.OtherVehicles{Rows: 1, Names: []string{"Vanha"}},
		},
		{name: "that sheet", file: workbook, hints: hints{Vehicle: "Vanha", Columns: four}, fills: secondFill},
		{name: "unknown role", file: finnish, hints: withColumns("litres=3"), err: logfile.BadRoleError{Pair: "litres=3"}},
		{
			name: "a column twice", file: finnish, hints: withColumns("volume=3,total=3"),
			err: logfile.RepeatedRoleError{Pair: "total=3"},
		},
	})
}

// dated puts a date and a reading before each row.
func dated(header string, rows ...string) string {
	file := "Date;Odometer;" + header
	for i, row := range rows {
		file += "\n2025-03-0" + string(rune('1'+i)) + ";" + string(rune('1'+i)) + "0000;" + row
	}
	return file
}

func TestArithmeticDecides(t *testing.T) {
	running := dated("Litres;Total cost", "40;2200", "38;4300", "41;6600", "20;7700")
	run(t, []readCase{
		{name: "running total", file: running, asks: logfile.RunningTotal{Column: 4, Field: logfile.TotalField}},
		{
			name: "carried over", file: dated("Litres;Total", "40;92200", "30;93850", "45;96330", "20;97430"),
			asks: logfile.RunningTotal{Column: 4, Field: logfile.TotalField},
		},
		{
			name: "with one bad cell",
			file: dated("Litres;Total", "40;2200", "38;4300", "41;660", "37;8600", "40;10800", "35;12700"),
			asks: logfile.RunningTotal{Column: 4, Field: logfile.TotalField},
		},
		{
			name: "running litres", file: dated("Litres;Total", "40;2200", "78;2100", "119;2300", "159;2250"),
			asks: logfile.RunningTotal{Column: 3, Field: logfile.VolumeField},
		},
		{
			name: "chosen all the same", file: running, hints: withColumns("total=4"),
			fills:   "2025-03-01 10000 40 2200; 2025-03-02 20000 38 4300; 2025-03-03 30000 41 6600; 2025-03-04 40000 20 7700",
			warning: logfile.RunningTotal{Column: 4, Field: logfile.TotalField},
		},
		{
			name: "bills that rise with the price", file: dated("Litres;Total", "40;2200", "40;2240", "40;2300", "40;2310"),
			fills: "2025-03-01 10000 40 2200; 2025-03-02 20000 40 2240; 2025-03-03 30000 40 2300; 2025-03-04 40000 40 2310",
		},
		{
			name: "bills that happen to rise", file: dated("Litres;Total", "40;50", "40;55", "40;60", "40;65"),
			fills: "2025-03-01 10000 40 50; 2025-03-02 20000 40 55; 2025-03-03 30000 40 60; 2025-03-04 40000 40 65",
		},
		{
			name: "against the price", file: dated("Litres;Price per litre;Total", "40;55;4.1", "30;56;3.9"),
			asks: logfile.NotTheProduct{Total: 5, Price: 4, Volume: 3},
		},
		{
			name: "cost of a litre alone", file: dated("Litres;Cost", "40;55", "20;56", "31;55.5"),
			asks: logfile.PriceOrTotal{Column: 4},
		},
		{
			name: "a lone price, chosen", file: dated("Litres;Price", "40;55", "40;56"), hints: withColumns("unitPrice=4"),
			fills: "2025-03-01 10000 40 2200; 2025-03-02 20000 40 2240",
		},
		{
			name: "a lost mark", file: dated("Litres;Price", "35.5;41.5", "36.2;42", "331;39", "37;43"),
			asks: logfile.PriceOrTotal{Column: 4},
		},
		{
			name: "one row against its price", file: dated("Litres;Price;Total", "40;55;2200", "30;55;165", "20;55;1100"),
			fills:    "2025-03-01 10000 40 2200; 2025-03-03 30000 20 1100",
			problems: reasons{3: logfile.FarFromProduct{Volume: "30", Price: "55", Total: "165"}},
		},
		{
			name: "pence", currency: "gbp", file: dated("Litres;Price per litre", "40;139.9"), hints: hints{PriceInCents: true},
			fills: "2025-03-01 10000 40 55.96",
		},
		{
			name: "pence, but no price", file: dated("Litres;Total", "40;5596"), hints: hints{PriceInCents: true},
			fills: "2025-03-01 10000 40 5596", note: logfile.CentsNotUsed,
		},
		{
			name: "pence unsaid", currency: "gbp", file: dated("Litres;Price per litre", "10;99.9"),
			fills: "2025-03-01 10000 10 999", warning: logfile.PricesLikeCents{Currency: "GBP"},
		},
		{
			name: "thousands in every row", file: dated("Litres;Total", "40,5;52.650", "38;51.300"),
			fills: "2025-03-01 10000 40.5 52650; 2025-03-02 20000 38 51300",
		},
		{
			name: "as the file has it", file: "Date;Odometer (mi);Litres;Cost\n2025-03-01;700 000;40;2200",
			problems: reasons{
				2: logfile.OutOfRange{Field: logfile.OdometerField, Text: "700 000", Range: models.Range{Min: 0, Max: 999999}},
			},
		},
	})
}

func TestTrips(t *testing.T) {
	first := hints{FirstMileage: 50000}
	file := "Date;Trip km;Litres;Cost\n2025-03-20;299,6;32;1840\n2025-03-10;300,4;10;560\n2025-03-01;512;40;2200"
	run(t, []readCase{
		{name: "asked", file: file, asks: logfile.WhichFirstMileage{Unit: cell.Kilometers}},
		{
			name: "newest first", file: file, hints: first,
			fills: metricFills, columns: "date=1,volume=3,total=4,trip=2", note: logfile.ReadingsFromTrips{First: 50000},
		},
		{
			name: "newest first, two on one day", file: edit(t, file, "2025-03-20", "2025-03-10"), hints: first,
			fills: firstFill + "; " + secondFill + "; 2025-03-10 50600 32 1840",
		},
		{name: "under a name for readings", file: edit(t, file, "Trip km", "Пробіг"), hints: first, fills: metricFills},
		{name: "beside an empty odometer", file: edit(t, file, "Cost", "Cost;Odometer"), hints: first, fills: metricFills},
		{
			name: "a refused row was driven too", file: edit(t, file, ";10;", ";x;"), hints: first,
			fills: withoutTopUp, problems: reasons{3: logfile.NotANumber{Field: logfile.VolumeField, Text: "x"}},
		},
		{
			name: "a missing trip", logbook: true, file: edit(t, file, "300,4", ""), hints: first,
			fills: firstFill + "; 2025-03-10 0 10 560; 2025-03-20 50300 32 1840 missed", note: inRows(logfile.NoTrip, 1, 3),
		},
		{
			name: "readings under a name for trips", file: under("Date;Distance;Litres;Cost"), hints: first,
			asks: logfile.MayBeReadings{Column: 2},
		},
		{
			name: "an opening reading", file: plain("2025-02-20;49500;;", "2025-03-01;50000;40;2200"),
			fills: firstFill, notFuel: 1, note: logfile.OpeningReading{Line: 2},
		},
		{
			name: "not needed", file: under("Date;Odometer;Litres;Cost"), hints: first,
			fills: metricFills, note: logfile.FirstMileageNotUsed,
		},
	})
}

func TestNotes(t *testing.T) {
	noted := func(note string) string {
		return "Date,Odometer,Litres,Note,Cost\n2025-03-01,50000,40," + note + ",2200\n"
	}
	polish := encoded(charmap.Windows1250)(noted("Łódź"))
	run(t, []readCase{
		{
			name: "several lines", logbook: true, file: noted("\"a, b, c,\n## Log\n\nd,\""),
			fills: firstFill + ` "a, b, c,\n## Log\n\nd,"`,
		},
		{
			name: "a line like a row", logbook: true, file: noted("\"was\n2025-03-02,1,2,3,4\""),
			fills: firstFill + ` "was\n2025-03-02,1,2,3,4"`, problems: reasons{3: logfile.InsideQuotes{OpensOn: 2}},
		},
		{
			name: "several lines, before the date", logbook: true,
			file:  "Note,Date,Odometer,Litres,Cost\n\"a\nb\",2025-03-01,50000,40,2200",
			fills: firstFill + ` "a\nb"`,
		},
		{
			name: "bare inner quotes", logbook: true, file: noted("\"АЗС \"Київ\" 5,\nok\""),
			fills: firstFill + ` "АЗС \"Київ\" 5,\nok"`,
		},
		{name: "backslashes", logbook: true, file: noted(`"a \"b\""`), fills: firstFill + ` "a \"b\""`},
		{
			name: "split by a comma", logbook: true,
			file:  "Date,Odometer,Litres,Cost,Note\n2025-03-01,50000,40,2200,late, tired",
			fills: firstFill + ` "late, tired"`,
		},
		{
			name: "too long", logbook: true, file: noted(strings.Repeat("ї", 2001)),
			fills: firstFill + ` "` + strings.Repeat("ї", 1999) + `…"`, note: logfile.TextsShortened{Most: 2000},
		},
		{
			name: "code page", logbook: true, file: polish, hints: hints{Encoding: "windows-1250"},
			fills: firstFill + ` "Łódź"`,
		},
		{
			name: "code page detected", logbook: true, file: encoded(charmap.Windows1251)(noted("повний бак")),
			fills: firstFill + ` "повний бак"`, note: logfile.CodePageDetected{Name: "windows-1251"},
		},
		{
			name: "unknown code page", file: polish, hints: hints{Encoding: "klingon"},
			err: sheet.UnknownEncodingError{Name: "klingon"},
		},
	})
}
