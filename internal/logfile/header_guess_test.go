package logfile_test

import (
	"slices"
	"testing"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/logfile/cell"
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
		t.Run(header, func(t *testing.T) {
			c := readCase{file: under(header), format: "sheet", fills: metricFills}
			c.check(t)
			log, _ := c.read()
			isGuess := func(note logfile.Note) bool {
				guess, ok := note.(logfile.ColumnGuessed)
				return ok && guess.Column == int(guess.Field)+1
			}
			if !slices.ContainsFunc(log.Warnings, isGuess) {
				t.Errorf("no note names the guess: %#v", log.Warnings)
			}
		})
	}
}

func TestColumnsThatAreAboutSomethingElse(t *testing.T) {
	for header, lacking := range map[string]logfile.Field{
		"Дата;Пробіг між заправками;Літри;Сума":      logfile.OdometerField,
		"Дата;Пробег, тыс. км;Литры;Сумма":           logfile.OdometerField,
		"Date;Odometer;Oil, litres;Cost":             logfile.VolumeField,
		"Date;Odometer;Pence per litre;Cost":         logfile.VolumeField,
		"Дата;Пробіг;Залишок у баку, л;Сума":         logfile.VolumeField,
		"Дата;Пробіг;Літри;Сума знижки":              logfile.TotalField,
		"Date;Odometer;Liters;Cost per day":          logfile.TotalField,
		"Date;Odometer;Liters;Net amount;Gross cost": logfile.TotalField,
	} {
		t.Run(header, readCase{file: under(header), asks: whichColumns(lacking)}.check)
	}
	nextService := under("Next service date;Odometer;Liters;Cost")
	t.Run("date", readCase{file: nextService, asks: logfile.ConfirmDates{Column: 1}}.check)
}

func TestGuessesAgainstValues(t *testing.T) {
	const header = "Date;Odometer;Liters;Price per litre;"
	loose := under("Date;OdometerKm;Liters;Money spent")
	run(t, []readCase{
		{
			name: "total with a discount", file: header + "Money spent\n2025-03-01;50000;40;56;2200",
			fills: firstFill, note: logfile.ColumnGuessed{Column: 5, Field: logfile.TotalField},
		},
		{
			name: "price as the bill", file: header + "Price\n2025-03-01;50000;40;56;2200",
			fills: firstFill, note: logfile.ColumnGuessed{Column: 5, Field: logfile.TotalField},
		},
		{name: "price in pence", file: header + "Money spent\n2025-03-01;50000;40;145;58", fills: "2025-03-01 50000 40 58"},
		{
			name: "no total after all", file: header + "Coffee cost\n2025-03-01;50000;40;55;60",
			fills: firstFill, note: logfile.WorkedOut{Field: logfile.TotalField, Rows: 1},
		},
		{
			name: "empty column", file: under("Date;Odometer;Liters;Price;Toll amount"),
			fills: metricFills, note: logfile.LonePrice{Column: 4, ReadAs: logfile.TotalField},
		},
		{
			name:  "summary under a log",
			file:  under("Date;Odometer;Liters;Cost") + "Report date;Latest odometer;All litres;Money spent\n",
			fills: metricFills, problems: reasons{5: logfile.NotADate{Text: "Report date"}},
		},
		{
			name: "no volume after all", file: "Date;Odometer;Tank, l;Price;Total\n2025-03-01;50000;60;55;2200",
			fills: firstFill, note: logfile.WorkedOut{Field: logfile.VolumeField, Rows: 1},
		},
		{
			name: "unit in a hump", file: loose, hints: hints{DistanceUnit: models.FileMiles},
			err: logfile.UnitError{Given: "mi", File: cell.Kilometers},
		},
		{
			name: "header on each page", file: edit(t, loose, "560\n", "560\nDate;OdometerKm;Liters;Money spent\n"),
			fills: metricFills,
		},
	})
}
