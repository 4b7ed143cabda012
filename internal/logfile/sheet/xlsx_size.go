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
			if number > excelize.TotalRows { // excelize would stop reading here, with no error
				return ErrDamaged
			}
			if number <= lastRow {
				*size += unnumberedRow
			}
			column, lastRow = 0, max(lastRow+1, number)
		case "c":
			next, line, _ := excelize.CellNameToCoordinates(position(tag))
			*size += max(next-column, 1)
			column, lastRow = max(next, column+1), max(lastRow, line)
			lastUsedRow = lastRow
		case "mergeCell":
			*size += mergedCell
		case "f":
			if attribute(tag, "t") == "array" {
				*size += arraySize(decoder, tag)
				depth--
			}
		case "v", "is", "t": // parts of a cell or a text
		default:
			*size++
		}
	}
	return ErrDamaged
}

// arraySize reads an array formula to its end. excelize makes every cell of its range, each with a copy of its text.
func arraySize(decoder *xml.Decoder, tag xml.StartElement) int {
	var formula string
	_ = decoder.DecodeElement(&formula, &tag) // the decoder's next token repeats any error
	area, _ := parseArea(attribute(tag, "ref"))
	return area.Max.Y + area.Dy()*area.Max.X*(1+len(formula)/usualFormulaBytes)
}

// position is a row's number or a cell's name. Both may be left out.
func position(tag xml.StartElement) string { return attribute(tag, "r") }

func attribute(tag xml.StartElement, name string) string {
	found, _ := lists.Find(tag.Attr, func(a xml.Attr) bool { return a.Name.Local == name })
	return found.Value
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
