package sheet

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"

	"qauto-mcp/internal/lists"
)

// excelize limits the bytes that it unpacks, but not the memory that they become: one cell in the last column makes
// it allocate 16,384. It also stops at broken XML without an error. So a workbook is measured before it is opened.
const (
	// MaxElements limits the shared texts and styles, which are always held in memory.
	MaxElements = 1_000_000
	// MaxCells limits the time. It counts the empty cells before a cell too.
	MaxCells = 100_000_000
	// maxLoadedCells limits the memory. A larger workbook is read row by row, which gives only its values.
	maxLoadedCells = 400_000
	maxXMLDepth    = 64
)

// countCells returns the size of all sheets, as a number of cells.
func countCells(files archive) (cells int, err error) {
	elements := 0
	for _, file := range files {
		switch rootElement(file) {
		case "worksheet":
			err = addSize(&cells, file)
		case "workbook", "sst", "styleSheet", "calcChain", "Relationships":
			err = addSize(&elements, file)
		}
		if err != nil {
			return 0, ErrDamaged
		}
	}
	switch {
	case elements > MaxElements:
		return 0, ErrTooManyElements
	case cells > MaxCells:
		return 0, ErrTooManyCells
	}
	return cells, nil
}

// addSize counts the elements of one part, and the gaps between its rows and cells.
func addSize(size *int, file *zip.File) error {
	part, err := file.Open()
	if err != nil {
		return err
	}
	defer part.Close()
	// These take excelize as much time as so many cells.
	const unnumberedRow, mergedCell, emptyRowsPerCell = 30, 20, 4
	decoder := xml.NewDecoder(part)
	var depth, column, lastRow, lastUsedRow int
	for depth <= maxXMLDepth {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			*size += lastUsedRow + (lastRow-lastUsedRow)/emptyRowsPerCell
			return nil
		} else if err != nil {
			return err
		}
		if _, isEnd := token.(xml.EndElement); isEnd {
			depth--
		}
		tag, isStart := token.(xml.StartElement)
		if !isStart {
			continue
		}
		depth++
		switch tag.Name.Local {
		case "row":
			number, _ := strconv.Atoi(position(tag))
			if number <= lastRow {
				*size += unnumberedRow
			}
			column, lastRow = 0, max(lastRow+1, min(number, excelize.TotalRows))
		case "c":
			next, line, _ := excelize.CellNameToCoordinates(position(tag))
			*size += max(next-column, 1)
			column, lastRow = max(next, column+1), max(lastRow, line)
			lastUsedRow = lastRow
		case "mergeCell":
			*size += mergedCell
		case "v", "f", "is", "t": // parts of a cell or a text
		default:
			*size++
		}
	}
	return ErrDamaged
}

// position is a row's number or a cell's name. Both may be left out.
func position(tag xml.StartElement) string {
	attribute, _ := lists.Find(tag.Attr, func(a xml.Attr) bool { return a.Name.Local == "r" })
	return attribute.Value
}

// rootElement tells what kind of part a file is. It is empty if the file is not XML.
func rootElement(file *zip.File) string {
	content, err := file.Open()
	if err != nil {
		return ""
	}
	defer content.Close()
	var root xml.StartElement
	for decoder := xml.NewDecoder(io.LimitReader(content, 1<<20)); root.Name.Local == "" && err == nil; {
		var token xml.Token
		token, err = decoder.RawToken()
		root, _ = token.(xml.StartElement)
	}
	return root.Name.Local
}
