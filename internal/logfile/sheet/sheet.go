// Package sheet turns the bytes of a file into rows of cells, and rows of values into the bytes of a file.
//
// [Open] reads text, a zip of text files, or an XLSX workbook. [WriteCSV] and [WriteXLSX] write an export.
// The package does not know what a column means, and opens no file itself.
package sheet

import (
	"iter"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

const (
	// MaxColumns is far more than any log has. Cells to the right of it are not read.
	MaxColumns = 256
	// MaxSheets bounds the sheets of a workbook and the text files of a zip.
	MaxSheets = 200
	// MaxRows leaves room for titles and headers beside the records of one import.
	MaxRows = models.MaxImportRows + 10_000
	// maxCellBytes is more than the longest note that can be stored, in any script.
	maxCellBytes = 8 << 10
)

// Sheet is a text file, or one sheet of a workbook.
type Sheet struct {
	Name string
	// Splits are the ways to cut it into cells. Only the caller can tell which of them gives a table.
	Splits []Rows
	Hidden bool
	// From1904 says that its dates count days from 1904.
	From1904 bool
	// doubts grow while a workbook's rows are read. Its sheets share them.
	doubts *Doubts
	isText bool
}

// IsText is false for a sheet of a workbook.
func (s Sheet) IsText() bool { return s.isText }

// Rows yields the rows that are not empty. It can be read more than once.
type Rows = iter.Seq2[Row, error]

// Row is valid until the next row is read, because its cells are reused.
type Row struct {
	// Line counts from 1.
	Line  int
	Cells []cell.Cell
	// Text is what the cells were cut from, at each Separator. Both are empty for a workbook's own cells.
	Text      string
	Separator byte
	// merges has the latest merged cell of each column.
	merges map[int]Merge
}

// At returns an empty cell for a column that the row lacks.
func (r Row) At(column int) cell.Cell {
	if column < 0 || column >= len(r.Cells) {
		return cell.Cell{}
	}
	return r.Cells[column]
}

// FirstFilled returns the column of the first cell with text, or -1, and whether it is the only one.
func (r Row) FirstFilled() (column int, alone bool) {
	column = -1
	for i, c := range r.Cells {
		if c.Text == "" {
			continue
		}
		if column >= 0 {
			return column, false
		}
		column = i
	}
	return column, column >= 0
}
