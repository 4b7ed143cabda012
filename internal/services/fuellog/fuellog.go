// Package fuellog turns the bytes of a fuel log into fills, and fills into a file. It does no I/O of its own.
package fuellog

import "qauto-mcp/internal/models"

// Fill is one purchase of fuel, in the account's distance unit and in litres.
type Fill struct {
	Line      int
	Date      models.Date
	Mileage   models.Mileage
	Liters    models.Liters
	TotalCost models.Money
}

// Log accounts for every row of a file: each is a fill, not fuel, or a problem.
type Log struct {
	Format   string
	Fills    []Fill
	NotFuel  int
	Problems []models.Problem
	Notes    []string
}

// Read recognises the layout of a file and returns its rows.
func Read([]byte, models.Settings, models.FileHints) (Log, error) {
	return Log{}, models.Errorf(models.InvalidInput, "No layout is known yet.")
}
