// Package data builds the catalog into the program, so that a host can start it from any folder.
package data

import _ "embed"

// CarCatalog is QAuto's brands and their models, as JSON.
//
//go:embed car_catalog.json
var CarCatalog []byte
