package fuellog

import (
	"cmp"
	"encoding/xml"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// sheetIndex holds what excelize leaves out when it streams a sheet: the kind and style of each cell, and the merged cells.
// To tell these it would load the whole sheet, which takes 1 GB for 100,000 rows of 15 columns.
type sheetIndex struct {
	// cells are in reading order. Texts and empty cells are left out.
	cells []cellInfo
	// merges has the last line of each merged cell, by the column and line where it starts.
	merges map[image.Point]int
	size   sheetSize

	// The rest is the state of the pass over the XML.
	current                       cellInfo
	cellType                      string
	inValue, hasValue, hasFormula bool
	sharedTexts                   int
}

// sheetSize counts empty rows and cells too. Any other XML element counts as a cell.
type sheetSize struct{ rows, unnumberedRows, cells, merges, mostSharedTexts int }

type cellInfo struct {
	line, style int32
	column      int16
	kind        cellKind
}

type cellKind uint8

const (
	textCell cellKind = iota
	numberCell
	boolCell
	errorCell
	// unsavedCell has a formula, but no saved result.
	unsavedCell
)

func newSheetIndex() *sheetIndex { return &sheetIndex{merges: map[image.Point]int{}} }

func (x *sheetIndex) find(column, line int) cellInfo {
	i, found := slices.BinarySearchFunc(x.cells, line, func(c cellInfo, line int) int {
		return cmp.Or(int(c.line)-line, int(c.column)-column)
	})
	if !found {
		return cellInfo{}
	}
	return x.cells[i]
}

func (x *sheetIndex) visit(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		return x.start(token)
	case xml.CharData:
		x.hasValue = x.hasValue || x.inValue
	case xml.EndElement:
		x.inValue = false
		if token.Name.Local == "c" {
			x.endCell()
		}
	}
	return nil
}

func (x *sheetIndex) start(tag xml.StartElement) error {
	switch tag.Name.Local {
	case "row":
		return x.startRow(attribute(tag, "r"))
	case "c":
		return x.startCell(tag)
	case "f":
		x.hasFormula = true
	case "v", "is", "t":
		x.inValue = true
		x.hasValue = x.cellType == "str" // a saved text may be empty
	case "mergeCell":
		x.size.merges++
		if area, _ := parseArea(attribute(tag, "ref")); area.Dy() > 1 {
			x.merges[area.Min] = area.Max.Y - 1
		}
	default:
		x.size.cells++
	}
	return nil
}

func (x *sheetIndex) startRow(number string) error {
	line, err := strconv.Atoi(number)
	if err != nil {
		line = x.size.rows + 1
		x.size.unnumberedRows++
	}
	if line > excelize.TotalRows {
		return errTooManyRows()
	} else if line <= x.size.rows {
		return errDamaged()
	}
	x.size.rows, x.sharedTexts, x.current = line, 0, cellInfo{}
	return nil
}

func (x *sheetIndex) startCell(tag xml.StartElement) error {
	previous := int(x.current.column)
	column, line := previous+1, x.size.rows
	if name := attribute(tag, "r"); name != "" {
		column, line, _ = excelize.CellNameToCoordinates(name) // a bad name gives -1
	}
	style, err := strconv.ParseInt(cmp.Or(attribute(tag, "s"), "0"), 10, 32)
	// excelize would put such a cell in the wrong place, or leave it out.
	if err != nil || line != x.size.rows || column <= previous || column > excelize.MaxColumns {
		return errDamaged()
	}
	x.size.cells += column - previous
	x.current = cellInfo{line: int32(line), column: int16(column), style: int32(style)}
	x.cellType, x.hasValue, x.hasFormula = attribute(tag, "t"), false, false
	return nil
}

func (x *sheetIndex) endCell() {
	switch {
	case x.hasFormula && !x.hasValue:
		x.current.kind = unsavedCell
	case !x.hasValue:
	case x.cellType == "", x.cellType == "n":
		x.current.kind = numberCell
	case x.cellType == "b":
		x.current.kind = boolCell
	case x.cellType == "e":
		x.current.kind = errorCell
	case x.cellType == "s":
		x.sharedTexts++
		x.size.mostSharedTexts = max(x.size.mostSharedTexts, x.sharedTexts)
	}
	if x.current.kind != textCell {
		x.cells = append(x.cells, x.current)
	}
}

// parseArea reads "B2" or "$A$1:C3". X is the column and Y is the line. As in any Rectangle, Max is just outside.
func parseArea(reference string) (image.Rectangle, error) {
	var area image.Rectangle
	for corner := range strings.SplitSeq(reference, ":") {
		column, line, err := excelize.CellNameToCoordinates(corner)
		if err != nil {
			return image.Rectangle{}, err
		}
		area = area.Union(image.Rect(column, line, column+1, line+1))
	}
	return area, nil
}
