package logfile_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"qauto-mcp/internal/logfile"
)

// noted is the three metric fills, with an empty column of notes, and then these rows.
func noted(rows string) string {
	return "Date;Odometer;Liters;Cost;Note\n" +
		"2025-03-01;50000;40;2200;\n2025-03-10;50300;10;560;\n2025-03-20;50600;32;1840;\n" + rows
}

func TestTotalsAreNoFills(t *testing.T) {
	const skipped, april, aprilFill = "skipped as totals", "2025-04-10;51000;40;2200;\n", "; 2025-04-10 51000 40 2200"
	const stations = "Date;Station;Odometer;Liters;Cost\n" +
		"2025-03-01;;50000;40;2200\n2025-03-10;;50300;10;560\n2025-03-20;;50600;32;1840\n"
	runInLogbook(t, []readCase{
		{
			name: "with a date", file: noted("2025-03-31;;82;4600;Monthly total"),
			fills: metricFills, warning: inRows(logfile.DatedTotals, 1, 5),
		},
		{
			name: "with the last reading", file: noted("2025-03-31;50600;82;4600;Разом за березень"),
			fills: metricFills, warning: inRows(logfile.DatedTotals, 1, 5),
		},
		{
			name: "with thousands marks", file: edit(t, noted("2025-03-31;;82;4,600;Sum"), "2200", "2,200", "1840", "1,840"),
			fills: metricFills, warning: inRows(logfile.DatedTotals, 1, 5),
		},
		{
			name: "in place of the reading", file: noted("2025-03-31;Total;82;4600;"),
			fills: metricFills, warning: inRows(logfile.DatedTotals, 1, 5),
		},
		{
			name:  "of a month with one fill",
			file:  noted("2025-03-31;;82;4600;Subtotal\n" + april + "2025-04-30;;40;2200;Subtotal"),
			fills: metricFills + aprilFill, warning: inRows(logfile.DatedTotals, 2, 5),
		},
		{
			name: "of a month and of the year", file: noted("2025-03-31;;82;4600;Sum\n" + april + "2025-12-31;;122;6800;Sum"),
			fills: metricFills + aprilFill, warning: inRows(logfile.DatedTotals, 2, 5),
		},
		{name: "with the odometer at the month's end", file: noted("Total;50700;82;4600;"), fills: metricFills},
		{
			name: "under the heading of stations", file: stations + ";Total;;82;4600",
			fills: metricFills, note: inRows(logfile.UndatedTotals, 1, 5),
		},
		{
			name: "in an unknown language", hints: asText, file: noted("2025-03-31;;82;4600;Yhteensä"),
			fills: metricFills + `; 2025-03-31 0 82 4600 "Yhteensä"`, warning: inRows(logfile.MayBeTotals, 1, 5),
		},
		{
			name: "above their fills", file: edit(t, noted(""), "Note\n", "Note\n2025-03-31;;82;4600;Sum\n"),
			fills: metricFills + `; 2025-03-31 0 82 4600 "Sum"`, warning: inRows(logfile.MayBeTotals, 1, 2),
		},
	})
}

// Round volumes at one price often add up by chance, and every fill is at Total.
func TestMonthlyTotalsChangeNoFill(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		file, reading := "Date;Odometer;Liters;Cost;Station;Note\n", 50000
		var fills []string
		for month := 1; month <= 6; month++ {
			count, sum := 1+random.IntN(4), 0
			for day := 1; day <= count; day++ {
				liters := 10 + 10*random.IntN(4)
				reading, sum = reading+12*liters, sum+liters
				file += fmt.Sprintf("2025-%02d-%02d;%d;%d;%d;Total;\n", month, day, reading, liters, 55*liters)
				fills = append(fills, fmt.Sprintf("2025-%02d-%02d %d %d %d @Total", month, day, reading, liters, 55*liters))
			}
			forms := []string{"2025-%02d-28;;%d;%d;;Total\n", "2025-%02d-28;Разом;%d;%d;;\n", "Total of month %d;;%d;%d;;\n"}
			file += fmt.Sprintf(forms[random.IntN(len(forms))], month, sum, 55*sum)
		}
		readCase{file: file, logbook: true, fills: strings.Join(fills, "; ")}.check(t)
	}
}

