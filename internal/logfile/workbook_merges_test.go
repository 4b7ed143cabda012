package logfile_test

import (
	"testing"

	"qauto-mcp/internal/logfile"
)

func TestMergedCells(t *testing.T) {
	const header, sameDay = "Date;Odometer;Liters;Cost;Price", firstFill + "; 2025-03-01 50300 10 560"
	cars := rawWorkbook(t, rawRows("Car;Date;Odometer;Liters;Cost",
		"Audi;45717;50000;40;2200", ";45726;50300;10;560", ";45736;50600;32;1840",
		"BMW;45717;100;1;50", ";45718;200;1;50"), "A2:A4", "A5:A6")
	run(t, []readCase{
		{
			name: "car", file: cars, hints: hints{Vehicle: "Audi"},
			fills: metricFills, note: logfile.OtherVehicles{Rows: 2, Names: []string{"BMW"}},
		},
		{
			name:  "date, and a row below it",
			file:  rawWorkbook(t, rawRows(header, "45717;50000;40;2200", ";50300;10;560", ";50600;32;1840"), "A2:A3"),
			fills: sameDay, problems: reasons{4: noDate},
		},
		{
			name: "price", file: rawWorkbook(t, rawRows(header, "45717;50000;40;;55", "45717;50300;10"), "E2:E3"),
			fills: firstFill + "; 2025-03-01 50300 10 550",
		},
		{
			name: "total of two fills",
			file: rawWorkbook(
				t,
				rawRows(header, "45717;50000;40;2750;55", "45718;50300;10;;55", "45736;50600;32;1840;"),
				"D2:D3",
			),
			fills: thirdFill,
			problems: reasons{
				2: logfile.MergedAmount{Field: logfile.TotalField, Top: 2, Bottom: 3},
				3: logfile.MergedAmount{Field: logfile.TotalField, Top: 2, Bottom: 3},
			},
		},
		{
			name:  "volume and total count once",
			file:  rawWorkbook(t, rawRows(header, "45717;50000;40;2200", "45718;50300"), "C2:C3", "D2:D3"),
			fills: firstFill, problems: reasons{3: logfile.MergedAmount{Field: logfile.TotalField, Top: 2, Bottom: 3}},
		},
		{
			name: "reading", file: rawWorkbook(t, rawRows(header, "45717;50000;40;2200", "45717;;10;560"), "B2:B3"),
			fills: firstFill, problems: reasons{3: noOdometer},
		},
		{
			name: "a fill that is two rows high",
			file: rawWorkbook(t, rawRows(header, "45717;50000;40;2200;;WOG", ";;;;;by card"),
				"A2:A3", "B2:B3", "C2:C3", "D2:D3"),
			fills: firstFill,
		},
		{
			name: "titles and a header of two rows",
			file: rawWorkbook(t, rawRows("Fuel log", "", "Date;Odometer;Fuel", ";;Liters;Cost", "March", "45717;50000;40;2200"),
				"A1:D2", "A3:A4", "B3:B4", "C3:D3", "A5:D5"),
			fills: firstFill,
		},
		{name: "the whole sheet", file: rawWorkbook(t, rawHeader+rawFill, "A1:XFD1048576"), fills: firstFill},
	})
}
