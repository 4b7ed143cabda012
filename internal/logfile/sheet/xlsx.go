package sheet

import (
	"bytes"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// workbook reads an XLSX file with excelize.
type workbook struct {
	file     *excelize.File
	styles   []numberStyle
	from1904 bool
	doubts   Doubts
	// computed has the result of each formula that has been computed.
	computed map[place]result
	// inputs counts the cells that formulas have read.
	inputs int
}

// place is where a cell is. X is its column and Y its line, both from 1.
type place struct {
	sheet string
	image.Point
}

func (p place) name() string {
	name, _ := excelize.CoordinatesToCellName(p.X, p.Y) // every place is inside a sheet
	return name
}

func openWorkbook(content []byte, files archive) (sheets []Sheet, err error) {
	defer recoverAsDamaged(&err)
	// excelize would take a damaged sheet for an empty one.
	if slices.ContainsFunc(files, isDamaged) {
		return nil, ErrDamaged
	}
	cells, err := countCells(files)
	if err != nil {
		return nil, err
	}
	// With this limit excelize keeps every part in memory, so there is no temporary file to close.
	options := excelize.Options{RawCellValue: true, UnzipXMLSizeLimit: models.MaxUnpackedImportBytes}
	file, err := excelize.OpenReader(bytes.NewReader(content), options)
	if err != nil || len(file.GetSheetList()) == 0 {
		return nil, ErrDamaged
	}
	if len(file.GetSheetList()) > MaxSheets {
		return nil, ErrTooManySheets
	}
	useUsualNames(file, files)
	properties := file.WorkBook.WorkbookPr
	w := &workbook{
		file: file, styles: numberStyles(file), from1904: properties != nil && properties.Date1904,
		doubts: Doubts{ValuesOnly: cells > maxLoadedCells}, computed: map[place]result{},
	}
	w.mendFormulas(files)
	for _, name := range file.GetSheetList() {
		visible, err := file.GetSheetVisible(name)
		if err != nil {
			w.doubts.SkippedSheet = &BadSheetNameError{Name: name}
			continue
		}
		sheets = append(sheets, Sheet{
			Name: name, Splits: []Rows{splitWholeLines(w.rows(name, w.takeMerges(name)))},
			Hidden: !visible, From1904: w.from1904, doubts: &w.doubts,
		})
	}
	if len(sheets) == 0 {
		return nil, *w.doubts.SkippedSheet
	}
	return sheets, nil
}

// useUsualNames renames the shared texts and the styles.
// The format allows any names, but excelize finds only the usual ones.
func useUsualNames(file *excelize.File, files archive) {
	usualNames := map[string]string{"sst": "xl/sharedStrings.xml", "styleSheet": "xl/styles.xml"}
	for _, part := range files {
		usualName := usualNames[rootElement(part)]
		if data, found := file.Pkg.Load(part.Name); found && usualName != "" {
			file.Pkg.Store(usualName, data)
		}
	}
	file.Styles = nil
	_, _ = file.GetStyle(0) // this reads the styles again
}

// recoverAsDamaged is deferred around excelize, which can panic on a malformed file.
func recoverAsDamaged(err *error) {
	if recover() != nil {
		*err = ErrDamaged
	}
}

func (w *workbook) rows(sheet string, merged mergedAreas) Rows {
	return func(yield func(Row, error) bool) {
		stream, err := w.file.Rows(sheet)
		if err != nil {
			yield(Row{}, ErrDamaged)
			return
		}
		defer stream.Close()
		merges := map[int]Merge{}
		for line := 1; stream.Next(); line++ {
			r, err := w.readRow(stream, sheet, line)
			if err != nil {
				yield(Row{}, err)
				return
			}
			if len(r.Cells) > 0 && !yield(r.withMerges(merged, merges), nil) {
				return
			}
		}
	}
}

func (w *workbook) readRow(stream *excelize.Rows, sheet string, line int) (r Row, err error) {
	defer recoverAsDamaged(&err)
	values, err := stream.Columns()
	if err != nil {
		return Row{}, ErrDamaged
	}
	r.Line = line
	for i, value := range values[:min(len(values), MaxColumns)] {
		r.Cells = append(r.Cells, w.cell(place{sheet, image.Pt(i+1, line)}, value))
	}
	// Empty cells at the end must not make one header differ from the same header further down.
	for len(r.Cells) > 0 && r.Cells[len(r.Cells)-1].Text == "" {
		r.Cells = r.Cells[:len(r.Cells)-1]
	}
	return r, nil
}

// cell says what a stored value means.
// Its type matters: the number 12.345 is a fraction, but the text "12.345" may mean thousands.
func (w *workbook) cell(at place, value string) cell.Cell {
	var kind excelize.CellType
	var style numberStyle
	if !w.doubts.ValuesOnly {
		// These fail only for a sheet that cannot be loaded. Its cells are then plain values.
		kind, _ = w.file.GetCellType(at.sheet, at.name())
		if id, _ := w.file.GetCellStyle(at.sheet, at.name()); 0 <= id && id < len(w.styles) {
			style = w.styles[id]
		}
		if value == "" {
			value, kind = w.formulaValue(at), excelize.CellTypeUnset
		}
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
	_, decimals, _ := strings.Cut(value, ".")
	switch {
	case kind == excelize.CellTypeBool:
		return cell.Cell{Text: strconv.FormatBool(value == "1")}
	case w.doubts.ValuesOnly && len(decimals) == 3: // it may be a text, so its column decides, as in a CSV file
	case err == nil && (kind == excelize.CellTypeNumber || kind == excelize.CellTypeUnset):
		return style.cell(number, w.from1904)
	}
	// This is a copy, so that a long text can be freed.
	return cell.Cell{Text: strings.Clone(strings.TrimSpace(value[:min(len(value), maxCellBytes)]))}
}

// parseArea reads "B2" or "$A$1:C3". As in any Rectangle, Max is just outside.
func parseArea(reference string) (area image.Rectangle, err error) {
	for corner := range strings.SplitSeq(reference, ":") {
		column, line, err := excelize.CellNameToCoordinates(corner)
		if err != nil {
			return image.Rectangle{}, err
		}
		area = area.Union(image.Rect(column, line, column+1, line+1))
	}
	return area, nil
}
