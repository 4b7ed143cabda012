package api

import (
	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/models"
)

// listCosts gives the newest first when it is asked to, or to filter. Otherwise it lists as for any kind of record.
func listCosts(r *request) (any, error) {
	query, err := r.query("carId", "page", "limit", "offset")
	if err != nil {
		return nil, err
	}
	dates, err := r.dates()
	if err != nil {
		return nil, err
	}
	texts := r.URL.Query()
	filter := models.CostFilter{Dates: dates, Category: models.Category(texts.Get("category"))}
	switch order := texts.Get("order"); {
	case filter.Validate() != nil:
		return nil, badRequest(`"category" must be a category of costs`)
	case order != "" && order != "newest":
		return nil, badRequest(`"order" must be newest`)
	case order == "" && filter == (models.CostFilter{}) && query["offset"] == 0:
		return listRecords(ledger.Costs)(r)
	}
	number, page := query.page(models.LongestPage)
	costs, total, err := r.book.ListCosts(r.Context(), models.ID(query["carId"]), filter, page)
	return paged{items: costs, number: number, total: total}, err
}
