package fuellog

import (
	"errors"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"qauto-mcp/internal/models"
)

// workbook reads an XLSX file with excelize.
type workbook struct {
	file     *excelize.File
	styles   []numberStyle
	from1904 bool
	// sheets are by their names in lower case, because a formula may spell a name in any case.
	sheets   map[string]*sheetIndex
	formulas *calculator
	// textBytes counts the text that was read. It can be more than the file holds, because cells share their texts.
	textBytes int
}

func openWorkbook(files archive) (sheets []sheet, err error) {
	defer recoverAsDamaged(&err)
	survey, err := surveyWorkbook(files)
	if err != nil {
		return nil, err
	}
	// With this limit excelize keeps every part in memory, so there is no temporary file to close.
	file, err := excelize.OpenReader(&survey.content, excelize.Options{
		RawCellValue: true, UnzipXMLSizeLimit: models.MaxUnpackedImportBytes,
	})
	if err != nil {
		return nil, errDamaged()
	}
	properties := file.WorkBook.WorkbookPr
	w := &workbook{
		file:     file,
		styles:   numberStyles(file),
		from1904: properties != nil && properties.Date1904,
		sheets:   map[string]*sheetIndex{},
	}
	for _, listed := range file.WorkBook.Sheets.Sheet {
		name, index := listed.Name, survey.takeSheet(listed.ID)
		if index == nil || w.index(name) != nil {
			return nil, errDamaged()
		}
		w.sheets[strings.ToLower(name)] = index
		visible, err := file.GetSheetVisible(name)
		if err != nil {
			return nil, models.Errorf(models.InvalidInput, "A sheet has a name that Excel does not allow: %v. Rename it.", err)
		}
		sheets = append(sheets, sheet{name: name, splits: []rows{splitWholeLines(w.rows(name))}, hidden: !visible, from1904: w.from1904})
	}
	if len(sheets) == 0 {
		return nil, errDamaged()
	}
	w.formulas = newCalculator(w)
	return sheets, nil
}

func (w *workbook) index(sheet string) *sheetIndex { return w.sheets[strings.ToLower(sheet)] }

// recoverAsDamaged is deferred around excelize, which can panic on a malformed file.
func recoverAsDamaged(err *error) {
	if recover() != nil {
		*err = errDamaged()
	}
}

func (w *workbook) rows(sheet string) rows {
	return func(yield func(row, error) bool) {
		stream, err := w.file.Rows(sheet)
		if err != nil {
			yield(row{}, errDamaged())
			return
		}
		defer stream.Close()
		merges := map[int]merge{}
		for line := 1; stream.Next(); line++ {
			r, err := w.readRow(stream, sheet, line)
			if err != nil {
				yield(row{}, err)
				return
			}
			if first, _ := firstFilled(r.cells); first >= 0 && !yield(r.withMerges(w.index(sheet), merges), nil) {
				return
			}
		}
	}
}

func (w *workbook) readRow(stream *excelize.Rows, sheet string, line int) (r row, err error) {
	defer recoverAsDamaged(&err)
	values, err := stream.Columns()
	if err != nil {
		return row{}, errDamaged()
	}
	for _, value := range values {
		w.textBytes += len(value)
	}
	if w.textBytes > models.MaxUnpackedImportBytes {
		return row{}, errUnpacksTooLarge()
	}
	r = row{line: line, cells: make([]cell, 0, min(len(values), maxColumns))}
	for i, value := range values[:min(len(values), maxColumns)] {
		r.cells = append(r.cells, w.cell(place{sheet, i + 1, line}, value))
	}
	if w.formulas.steps > maxFormulaSteps {
		return row{}, errTooManyFormulas()
	}
	// Empty cells at the end must not make one header differ from the same header further down.
	for len(r.cells) > 0 && r.cells[len(r.cells)-1].text == "" {
		r.cells = r.cells[:len(r.cells)-1]
	}
	return r, nil
}

// place is where a cell is. Columns and lines count from 1.
type place struct {
	sheet        string
	column, line int
}

func (p place) name() string {
	name, _ := excelize.CoordinatesToCellName(p.column, p.line) // every place is inside a sheet
	return name
}

// cell turns the stored text of a cell into what the cell means.
func (w *workbook) cell(at place, stored string) cell {
	info := w.index(at.sheet).find(at.column, at.line)
	value, err := w.value(at, info.kind, stored)
	if failure, failed := errors.AsType[formulaError](err); failed {
		return failure.cell(at)
	}
	switch value := value.(type) {
	case float64:
		var style numberStyle
		if 0 <= info.style && int(info.style) < len(w.styles) {
			style = w.styles[info.style]
		}
		return style.cell(value, w.from1904)
	case bool:
		return cell{text: strconv.FormatBool(value)}
	case string:
		return cell{text: strings.TrimSpace(value)}
	}
	return cell{}
}

// value returns a float64, a bool, a string, or nil for an empty cell.
// The kind matters: the number 12.345 is a fraction, but the text "12.345" may mean thousands.
func (w *workbook) value(at place, kind cellKind, stored string) (any, error) {
	switch kind {
	case unsavedCell:
		return w.formulas.result(at)
	case boolCell:
		return stored == "1", nil
	case numberCell:
		if number, err := strconv.ParseFloat(strings.TrimSpace(stored), 64); err == nil {
			return number, nil
		}
	}
	if stored == "" {
		return nil, nil
	}
	return strings.Clone(clip(stored)), nil // a copy, so that a long text can be freed
}
