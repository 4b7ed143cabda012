package api

import (
	"cmp"
	"errors"
	"net/http"

	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// recordRoutes are the routes of a kind of record that QAuto does not have. Each write is safe to repeat.
func recordRoutes[T ledger.Record](records ledger.Records[T], list handler) []route {
	path := "/api/" + models.KindOf[T]().Collection()
	return []route{
		{"GET " + path, http.StatusOK, signedIn(list)},
		{"POST " + path, http.StatusOK, signedIn(withBody(addRecord(records)))},
		{"GET " + path + "/{id}", http.StatusOK, signedIn(getRecord(records))},
		{"PUT " + path + "/{id}", http.StatusOK, signedIn(withBody(updateRecord(records)))},
		{"DELETE " + path + "/{id}", http.StatusOK, signedIn(deleteRecord(records))},
	}
}

func listRecords[T ledger.Record](records ledger.Records[T]) handler {
	return func(r *request) (any, error) {
		query, err := r.query("carId", "page", "limit")
		if err != nil {
			return nil, err
		}
		number, page := query.page(models.LongestPage)
		items, total, err := records.Page(r.Context(), r.book, models.ID(query["carId"]), page)
		return paged{items: items, number: number, total: total}, err
	}
}

// listDated gives the newest first when it is asked to, or to filter. Otherwise it lists as for any kind of record.
func listDated[T ledger.Record](records ledger.Records[T]) handler {
	return func(r *request) (any, error) {
		if asked := r.URL.Query(); cmp.Or(asked.Get("order"), asked.Get("from"), asked.Get("to"), asked.Get("offset")) == "" {
			return listRecords(records)(r)
		}
		return listNewest(r, func(car models.ID, dates models.DateRange, page models.Page) ([]T, int, error) {
			return records.Newest(r.Context(), r.book, car, dates, page)
		})
	}
}

// listNewest reads the parameters of a list by day, and answers with the page that read returns for them.
func listNewest[T any](r *request, read func(models.ID, models.DateRange, models.Page) ([]T, int, error)) (any, error) {
	query, err := r.query("carId", "page", "limit", "offset")
	if err != nil {
		return nil, err
	}
	dates, err := r.dates()
	if err != nil {
		return nil, err
	}
	if order := r.URL.Query().Get("order"); order != "" && order != "newest" {
		return nil, badRequest(`"order" must be newest`)
	}
	number, page := query.page(models.LongestPage)
	items, total, err := read(models.ID(query["carId"]), dates, page)
	return paged{items: items, number: number, total: total}, err
}

func getRecord[T ledger.Record](records ledger.Records[T]) handler {
	return func(r *request) (any, error) { return records.Get(r.Context(), r.book, r.id()) }
}

// addRecord answers a repeat with the stored record.
func addRecord[T ledger.Record](records ledger.Records[T]) bodyHandler {
	return func(r *request, body *body) (any, error) {
		sent := decode[T](body)
		if body.err != nil {
			return nil, body.err
		}
		added, err := records.Add(r.Context(), r.book, sent)
		if repeat, found := errors.AsType[logbook.Repeat](err); found {
			return repeat.Of, nil
		}
		return added, err
	}
}

func updateRecord[T ledger.Record](records ledger.Records[T]) bodyHandler {
	return func(r *request, body *body) (any, error) {
		sent := decode[T](body)
		if body.err != nil {
			return nil, body.err
		}
		return records.Update(r.Context(), r.book, r.id(), sent)
	}
}

func deleteRecord[T ledger.Record](records ledger.Records[T]) handler {
	return func(r *request) (any, error) { return records.Delete(r.Context(), r.book, r.id()) }
}
