package services

import (
	"encoding/json"
	"fmt"

	"qauto-starter/data"
)

// FindBrand returns one brand of the catalog with its models, as JSON.
func FindBrand(id string) (text string, found bool) {
	var brands []map[string]any
	_ = json.Unmarshal(data.CarCatalog, &brands) // the file is built in, and the test reads it
	for _, brand := range brands {
		if fmt.Sprint(brand["carBrandId"]) == id {
			encoded, err := json.Marshal(brand)
			return string(encoded), err == nil
		}
	}
	return "", false
}
