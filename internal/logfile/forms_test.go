package logfile_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
)

// encoded writes a question mark for what the encoding lacks, as Excel does.
func encoded(e encoding.Encoding) func(string) string {
	return func(text string) string {
		text, _ = encoding.ReplaceUnsupported(e.NewEncoder()).String(text)
		if _, isCodePage := e.(*charmap.Charmap); isCodePage {
			return strings.ReplaceAll(text, "\x1a", "?")
		}
		return text
	}
}

func TestEverySampleInEveryForm(t *testing.T) {
	lineEnds := func(end string) func(string) string {
		return func(text string) string { return strings.ReplaceAll(text, "\n", end) }
	}
	forms := map[string]func(string) string{
		"UTF-8 with a mark": encoded(unicode.UTF8BOM),
		"UTF-16LE":          encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE":          encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"Windows-1251":      encoded(charmap.Windows1251),
		"CRLF":              lineEnds("\r\n"),
		"CR":                lineEnds("\r"),
		"empty rows":        lineEnds("\n\n  \n"),
		"stray spaces":      lineEnds("  \n "),
		"upper case":        strings.ToUpper,
		"no last line end":  strings.TrimSpace,
		"title":             func(text string) string { return "My fills, 2025\n# from the phone\n\n" + text },
		"sep line":          func(text string) string { return "sep=;\n" + text },
		"code fence":        func(text string) string { return "Here it is:\n```csv\n" + text + "```\n" },
		"zip":               func(text string) string { return zipOf(t, "log.csv", text) },
	}
	for name, form := range forms {
		for _, c := range samples(t) {
			c.file = form(c.file)
			t.Run(name+"/"+c.name, c.check)
		}
	}
}

func TestShapesOfASheet(t *testing.T) {
	file := under("Date;Odometer;Liters;Cost")
	commas := edit(t, file, ";", ",")
	notes := edit(t, commas, "Cost", "Cost,Note")
	run(t, []readCase{
		{
			name: "tabs", file: edit(t, file, ";", "\t"),
			fills: metricFills, note: logfile.DistanceAssumed{Unit: cell.Kilometers},
		},
		{
			name: "Windows-1252", file: encoded(charmap.Windows1252)(edit(t, sample(t, "spritmonitor"), "UAH", "€")),
			fills: metricFills, namesCurrency: "EUR",
		},
		{name: "one broken letter", hints: asText, file: edit(t, sample(t, "sheet"), "долив", "дол\xd0"), fills: metricFills},
		{
			name: "Markdown",
			file: "## Log\n\n| Date | Odometer | Liters | Cost |\n|:--|--:|---|---|\n" +
				"| 2025-03-01 | 50,000 | **40** | 2,200.00 |\n| **Total** | | 40 | 2,200.00 |\n",
			fills: firstFill,
		},
		{name: "off the corner", file: ";;\n;" + edit(t, file, "\n", "\n;"), fills: metricFills},
		{
			name: "units under the header", file: edit(t, file, "Cost\n", "Cost\n;mi;-;$\n"), miles: true,
			fills: metricFills, namesCurrency: "USD",
		},
		{name: "header of two rows", file: under("Дата;Пробіг;Паливо;\n;км;літри;сума"), fills: metricFills},
		{name: "numbered columns", file: edit(t, file, "Cost\n", "Cost\n1;2;3;4\n"), fills: metricFills},
		{
			name: "header on each page", file: edit(t, file, "560\n", "560\nPage 2\nDate;Odometer;Liters;Cost\n"),
			fills: metricFills,
		},
		{
			name: "subheadings", file: edit(t, file, "560\n", "560\n2025\nБерезень 2025;;;\n#DIV/0!\nAverage;;;\n"),
			fills: metricFills,
		},
		{name: "waiting formulas", file: file + ";;;0,00\n;;#DIV/0!;0\n", fills: metricFills},
		{name: "labelled totals", file: file + "Всього за 2025;600;82;4600\nGrand total;;82;4600\n", fills: metricFills},
		{name: "bare totals", file: file + ";;82;4600\n", fills: metricFills},
		{name: "bare total of the litres", file: file + ";;82;\n", fills: metricFills},
		{name: "bare total of the costs", file: file + ";;;4600\n", fills: metricFills},
		{name: "undated fill", file: file + ";;20;1100\n", fills: metricFills, problems: reasons{5: noDate}},
		{name: "unfinished fill", file: file + "2025-03-30\n", fills: metricFills, problems: reasons{5: noOdometer}},
		{name: "remarks beside the table", file: file + ";;;;Best;6,9\n;;;;17\n", fills: metricFills},
		{
			name: "fill beside the table", file: file + ";;;;2025-03-30;51000;40;2200\n",
			fills: metricFills, problems: reasons{5: noDate},
		},
		{
			name: "lost digits", file: edit(t, file, "1840", "18"),
			fills: strings.TrimSuffix(metricFills, "40"), note: inRows(logfile.UnusualPrice, 1, 4),
		},
		{name: "header alone", file: plain()},
		{name: "stray quote", file: edit(t, notes, "2200", `2200,"full`, "1840", `1840,"a, b"`), fills: metricFills},
		{name: "ditto marks", file: edit(t, notes, "2200", `2200,"`, "1840", `1840,"`), fills: metricFills},
		{
			name: "cut short", file: edit(t, commas, "1840\n", `"18`),
			fills:    firstFill + "; " + secondFill,
			problems: reasons{4: logfile.NotANumber{Field: logfile.TotalField, Text: "\"18"}},
		},
		{name: "comma in a bare note", file: edit(t, notes, "560", "560,late, tired"), fills: metricFills},
		{
			name: "bare decimal comma", file: edit(t, notes, ",10,560", ",10,5,560,"),
			fills: withoutTopUp, problems: reasons{3: logfile.ExtraCells},
		},
		{name: "empty", file: " \n", err: sheet.ErrEmpty},
		{name: "old Excel", file: "\xd0\xcf\x11\xe0\xa1\xb1", err: sheet.ErrOldExcel},
		{name: "OpenDocument", file: zipOf(t, "content.xml", "<a/>"), err: sheet.ErrOtherSpreadsheet},
	})
}

