// Package data holds the facts about QAuto that are built into the binary.
package data

import (
	_ "embed"
	"encoding/json"

	"qauto-mcp/internal/models"
)

var (
	//go:embed car_catalog.json
	carCatalog []byte
	//go:embed instructions.json
	instructions []byte

	// Catalog is QAuto's brands and models.
	Catalog = decode[models.Catalog](carCatalog)
	// Instructions is the repair manuals known from public evidence. Hosted QAuto has more, under other ids.
	Instructions = decode[[]models.Instruction](instructions)
)

func decode[T any](file []byte) (value T) {
	if err := json.Unmarshal(file, &value); err != nil {
		panic(err) // the files are part of the binary
	}
	return value
}
