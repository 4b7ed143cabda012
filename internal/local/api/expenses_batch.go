package api

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// addBatch stores all the records of a batch or none, and answers with their car.
func addBatch(r *request) (any, error) {
	batch, err := readBatch(r)
	if err != nil {
		return nil, err
	}
	car, err := r.book.AddBatch(r.Context(), batch)
	if order, ok := errors.AsType[logbook.OutOfOrder](err); ok {
		return nil, notRising(order) // QAuto's words would not say which of the fills it is
	}
	return car, err
}

func readBatch(r *request) (ledger.Batch, error) {
	var sent struct {
		ledger.Batch
		// Car is the body of a new car, instead of carId.
		Car          *json.RawMessage `json:"car"`
		ForceMileage bool             `json:"forceMileage"`
	}
	raw, err := io.ReadAll(http.MaxBytesReader(r.reply, r.Body, models.MaxBatchBytes))
	if err == nil {
		err = json.Unmarshal(raw, &sent)
	}
	batch := sent.Batch
	if r.plain {
		batch.LogbookBatch, batch.Expenses = models.LogbookBatch{}, plainList(batch.Expenses)
	}
	records := len(batch.Expenses) + batch.Size()
	if err != nil || records == 0 || max(records, len(batch.Rows)) > models.MaxImportRows {
		return batch, badRequest("Request body must be a JSON object of at most %d MiB, "+
			"with 1 to %d expenses that have numbers and YYYY-MM-DD dates", models.MaxBatchBytes>>20, models.MaxImportRows)
	}
	if code, _ := models.CurrencyName(batch.Currency).Parse(); code != batch.Currency {
		return batch, notFound("Currency not found")
	}
	if (batch.CarID == 0) == (sent.Car == nil) {
		return batch, badRequest("Either carId or car is required, but not both")
	}
	r.book.Force = sent.ForceMileage
	if sent.Car == nil {
		return batch, nil
	}

	body, err := jsonBody(*sent.Car)
	if err != nil {
		return batch, err
	}
	read := body.catalogCar
	if body.has("brand") {
		read = body.customCar
	}
	car, err := withDetails(r, body, read())
	batch.NewCar = &car
	return batch, err
}