func TestNamesOfColumns(t *testing.T) {
	for _, header := range []string{
		"Дата заправки;Одометр;Об’єм, л;Вартість",
		"ДАТА;Спідометр (км);Кількість літрів;Сплачено, ₴",
		"Дата;Кілометраж;Обʼєм;Сума заправки",
		"Дата;Пробег;Объём;Сумма, руб.",
		"Дата;км;л;грн",
		"Дата;Показники одометра;Бензин, л;Витрати",
		"Date of purchase;Odometer reading;Litres per fill;Amount paid",
		"date;mileage;fuel;total_cost",
		"Date/Time;Odometer / km;Amount;Total",
		"reportedAt;mileage;liters;totalCost",
		"Date;Odo;Fuel (L);Fuel (UAH)",
		"Date;Odo;Liters;Price",
		"Дата;Пробiг;Лiтри;Cума в гривнях", // with Latin i and C
	} {
		t.Run(header, readCase{file: under(header), format: "sheet", fills: metricFills}.check)
	}
}

func TestMeaningOfColumns(t *testing.T) {
	rows := func(header string, values ...string) string {
		return header + "\n2025-03-01;" + values[0] + "\n2025-03-10;" + values[1] + "\n2025-03-20;" + values[2]
	}
	trips := []string{"300;40;2200", "450;30;560", "280;32;1840"}
	run(t, []readCase{
		{name: "trips", file: rows("Дата;Пробіг;Літри;Сума", trips...), asks: logfile.MayBeTrips{Column: 2}},
		{
			name: "rising trips", file: rows("Date;Km;Liters;Cost", "400;30;1", "450;34;1", "520;40;1"),
			asks: logfile.MayBeTrips{Column: 2},
		},
		{
			name: "new car", file: rows("Date;Mileage;Liters;Cost", "20;40;1", "450;30;1", "900;32;1"),
			fills: "2025-03-01 20 40 1; 2025-03-10 450 30 1; 2025-03-20 900 32 1",
		},
		{
			name: "thirsty car", file: rows("Date;Mileage;Liters;Cost", "1000;40;1", "1100;40;1", "1200;40;1"),
			fills: "2025-03-01 1000 40 1; 2025-03-10 1100 40 1; 2025-03-20 1200 40 1",
		},
		{
			name:  "trip beside odometer",
			file:  rows("Дата;Пробіг;Одометр;Літри;Сума", "0;50000;40;2200", "300;50300;10;560", "300;50600;32;1840"),
			fills: metricFills,
		},
		{
			name: "consumption is no volume", file: under("Дата;Пробіг;Витрата, л/100 км;Сума"),
			asks: whichColumns(logfile.VolumeField),
		},
		{
			name: "price of a litre", file: rows("Date;Odometer;Liters;Price", "50000;40;55", "50300;10;56", "50600;32;57,5"),
			fills: metricFills, note: logfile.LonePrice{Column: 4, ReadAs: logfile.PriceField},
		},
		{
			name: "price of either", file: rows("Date;Odometer;Liters;Price", "50000;40;55", "50300;40;56", "50600;40;57"),
			asks: logfile.PriceOrTotal{Column: 4},
		},
		{
			name: "ціна", file: "Дата;Пробіг;Літри;Ціна\n01.03.2025;50000;40;55",
			fills: firstFill, note: logfile.LonePrice{Column: 4, ReadAs: logfile.PriceField},
		},
		{
			name: "pence", hints: asText, file: "Date;Odometer;Liters;£/l\n2025-03-01;50000;10;145.9",
			fills: "2025-03-01 50000 10 1459", warning: logfile.PricesLikeCents{Currency: "GBP"},
		},
		{
			name: "the same sum each time",
			file: rows("Date;Odometer;Liters;Price", "50000;30;50", "50300;35;50", "50600;28;50"),
			asks: logfile.PriceOrTotal{Column: 4},
		},
		{
			name:  "volume from the price",
			file:  rows("Date;Odometer;грн/л;Сума", "50000;55;2200", "50300;56;560", "50600;57,5;1840"),
			fills: metricFills, note: logfile.WorkedOut{Field: logfile.VolumeField, Rows: 3},
		},
		{name: "amount of either", file: under("Date;Odometer;Amount;Price"), asks: whichColumns(logfile.VolumeField)},
		{
			name:  "cost of a litre",
			file:  rows("Date;Odometer;Liters;Cost;Total", "50000;40;55;2200", "50300;10;56;560", "50600;32;57,5;1840"),
			fills: metricFills,
		},
		{
			name: "running total",
			file: rows("Date;Odometer;Liters;Cost;Total", "50000;40;2200;2200", "50300;10;560;2760", "50600;32;1840;4600"),
			asks: logfile.TwoColumnsFit{First: 4, Second: 5, Field: logfile.TotalField},
		},
		{
			name:  "cost and price crossed",
			file:  rows("Date;Odometer;Liters;Cost;Price", "50000;40;55;2200", "50300;10;56;560", "50600;32;57,5;1840"),
			fills: metricFills,
		},
		{
			name: "price against total", file: edit(t, sample(t, "sheet"), "56,00;", "5,60;"),
			fills: metricFills, note: inRows(logfile.TotalAgainstPrice, 1, 4),
		},
		{
			name: "two fuels side by side", file: under("Дата;Пробіг;Бензин, л;Сума;Газ, л"),
			asks: logfile.TwoColumnsFit{First: 3, Second: 5, Field: logfile.VolumeField},
		},
		{
			name:  "litres beside kWh",
			file:  rows("Date;kWh;Odometer;Liters;Cost", ";50000;40;2200", ";50300;10;560", ";50600;32;1840"),
			fills: metricFills,
		},
		{
			name:  "items bought",
			file:  rows("Дата;Стаття;Пробіг;Літри;Сума", "Бензин;50000;40;2200", "Олива;50300;4;900", "Мийка;;;200"),
			fills: firstFill, notFuel: 2,
		},
		{
			name: "kinds of row",
			file: rows("Date;Category;Odometer;Liters;Cost",
				"Diesel oil;50000;40;2200", "Oil change;50300;4;900", "Мийка;;;200"),
			fills: firstFill, notFuel: 2,
		},
	})
}

