package logfile

import (
	"bytes"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// workbook reads an XLSX file with excelize.
type workbook struct {
	file     *excelize.File
	styles   []numberStyle
	from1904 bool
	// valuesOnly is set for a workbook that is too large to load.
	valuesOnly bool
	// computed has the result of each formula that has been computed.
	computed map[place]result
	// inputs counts the cells that formulas have read.
	inputs int
	// These are for the notes of the import.
	formulaNote, nameNote string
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

func openWorkbook(content []byte, files archive) (sheets []sheet, err error) {
	defer recoverAsDamaged(&err)
	cells, err := countCells(files)
	if err != nil {
		return nil, err
	}
	// With this limit excelize keeps every part in memory, so there is no temporary file to close.
	file, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{RawCellValue: true, UnzipXMLSizeLimit: models.MaxUnpackedImportBytes})
	if err != nil || len(file.GetSheetList()) == 0 {
		return nil, errDamaged
	}
	if len(file.GetSheetList()) > maxSheets {
		return nil, errTooManySheets
	}
	useUsualNames(file, files)
	properties := file.WorkBook.WorkbookPr
	w := &workbook{
		file: file, styles: numberStyles(file), from1904: properties != nil && properties.Date1904,
		valuesOnly: cells > maxLoadedCells, computed: map[place]result{},
	}
	for _, name := range file.GetSheetList() {
		visible, err := file.GetSheetVisible(name)
		if err != nil {
			w.nameNote = fmt.Sprintf("The sheet %s was not read, because Excel does not allow such a name. Rename it.", quote(name))
			continue
		}
		sheets = append(sheets, sheet{
			name: name, splits: []rows{splitWholeLines(w.rows(name, w.takeMerges(name)))},
			hidden: !visible, from1904: w.from1904, workbook: w,
		})
	}
	if len(sheets) == 0 {
		return nil, models.Errorf(models.InvalidInput, "%s", w.nameNote)
	}
	return sheets, nil
}

// useUsualNames renames the shared texts and the styles. The format allows any names, but excelize finds only the usual ones.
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

// notes says what could not be read. A sentence is empty if it does not apply.
func (w *workbook) notes() []string {
	const valuesOnly = "The workbook is so large that only its stored values were read: no number formats, merged cells, or formulas without a saved result."
	return []string{words.OnlyIf(w.valuesOnly, valuesOnly), w.formulaNote, w.nameNote}
}

// recoverAsDamaged is deferred around excelize, which can panic on a malformed file.
func recoverAsDamaged(err *error) {
	if recover() != nil {
		*err = errDamaged
	}
}

func (w *workbook) rows(sheet string, merged mergedAreas) rows {
	return func(yield func(row, error) bool) {
		stream, err := w.file.Rows(sheet)
		if err != nil {
			yield(row{}, errDamaged)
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
			if len(r.cells) > 0 && !yield(r.withMerges(merged, merges), nil) {
				return
			}
		}
	}
}

func (w *workbook) readRow(stream *excelize.Rows, sheet string, line int) (r row, err error) {
	defer recoverAsDamaged(&err)
	values, err := stream.Columns()
	if err != nil {
		return row{}, errDamaged
	}
	r.line = line
	for i, value := range values[:min(len(values), maxColumns)] {
		r.cells = append(r.cells, w.cell(place{sheet, image.Pt(i+1, line)}, value))
	}
	// Empty cells at the end must not make one header differ from the same header further down.
	for len(r.cells) > 0 && r.cells[len(r.cells)-1].text == "" {
		r.cells = r.cells[:len(r.cells)-1]
	}
	return r, nil
}

// cell says what a stored value means. Its type matters: the number 12.345 is a fraction, but the text "12.345" may mean thousands.
func (w *workbook) cell(at place, value string) cell {
	var kind excelize.CellType
	var style numberStyle
	if !w.valuesOnly {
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
		return cell{text: strconv.FormatBool(value == "1")}
	case w.valuesOnly && len(decimals) == 3: // it may be a text, so its column decides, as in a CSV file
	case err == nil && (kind == excelize.CellTypeNumber || kind == excelize.CellTypeUnset):
		return style.cell(number, w.from1904)
	}
	return cell{text: strings.Clone(strings.TrimSpace(value[:min(len(value), maxNoteBytes)]))} // a copy, so that a long text can be freed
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

// numberStyle is what a cell's number format says of its value.
type numberStyle struct {
	date bool
	// label is a currency or unit that the format shows beside the number.
	label string
}

func (s numberStyle) cell(number float64, from1904 bool) cell {
	if s.date {
		return cell{text: serialDate(number, from1904)}
	}
	return cell{text: strings.TrimSpace(models.FormatNumber(number) + " " + s.label), exact: true}
}

// numberStyles returns what each of a workbook's styles says, by the style's index.
func numberStyles(file *excelize.File) []numberStyle {
	if file.Styles.CellXfs == nil {
		return nil
	}
	custom := map[int]numberStyle{}
	if file.Styles.NumFmts != nil {
		for _, format := range file.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = parseNumberFormat(format.FormatCode)
		}
	}
	styles := make([]numberStyle, len(file.Styles.CellXfs.Xf))
	for i, xf := range file.Styles.CellXfs.Xf {
		if xf.NumFmtID == nil {
			continue
		}
		style, found := custom[*xf.NumFmtID]
		if !found {
			style.date = isBuiltInDate(*xf.NumFmtID)
		}
		styles[i] = style
	}
	return styles
}

// isBuiltInDate knows the formats of ECMA-376, part 1, 18.8.30.
func isBuiltInDate(id int) bool {
	return 14 <= id && id <= 22 || 27 <= id && id <= 36 || 45 <= id && id <= 47 || 50 <= id && id <= 58
}

// parseNumberFormat reads a code such as dd.mm.yyyy, #,##0.00 "грн" or [$€-407] 0.00.
func parseNumberFormat(code string) numberStyle {
	parser := nfp.NumberFormatParser()
	sections := parser.Parse(clip(code))
	if len(sections) == 0 {
		return numberStyle{}
	}
	var dateCodes, numberCodes, label string
	for _, token := range sections[0].Items { // the first section is for positive numbers
		switch token.TType {
		case nfp.TokenTypeDateTimes:
			dateCodes += token.TValue
		case nfp.TokenTypeZeroPlaceHolder, nfp.TokenTypeHashPlaceHolder:
			numberCodes += token.TValue
		case nfp.TokenTypeLiteral:
			label += token.TValue
		case nfp.TokenTypeCurrencyLanguage:
			sign, _, _ := strings.Cut(strings.Trim(token.TValue, "[]"), "-")
			label += strings.TrimPrefix(sign, "$")
		}
	}
	// Without quotes the start of "gal" is a date code. The "l" that is left must not mean litres.
	if dateCodes == "" && parseHeading(label).onlyUnits() {
		return numberStyle{label: strings.TrimSpace(label)}
	}
	return numberStyle{date: numberCodes == "" && strings.ContainsAny(dateCodes, "dmyDMY")}
}
