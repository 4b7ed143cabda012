package logfile

import (
	"cmp"
	"maps"
	"slices"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// style is how a table writes its values. No single row can show it.
type style struct {
	// currency is empty if the file names none.
	currency string
	// onlyASign says that currency is the account's, because a sign such as $ fits it.
	onlyASign bool
	decimals  decimals
	dateOrder models.DateOrder
	units     units
	// inCents says that the unit prices are in pence or cents.
	inCents bool
}

// decide settles what holds for the whole table, and gives each record its day and its reading.
// Each step may use the results of those before it.
func decide(rows *selection, account Account, hints models.FileHints, found *findings) (style, error) {
	t, own := rows.table, account.Currency.Label()
	dated := slices.Concat(t.records, rows.costs, rows.trips)
	currency, onlyASign := decideCurrency(t, dated, own)
	decimals := decideDecimals(t, dated, cmp.Or(currency, own))
	order, err := readDates(t, dated, hints.DateOrder, found)
	if err != nil {
		return style{}, err
	}
	units, err := decideUnits(*rows, currency, account, hints, found)
	if err != nil {
		return style{}, err
	}
	decided := style{
		currency: currency, onlyASign: onlyASign, decimals: decimals, dateOrder: order, units: units,
		inCents: hints.PriceInCents,
	}

	inOrder := oldestFirst(t.records)
	if t.layout.userMade {
		decideMoneyColumns(t, inOrder, decided, found)
	}
	if t.layout.holds != tripRow {
		decideReadings(t, inOrder, decided, hints.FirstMileage, account, found)
	} else if hints.FirstMileage > 0 {
		found.note(FirstMileageNotUsed)
	}
	markRestarts(inOrder)
	if account.Logbook {
		decideFlags(t, found)
	}
	if len(inOrder) > 1 && isOpeningReading(inOrder[0]) {
		t.records = slices.DeleteFunc(t.records, func(rec *record) bool { return rec == inOrder[0] })
		rows.notFuel++
		found.note(OpeningReading{Line: inOrder[0].line})
	}
	return decided, nil
}

// oldestFirst sorts by day. The fills of one day, and a row without a date, keep their place in the file.
func oldestFirst(records []*record) []*record {
	sorted := slices.Clone(records)
	direction := 0 // below 0 if the file is newest first
	for i := 1; i < len(sorted); i++ {
		direction += cmp.Compare(sorted[i].day, sorted[i-1].day)
	}
	if direction < 0 {
		slices.Reverse(sorted)
	}
	days := make(map[*record]models.Date, len(sorted))
	var last models.Date
	for _, rec := range sorted {
		last = cmp.Or(rec.day, last)
		days[rec] = last
	}
	slices.SortStableFunc(sorted, func(a, b *record) int { return cmp.Compare(days[a], days[b]) })
	return sorted
}

// decideCurrency returns the currency that most rows state, themselves or through the header.
// The account's own wins a tie. It is empty if no row states one.
func decideCurrency(t *table, records []*record, own string) (usual string, onlyASign bool) {
	ofHeader := cmp.Or(t.heading(TotalField).Currency, t.heading(PriceField).Currency)
	counts, namesOwn := map[string]int{}, false
	codeOf := map[string]string{} // looking a sign up is slow
	for _, rec := range records {
		written := cmp.Or(rec.currency, ofHeader)
		if _, seen := codeOf[written]; !seen {
			codeOf[written] = cell.CurrencyOfSign(written, ofHeader, own)
		}
		rec.currency, namesOwn = codeOf[written], namesOwn || written == own || ofHeader == own
		if rec.currency != "" && !rec.hasRate() {
			counts[rec.currency]++
		}
	}
	if len(counts) == 0 {
		return "", false
	}
	usual = own
	for _, currency := range slices.Sorted(maps.Keys(counts)) {
		if counts[currency] > counts[usual] {
			usual = currency
		}
	}
	return usual, usual == own && !namesOwn
}

// markRestarts takes a new start of counting as a gap in the log, unless it is where the log starts.
func markRestarts(inOrder []*record) {
	for i, rec := range inOrder {
		rec.MissedBefore = rec.MissedBefore || rec.restarts && i > 0
	}
}

// isOpeningReading reports whether a first row only notes where the odometer stood. No fuel is missing for it.
func isOpeningReading(first *record) bool {
	return first.reading > 0 && first.volume.Value == 0 && first.total.Value == 0
}
