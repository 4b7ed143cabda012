package logfile

import (
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// A program's layout says what its rows are. In a user's table the caller says so, or else the columns show it.
// A table that shows neither stays one of fills, and checkColumns asks.

// settleHeaders returns the headers that are not as their names alone made them. If it returns none, the tables are
// unchanged.
func settleHeaders(tables []*table, chosen chosenColumns, hints models.FileHints, account Account) map[place]header {
	settled, named := map[place]header{}, map[place]header{}
	for _, t := range tables {
		named[t.place] = t.header
		told := models.Records("")
		mayBeTrips := hints.Records == models.TripRecords && !t.has(VolumeField) && !t.isOfCosts()
		if (hints.Records == models.CostRecords || mayBeTrips) && !t.namesFuel(&t.header) {
			told = hints.Records
		}
		if h := t.withKind(t.header, told, account); h.layout.holds != t.layout.holds || h.columns != t.columns {
			settled[t.place], t.header = h, h
		}
	}
	if chosen.isEmpty() && hints.Records == "" && hints.Tank == 0 {
		return settled
	}

	// An answer is about the table that the question showed, and about any other with the same header.
	asked := tableInQuestion(joinTables(tablesOf(tables, hints.Records)), hints.Vehicle)
	for _, t := range tables {
		if t.hasNamesOf(&asked.header) && t.section == asked.section {
			h := t.withKind(named[t.place].overruled(chosen), hints.Records, account)
			if column, numbered := t.tankColumn(&h); numbered && hints.Tank != 0 {
				h.set(tankField, column)
			}
			settled[t.place] = h
		}
	}
	return settled
}

// rowsOfKind is the kind of row that the caller means by each word.
var rowsOfKind = map[models.Records]rowKind{
	models.FillRecords: fillRow, models.CostRecords: costRow, models.TripRecords: tripRow,
}

// tablesOf leaves out a user's tables of other kinds, if the caller wants costs or trips and a table holds them.
func tablesOf(tables []*table, records models.Records) []*table {
	wanted := rowsOfKind[records]
	if wanted == fillRow || !slices.ContainsFunc(tables, func(t *table) bool { return t.layout.holds == wanted }) {
		return tables
	}
	return lists.Filter(tables, func(t *table) bool {
		return !t.layout.userMade || t.layout.holds == wanted || t.layout.holds == otherRow
	})
}

// withKind returns a header of the table as that of costs or trips, if its rows are. told is what the caller said.
func (t *table) withKind(h header, told models.Records, account Account) header {
	if !h.layout.userMade {
		return h
	}
	if column, found := lists.Find(t.spare(&h, cell.KindText), t.holdsCurrencies); found && !h.has(currencyField) &&
		!h.chosen.names(currencyField) {
		h.set(currencyField, column)
	}
	if told == models.FillRecords {
		return h
	}
	if account.Logbook && told != models.CostRecords {
		if trips := t.asTrips(h); told == models.TripRecords || t.showsTrips(&h, &trips) {
			return trips
		}
	}
	costs, amountIsNamed := t.asCosts(h)
	hasNoFuel := !h.has(VolumeField) && !t.namesFuel(&h)
	callerSaysCosts := h.chosen.denies(VolumeField) && h.lacks(VolumeField) ||
		hasNoFuel && (h.chosen.gives(titleField) || h.chosen.gives(kindField) || h.chosen.sum != nil)
	// Any other number may be a quantity of fuel. A place or a note alone does not say what was bought.
	saysWhat := h.has(titleField) || h.has(kindField) || slices.ContainsFunc(t.spare(&h, cell.KindText), t.holdsWords)
	showsCosts := hasNoFuel && h.lacks(VolumeField) && amountIsNamed && saysWhat && t.spare(&costs, cell.KindNumber) == nil
	isUnderFills := h.layout.holds == otherRow
	if told == models.CostRecords || callerSaysCosts || showsCosts || isUnderFills && h.isOfCosts() {
		return costs
	}
	return h
}

func (t *table) holdsCurrencies(column int) bool {
	return !slices.ContainsFunc(t.profile(column).values, func(text string) bool {
		h := cell.ParseHeading(text)
		return h.Currency == "" || h.Name != ""
	})
}

// holdsWords is false for a column of quantities in a unit that is not known, such as "30.5 kW".
func (t *table) holdsWords(column int) bool {
	return slices.ContainsFunc(
		t.profile(column).values,
		func(text string) bool { return !cell.Cell{Text: text}.StartsWithDigit() },
	)
}

// namesFuel reports whether a header has a unit of fuel, or a column that only a fill has.
func (t *table) namesFuel(h *header) bool {
	hasUnit := slices.ContainsFunc(h.headings, func(c cell.Heading) bool { return c.Volume != cell.NoUnit })
	return hasUnit || t.profile(h.columns[VolumeField]).hasUnit ||
		slices.ContainsFunc([]Field{fullField, partialField, fuelField}, h.has)
}

// asCosts gives a header the two columns that a cost needs: the only one of money is its amount, and the only one of
// text its title. amountIsNamed is false if nothing but being the only number makes a column the amount.
func (t *table) asCosts(h header) (_ header, amountIsNamed bool) {
	h.layout.holds = costRow
	if h.heading(VolumeField).Key == "amount" && !h.chosen.names(VolumeField) {
		h.columns[VolumeField] = absent // on a bill it may be money too
	}
	if !h.has(TotalField) && !h.chosen.names(TotalField) && !h.has(VolumeField) {
		h.set(TotalField, h.columns[PriceField]) // with no quantity, the price is the whole bill
	}
	amountIsNamed = !h.lacks(TotalField)
	if !amountIsNamed && !h.chosen.names(TotalField) {
		numbers := lists.Filter(t.spare(&h, cell.KindNumber), func(i int) bool {
			return !h.headingAt(i).HasUnit() && !t.profile(i).hasUnit
		})
		money := lists.Filter(numbers, func(i int) bool {
			return t.profile(i).hasCurrency || h.headingAt(i).Currency != "" || mentions(h.nameOf(i).Heading, TotalField)
		})
		if amountIsNamed = len(money) == 1; amountIsNamed {
			numbers = money
		}
		if len(numbers) == 1 {
			h.set(TotalField, numbers[0])
			h.guessed[TotalField] = true
		}
	}

	if !h.has(titleField) && !h.chosen.names(titleField) {
		texts := t.spare(&h, cell.KindText)
		if texts == nil && !h.has(kindField) {
			for _, f := range []Field{noteField, stationField} {
				if t.profile(h.columns[f]).kind() == cell.KindText && !h.chosen.names(f) {
					texts = append(texts, h.columns[f])
				}
			}
		}
		if len(texts) == 1 {
			h.set(titleField, texts[0])
		}
	}
	return h, amountIsNamed
}

// tankColumn returns a column of a user's fills that has no role, and seems to tell tanks apart. It is absent if there
// is none.
func (t *table) tankColumn(h *header) (column int, numbered bool) {
	if !h.layout.userMade || h.layout.holds != fillRow || h.has(tankField) || h.chosen.names(tankField) {
		return absent, false
	}
	for i := range t.profiles {
		p := t.profile(i)
		if h.uses(i) || len(p.values) < 2 || len(p.values) > fewValues || p.countsRows() {
			continue
		}
		isCalledTank := h.headingAt(i).Core == "tank"
		tanks := map[models.Fuel]bool{}
		for _, value := range p.values {
			tanks[cell.FuelNamed(value).Tank()] = true
		}
		switch {
		case p.kind() == cell.KindNumber && p.least == 1 && (p.most == 2 && len(p.values) == 2 || isCalledTank):
			return i, true
		case p.kind() == cell.KindText && !h.has(fuelField) && (len(tanks) > 1 || isCalledTank):
			return i, false
		}
	}
	return absent, false
}
