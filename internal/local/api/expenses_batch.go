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
	batches, err := readBatches(r)
	if err != nil {
		return nil, err
	}
	car, err := r.book.AddBatch(r.Context(), batches...)
	if order, ok := errors.AsType[logbook.OutOfOrder](err); ok {
		return nil, notRising(order) // QAuto's words would not say which of the fills it is
	}
	return car, err
}

// sentBatch is the records of one car.
type sentBatch struct {
	ledger.Batch
	// Car is the body of a new car, instead of carId.
	Car *json.RawMessage `json:"car"`
}

func readBatches(r *request) ([]ledger.Batch, error) {
	var sent struct {
		sentBatch
		// Others are those of more cars. They need the logbook.
		Others       []sentBatch `json:"others"`
		ForceMileage bool        `json:"forceMileage"`
	}
	raw, err := io.ReadAll(http.MaxBytesReader(r.reply, r.Body, models.MaxBatchBytes))
	if err == nil {
		err = json.Unmarshal(raw, &sent)
	}
	if r.plain {
		sent.LogbookBatch, sent.Expenses, sent.Others = models.LogbookBatch{}, plainList(sent.Expenses), nil
	}
	all := append([]sentBatch{sent.sentBatch}, sent.Others...)
	var records, rows int
	for _, batch := range all {
		records, rows = records+len(batch.Expenses)+batch.Size(), rows+len(batch.Rows)
	}
	isEmpty := records == 0 && (r.plain || sent.Car == nil)
	if err != nil || isEmpty || max(records, rows) > models.MaxImportRows || len(all) > models.MaxCars {
		return nil, badRequest("Request body must be a JSON object of at most %d MiB, "+
			"with 1 to %d expenses that have numbers and YYYY-MM-DD dates", models.MaxBatchBytes>>20, models.MaxImportRows)
	}

	r.book.Force = sent.ForceMileage
	batches := make([]ledger.Batch, len(all))
	for i, batch := range all {
		if batches[i], err = readBatch(r, batch); err != nil {
			return nil, err
		}
	}
	return batches, nil
}

func readBatch(r *request, sent sentBatch) (ledger.Batch, error) {
	batch := sent.Batch
	if code, _ := models.CurrencyName(batch.Currency).Parse(); code != batch.Currency {
		return batch, notFound("Currency not found")
	}
	if (batch.CarID == 0) == (sent.Car == nil) {
		return batch, badRequest("Either carId or car is required, but not both")
	}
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
