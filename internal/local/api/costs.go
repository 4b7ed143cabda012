package api

import (
	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/models"
)

// listCosts also takes a category.
func listCosts(r *request) (any, error) {
	filter := models.CostFilter{Category: models.Category(r.URL.Query().Get("category"))}
	if filter.Category == "" {
		return listDated(ledger.Costs)(r)
	}
	if filter.Validate() != nil {
		return nil, badRequest(`"category" must be a category of costs`)
	}
	return listNewest(r, func(car models.ID, dates models.DateRange, page models.Page) ([]models.Cost, int, error) {
		filter.Dates = dates
		return r.book.CostsOfCategory(r.Context(), car, filter, page)
	})
}
