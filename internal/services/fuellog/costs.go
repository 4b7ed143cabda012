package fuellog

import (
	"cmp"
	"fmt"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// categoryMeanings have service last, so that "Tyre service" is about tyres.
var categoryMeanings = []meaning[models.Category]{
	{models.Insurance, "осаго каско осцпв автоцивілка", "insur versicher seguro assurance assicura страх"},
	{models.Parking, "park parken parkhaus parkovné parkeren", "parking parkgeb estaciona парк стоянк"},
	{models.Toll, "toll tolls maut", "vignette pedágio peaje"},
	{models.Fine, "fine fines multa bußgeld strafzettel", "штраф"},
	{models.Tax, "tax taxes ipva", "registration steuer zulassung imposto impuesto податок налог"},
	{models.Wash, "care", "wash carwash wäsche pflege lavagem lavado мийк мойк"},
	{models.Tyres, "tire tires гума резина", "tyre reifen pneu neumátic шин"},
	{models.Purchase, "purchase kaufpreis", ""},
	{models.Repair, "parts", "repair reparat reparo ersatzteil ремонт запчаст"},
	{models.Service, "mot tüv то oil öl", "servic serviç maint inspe supervisory wartung ölwechsel manuten manteni серв техобсл техогляд масл олив мастил"},
}

// categoryNamed is empty for words that name no category.
func categoryNamed(text string) models.Category { return firstMeaning(categoryMeanings, text) }

// makeCosts makes the log's costs. A cost needs only a date and an amount.
func (r *reader) makeCosts() {
	for _, rec := range r.costs {
		rec.paid = r.decimals.amount(rec.total)
		if rec.total.value != 0 || rec.total.isEmpty() && r.table.hasUnreadCells() {
			rec.problem = cmp.Or(rec.problem, numberProblem(totalField, rec.total))
		}
		r.exchange(rec, 0)
		if rec.problem == "" && !models.InRange(models.Amount(rec.paid)) {
			rec.problem = fmt.Sprintf("The amount %s is too large.", quote(rec.total.text))
		}
	}
	// Oil comes in a few litres, and fuel in more.
	const leastFuel = 10
	if rec, found := lists.Find(r.costs, func(rec *record) bool { return rec.volume.value >= leastFuel }); found {
		r.warn("Line %d has a volume, but its type makes it a cost. If such rows are fills, write fuel as their type.", rec.line)
	}
	r.noteRows(r.costs, "there is no volume, and the note names a cost, so that is what it was taken for.", func(rec *record) bool { return rec.costByNote })
	for _, rec := range dropRefused(r.costs, &r.log.CostProblems) {
		cost := models.Cost{
			Date: rec.day, Category: cmp.Or(rec.category, models.Other), Amount: models.Amount(models.Round(rec.paid, models.AmountDecimals)),
			Title: r.storedLine(rec.title), Place: r.storedLine(rec.Station),
			Note: r.storedNote(string(rec.Note)), ForeignBill: rec.ForeignBill,
		}
		if !rec.odometer.isEmpty() {
			cost.Mileage = r.mileage(r.decimals.odometer(rec.odometer), r.units.ofDistance(rec))
		}
		if rec.odometer.value != 0 && (numberProblem(odometerField, rec.odometer) != "" || !models.InRange(cost.Mileage)) {
			r.note("A cost whose reading cannot be read is stored without one.")
			cost.Mileage = 0
		}
		r.log.Costs = append(r.log.Costs, Cost{Source: rec.source(), Cost: cost})
	}
}
