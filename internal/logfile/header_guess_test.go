package logfile_test

import (
	"testing"

	"qauto-mcp/internal/models"
)

func TestColumnsThatOnlyMentionAField(t *testing.T) {
	for _, header := range []string{
		"Дата покупки;Пробіг автомобіля;А-95, л;Сума до сплати",
		"Дата заправлення;Показник одометру;Обсяг пального;Гроші",
		"Дата;Пробег на одометре;Литры;На сумму",
		"Дата;Пробіг (за одометром);Літри (по чеку);Сума (зі знижкою)",
		"Transaction date;Meter reading;No. of litres;Money spent",
		"Date / Дата;Odometer / Пробіг;Litres / Літри;Cost / Сума",
		"fillDate;OdometerKm;FuelLiters;TotalPaid",
		"Date;Odometer end;Liters used;Net amount;Odometer start;Running cost;Litres left",
	} {
		t.Run(header, readCase{file: under(header), format: "sheet", fills: metricFills, says: "going by a part of its name"}.check)
	}
}

func TestColumnsThatAreAboutSomethingElse(t *testing.T) {
	for header, lacking := range map[string]string{
		"Next service date;Odometer;Liters;Cost":     "date",
		"Дата;Пробіг між заправками;Літри;Сума":      "odometer reading",
		"Дата;Пробег, тыс. км;Литры;Сумма":           "odometer reading",
		"Date;Odometer;Oil, litres;Cost":             "volume",
		"Date;Odometer;Pence per litre;Cost":         "volume",
		"Дата;Пробіг;Залишок у баку, л;Сума":         "volume",
		"Дата;Пробіг;Літри;Сума знижки":              "total cost",
		"Date;Odometer;Liters;Cost per day":          "total cost",
		"Date;Odometer;Liters;Net amount;Gross cost": "total cost",
	} {
		t.Run(header, readCase{file: under(header), code: models.Ambiguous, says: "which column holds the " + lacking}.check)
	}
}

func TestGuessesAgainstValues(t *testing.T) {
	const header = "Date;Odometer;Liters;Price per litre;"
	loose := under("Date;OdometerKm;Liters;Money spent")
	run(t, []readCase{
		{name: "total with a discount", file: header + "Money spent\n2025-03-01;50000;40;56;2200", fills: firstFill, says: "Column 5"},
		{name: "price as the bill", file: header + "Price\n2025-03-01;50000;40;56;2200", fills: firstFill, says: "Column 5"},
		{name: "price in pence", file: header + "Money spent\n2025-03-01;50000;40;145;58", fills: "2025-03-01 50000 40 58"},
		{name: "no total after all", file: header + "Coffee cost\n2025-03-01;50000;40;55;60", fills: firstFill, says: "total cost was worked out"},
		{name: "empty column", file: under("Date;Odometer;Liters;Price;Toll amount"), fills: metricFills, says: "whole fill"},
		{
			name: "summary under a log", fills: metricFills,
			file: under("Date;Odometer;Liters;Cost") + "Report date;Latest odometer;All litres;Money spent\n", problems: map[int]string{5: "not a date"},
		},
		{name: "no volume after all", file: "Date;Odometer;Tank, l;Price;Total\n2025-03-01;50000;60;55;2200", fills: firstFill, says: "volume was worked out"},
		{name: "unit in a hump", file: loose, hints: hints{DistanceUnit: models.FileMiles}, code: models.InvalidInput, says: "kilometres"},
		{name: "header on each page", file: edit(t, loose, "560\n", "560\nDate;OdometerKm;Liters;Money spent\n"), fills: metricFills},
	})
}
