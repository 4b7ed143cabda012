package logfile

import (
	"errors"
	"fmt"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// Read also returns the errors of package sheet.
var (
	ErrNoLog         = errors.New("no table of a fuel log")
	ErrUnknownFormat = errors.New("unknown format")
)

// Errors of a file.
type (
	// QuestionsError says that a file can be read in more than one way.
	QuestionsError struct {
		Questions []Question
		// Causes are what could not be read, and may be why a question came up.
		Causes []Note
		// Columns is nil unless a question is about them.
		Columns *ColumnList
	}
	// NoColumnError names a field that every record needs, and that no column can hold.
	NoColumnError struct{ Field Field }
	// TripsOff counts trips that are not taken, because their toolset is off or the garage has no logbook.
	// Beside other records it is only a Note.
	TripsOff struct {
		NoLogbook bool
		Rows      int
	}
)

// Errors of a hint that does not fit the file.
type (
	// BadRoleError has a part of the columns argument that is not a role and a number.
	BadRoleError struct{ Pair string }
	// RepeatedRoleError has a part of it that repeats a role or a column.
	RepeatedRoleError struct{ Pair string }
	// PastLastColumnError has a column that the table lacks.
	PastLastColumnError struct {
		Column, Width int
		Columns       ColumnList
	}
	// NoVehicleError lists the vehicles that the file has.
	NoVehicleError struct {
		Wanted string
		Names  []string
	}
	// NoTankError lists the tanks that the file has.
	NoTankError struct {
		Wanted int
		Tanks  []int
	}
	// DateOrderError says that the file's dates prove the other order.
	DateOrderError struct{ Given, File models.DateOrder }
	// UnitError says that the file names another unit.
	UnitError struct {
		Given string
		File  cell.Unit
	}
)

// These texts are for programmers. Package wording has those for users.
func (e QuestionsError) Error() string      { return fmt.Sprintf("open questions: %#v", e.Questions) }
func (e NoColumnError) Error() string       { return "no column for " + e.Field.Role() }
func (e BadRoleError) Error() string        { return "bad role " + e.Pair }
func (e RepeatedRoleError) Error() string   { return "repeated role " + e.Pair }
func (e PastLastColumnError) Error() string { return fmt.Sprint("no column ", e.Column) }
func (e NoVehicleError) Error() string      { return "no vehicle " + e.Wanted }
func (e NoTankError) Error() string         { return fmt.Sprint("no tank ", e.Wanted) }
func (e DateOrderError) Error() string      { return "dates are not " + string(e.Given) }
func (e UnitError) Error() string           { return "unit is not " + e.Given }
func (e TripsOff) Error() string            { return "trips are off" }

func (TripsOff) isNote() {}
