package economy

import "qauto-mcp/internal/models"

// Facts are the report's notes, for the page.
func (r FuelReport) Facts() (facts []models.Fact) {
	for _, car := range r.Cars {
		facts = append(facts, models.FactsOf(car.CarID, r.Notes[car.CarID]...)...)
		facts = append(facts, models.FactsOf(car.CarID, r.Trends[car.CarID])...)
	}
	return append(facts, models.FactsOf(0, r.Caveats...)...)
}

// Facts are the report's notes, for the page.
func (r CostReport) Facts() (facts []models.Fact) {
	for _, car := range r.Cars {
		facts = append(facts, models.FactsOf(car.CarID, r.Notes[car.CarID]...)...)
	}
	return facts
}

// Facts are each car's main fuel with its margin, and then all the findings, for the page.
func (o Overview) Facts() (facts []models.Fact) {
	for _, car := range o.Cars {
		facts = append(facts, models.FactsOf(car.Figures.CarID, car.MainFuel)...)
	}
	for _, found := range o.Findings {
		if found.Note == nil {
			facts = append(facts, models.FactsOf(found.CarID, found.Reminder)...)
		}
		facts = append(facts, models.FactsOf(found.CarID, found.Note)...)
	}
	return facts
}
