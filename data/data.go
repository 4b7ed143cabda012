// Package data holds the facts about QAuto that are built into the binary.
package data

import _ "embed"

// CarCatalog is QAuto's brands and models, as JSON in the shape of models.Catalog.
//
//go:embed car_catalog.json
var CarCatalog []byte