func TestVehicles(t *testing.T) {
	file := "Car;Date;Odometer;Liters;Cost\n" +
		"Ford  Focus;2025-03-01;50000;40;2200\nB;2025-03-02;70;5;9\nford focus;2025-03-10;50300;10;560\n"
	stacked := "Focus\n" + plain("2025-03-01;50000;40;2200") + "Golf\n" + plain("2025-03-10;50300;10;560")
	run(t, []readCase{
		{name: "asked", file: file, asks: logfile.WhichVehicle{Names: []string{"Ford  Focus", "B"}}},
		{
			name: "chosen", file: file, hints: hints{Vehicle: " FORD focus "},
			fills: firstFill + "; " + secondFill, note: logfile.OtherVehicles{Rows: 1, Names: []string{"B"}},
		},
		{
			name: "unknown", file: file, hints: hints{Vehicle: "C"},
			err: logfile.NoVehicleError{Wanted: "C", Names: []string{"Ford  Focus", "B"}},
		},
		{
			name: "not the only one", file: sample(t, "fuelio"), hints: hints{Vehicle: "C"},
			err: logfile.NoVehicleError{Wanted: "C", Names: []string{"Demo"}},
		},
		{
			name: "not named", file: sample(t, "sheet"), hints: hints{Vehicle: "C"},
			fills: metricFills, note: logfile.VehicleNotUsed,
		},
		{
			name: "row of neither", file: edit(t, file, "ford focus", ""), hints: hints{Vehicle: "Ford Focus"},
			fills: firstFill, problems: reasons{4: logfile.NoVehicle},
		},
		{
			name: "one table under another", file: stacked,
			asks: logfile.WhichVehicle{Names: []string{"from line 2", "from line 5"}},
		},
		{name: "the lower table", file: stacked, hints: hints{Vehicle: "from line 5"}, fills: secondFill},
	})
}
