package logfile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// decide settles what no single row can show. Each step may use the results of those before it.
func (r *reader) decide() error {
	t := r.table
	dated := slices.Concat(t.records, r.costs)
	r.currency = r.decideCurrency(dated)
	r.decimals = decideDecimals(t, dated, cmp.Or(r.currency, r.account.Currency.Label()))
	if err := r.readDates(dated); err != nil {
		return err
	}
	var err error
	if r.units, err = r.decideUnits(); err != nil {
		return err
	}
	inOrder := oldestFirst(t.records)
	r.decideMoneyColumns(inOrder)
	r.decideReadings(inOrder)
	markRestarts(inOrder)
	r.dropOpeningReading(inOrder)
	return nil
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

// decideCurrency returns the currency that most rows state, themselves or through the header. It is empty if none does.
func (r *reader) decideCurrency(records []*record) string {
	ofHeader := cmp.Or(r.table.heading(totalField).currency, r.table.heading(priceField).currency)
	counts := map[string]int{}
	for _, rec := range records {
		// The codes of the other dollars end in D, and they share the sign.
		if rec.currency == "" || rec.currency == "USD" && strings.HasSuffix(ofHeader, "D") && strings.Contains(rec.total.text, "$") {
			rec.currency = ofHeader
		}
		if rec.currency != "" && !rec.hasRate() {
			counts[rec.currency]++
		}
	}
	usual := r.account.Currency.Label()
	for _, currency := range slices.Sorted(maps.Keys(counts)) {
		if counts[currency] > counts[usual] {
			usual = currency
		}
	}
	return words.OnlyIf(counts[usual] > 0, usual)
}

// markRestarts takes a new start of counting as a gap in the log, unless it is where the log starts.
func markRestarts(inOrder []*record) {
	for i, rec := range inOrder {
		rec.MissedBefore = rec.MissedBefore || rec.restarts && i > 0
	}
}

// dropOpeningReading takes out a first row that only notes where the odometer stood. No fuel is missing for it.
func (r *reader) dropOpeningReading(inOrder []*record) {
	if len(inOrder) < 2 {
		return
	}
	if first := inOrder[0]; first.reading > 0 && first.volume.value == 0 && first.total.value == 0 {
		r.table.records = slices.DeleteFunc(r.table.records, func(rec *record) bool { return rec == first })
		r.log.NotFuel++
		r.note("Line %d has only a reading, so it is no fill.", first.line)
	}
}
