package models

import "errors"

// Source is where a record stands in a file, and how it is written there.
type Source struct {
	// Line is the line in the file, or the row in a workbook's sheet. It counts from 1.
	Line                        int
	WrittenDate, WrittenReading string
	// ReadingWorkedOut says that the file has no reading here, but trip distances that were added up.
	ReadingWorkedOut bool
	// Key is the same each time that the row is read. The import sets it.
	Key string
}

// Origin gives the Source of any kind of row.
func (s Source) Origin() Source { return s }

// FillRow is a fill of a file, in the account's units.
type FillRow struct {
	Source
	Expense
}

// CostRow is a cost of a file.
type CostRow struct {
	Source
	Cost
}

// FileRow is a file of our own zip. Its Kind and Line say which row of the workbook it is attached to.
type FileRow struct {
	Line int
	// Path is where it lies in the zip.
	Path string
	File
}

// Entry returns the cost.
func (r CostRow) Entry() Cost { return r.Cost }

// TripRow is a trip of a file. Its figures are not Measured yet.
type TripRow struct {
	Source
	Trip
}

// Entry returns the trip.
func (r TripRow) Entry() Trip { return r.Trip }

// ImportedRow remembers which record a file's row became. It stays when that record is corrected or deleted.
type ImportedRow struct {
	ID       ID     `json:"id,omitempty"`
	CarID    ID     `json:"carId,omitempty"`
	Key      string `json:"key"`
	Kind     Kind   `json:"kind"`
	RecordID ID     `json:"recordId"`
}

// Validate checks the key, which a client chooses.
func (r ImportedRow) Validate() error {
	return errors.Join(checkLine("key", r.Key), checkLine("kind", string(r.Kind)))
}

// Ref implements Record.
func (r ImportedRow) Ref() Ref { return Ref{RowKind, r.ID, r.CarID} }