func TestFillsAreNoTotals(t *testing.T) {
	const stations = "Date;Station;Odometer;Liters;Cost\n2025-03-01;;50000;40;2200\n"
	runInLogbook(t, []readCase{
		{name: "at Total, undated", file: stations + ";Total;50300;10;560", fills: firstFill, problems: reasons{3: noDate}},
		{
			name: "at Total, with only amounts", file: stations + ";Total;;10;560",
			fills: firstFill, problems: reasons{3: noDate},
		},
		{
			name: "at Total, like the last one", file: stations + "2025-03-10;Total;;40;2200",
			fills: firstFill + "; 2025-03-10 0 40 2200 @Total",
		},
		{
			name: "at Total, as much as the last two", file: stations + "2025-03-10;;;10;560\n2025-03-20;Total;;50;2760",
			fills: firstFill + "; 2025-03-10 0 10 560; 2025-03-20 0 50 2760 @Total",
		},
		{
			name:  "twice the same, in a log without readings",
			file:  "Date;Liters;Cost;Note\n2025-03-01;40;2200;Total\n2025-03-10;40;2200;Total",
			fills: `2025-03-01 0 40 2200 "Total"; 2025-03-10 0 40 2200 "Total"`,
		},
		{
			name: "a word for totals as the date", file: noted("Total so far;51000;39;2145;"),
			fills: metricFills, problems: reasons{5: logfile.NotADate{Text: "Total so far"}},
		},
		{
			name: "a sum by chance", file: noted("2025-03-31;51000;42;2400;Total"),
			fills: metricFills + `; 2025-03-31 51000 42 2400 "Total"`, warning: inRows(logfile.MayBeTotals, 1, 5),
		},
	})
}

func TestWhatIsNotKeptIsNamed(t *testing.T) {
	const services = "\nDate;Odometer;Work;Cost\n2025-03-05;50200;Oil change;3200\n"
	runInLogbook(t, []readCase{
		{
			name: "a note's second line", file: edit(t, noted(""), "560;\n", "560;\npaid by card\n"),
			fills: metricFills, note: inRows(logfile.TextWithoutFill, 1, 4),
		},
		{
			name: "a note in the next cell down", file: noted(";;;;paid by card"),
			fills: metricFills, note: inRows(logfile.TextWithoutFill, 1, 5),
		},
		{
			name: "columns without headings", file: edit(t, under("Date;Odometer;Liters;Cost;;"), "560", "560;;late"),
			fills: metricFills, note: logfile.ColumnsNotRead{Columns: []logfile.ColumnName{{Number: 6}}},
		},
		{
			name: "cells past the header", file: edit(t, under("Date;Odometer;Liters;Cost"), "560", "560;late"),
			fills: metricFills, note: logfile.ColumnsNotRead{Columns: []logfile.ColumnName{{Number: 5}}},
		},
		{
			name: "a table that may be of costs", file: noted(edit(t, services, "Odometer", "Hours")),
			fills: metricFills, notFuel: 1, warning: inRows(logfile.AmountInOtherTable, 1, 7),
		},
		{
			name: "a table of costs", file: noted(services),
			fills: metricFills, notFuel: 1, costs: "2025-03-05 50200 service 3200 Oil change",
		},
		{
			name: "a cost among fills", file: noted("2025-03-28;;;900;brake pads"),
			fills: metricFills, problems: reasons{5: logfile.AmountWithoutVolume},
		},
		{
			name: "a cost's reading in gallons", file: noted("2025-03-28;1200 gal;;900;service"),
			fills: metricFills, notFuel: 1, costs: `2025-03-28 0 service 900 "service"`, note: logfile.CostReadingDropped,
		},
	})
}
