package fuellog

import (
	"io"

	"qauto-mcp/internal/models"
)

// Entry is a fill to export, with the name of its car.
type Entry struct {
	Car string
	models.Expense
}

// Write writes entries as a file that Read gives back unchanged.
func Write(io.Writer, models.FileFormat, models.Settings, []Entry) error {
	return models.Errorf(models.InvalidInput, "No format is known yet.")
}
