package fuellog

import (
	"fmt"
	"strings"

	"github.com/xuri/efp"
	"github.com/xuri/excelize/v2"

	"qauto-mcp/internal/models"
)

const (
	// maxFormulaBytes is Excel's own limit.
	maxFormulaBytes = 8192
	// maxRangeCells limits one range, such as A1:B20.
	maxRangeCells = 500
	// maxFormulaDepth limits how deep brackets and references to other formulas go.
	maxFormulaDepth = 1000
	// maxFormulaSteps limits the work for one workbook. A step is one part of a formula, or one cell that it reads.
	maxFormulaSteps = 1_000_000
	// To read a formula, excelize loads its whole sheet. The memory grows with the cells, and the time with the square of the other two.
	maxLoadedCells, maxLoadedMerges, maxUnnumberedRows = 1_000_000, 2000, 20_000
)

func errTooManyFormulas() error {
	return models.Errorf(models.InvalidInput, "The workbook has too many formulas with no saved result. Open it in a spreadsheet program and save it again.")
}

// formulaError says why a formula has no result. It is a spreadsheet's own error, such as #DIV/0!, or a few words.
type formulaError string

func (e formulaError) Error() string { return string(e) }

// cell is what stands in place of the result.
func (e formulaError) cell(at place) cell {
	text := "formula"
	if strings.HasPrefix(string(e), "#") {
		text = string(e) // as if it were saved, so that a row of formulas whose inputs are still empty is still skipped
	}
	return cell{text: text, problem: fmt.Sprintf("The formula in %s has no saved result, and cannot be computed: %s. "+
		"Type the value, or open the workbook in a spreadsheet program and save it again.", at.name(), e)}
}

// calculator computes the formulas that have no saved result.
//
// By itself, excelize takes a circular reference or an inner error as 0, and builds a range of any size.
// So references and brackets are followed here, and excelize computes one simple step at a time, in a scratch sheet.
type calculator struct {
	book         *workbook
	scratch      *excelize.File
	results      map[place]outcome
	depth, steps int
	loaded       map[*sheetIndex]bool
	loadedSize   sheetSize
}

type outcome struct {
	value any
	err   error
}

func newCalculator(book *workbook) *calculator {
	return &calculator{book: book, scratch: excelize.NewFile(), results: map[place]outcome{}, loaded: map[*sheetIndex]bool{}}
}

// load has excelize load a sheet, if that stays within the limits.
func (c *calculator) load(sheet string) error {
	index := c.book.index(sheet)
	if c.loaded[index] {
		return nil
	}
	size := c.loadedSize
	size.cells += index.size.cells + index.size.rows/2 // a row takes half the memory of a cell
	size.merges += index.size.merges
	size.unnumberedRows += index.size.unnumberedRows
	if size.cells > maxLoadedCells || size.merges > maxLoadedMerges || size.unnumberedRows > maxUnnumberedRows {
		return formulaError("the sheet is too large")
	}
	c.loadedSize = size
	// With merged cells, excelize would search them at every look-up, and give a covered cell a value that it does not have.
	if err := c.book.file.UnmergeCell(sheet, "A1", "XFD1048576"); err != nil {
		return formulaError("the sheet cannot be read")
	}
	c.loaded[index] = true
	return nil
}

// result returns the value of a cell's formula.
func (c *calculator) result(at place) (any, error) {
	if known, found := c.results[at]; found {
		return known.value, known.err
	}
	if c.steps > maxFormulaSteps {
		return nil, formulaError("the workbook has too many formulas")
	}
	if err := c.load(at.sheet); err != nil {
		return nil, err
	}
	formula, err := c.book.file.GetCellFormula(at.sheet, at.name())
	if err != nil || formula == "" || len(formula) > maxFormulaBytes {
		c.steps += maxFormulaBytes // excelize may have searched the whole sheet for it
		return nil, formulaError("it is not valid")
	}
	// Only a circular reference can ask for this cell before the real result replaces this one.
	c.results[at] = outcome{err: formulaError("it has a circular reference")}
	parser := efp.ExcelParser()
	tokens := parser.Parse(formula)
	c.steps += max(len(tokens), len(formula)/10)
	value, err := c.compute(at.sheet, tokens)
	c.results[at] = outcome{value, err}
	return value, err
}

// readRange returns the values of a reference such as B2, A1:C3 or Prices!$B$1, row by row.
func (c *calculator) readRange(sheet, reference string) ([][]any, error) {
	cells := reference
	if i := strings.LastIndexByte(reference, '!'); i >= 0 {
		sheet, cells = strings.Trim(reference[:i], "'"), reference[i+1:]
	}
	area, err := parseArea(cells)
	if err != nil || area.Dx()*area.Dy() > maxRangeCells || c.book.index(sheet) == nil {
		return nil, formulaError(fmt.Sprintf("%s is not a range of at most %d cells in this workbook", quote(reference), maxRangeCells))
	}
	if err := c.load(sheet); err != nil {
		return nil, err
	}
	if c.steps += area.Dx() * area.Dy(); c.steps > maxFormulaSteps {
		return nil, formulaError("it reads too many cells")
	}
	values := make([][]any, area.Dy())
	for y := range values {
		for x := range area.Dx() {
			value, err := c.readCell(place{sheet, area.Min.X + x, area.Min.Y + y})
			if err != nil {
				return nil, err
			}
			values[y] = append(values[y], value)
		}
	}
	return values, nil
}

func (c *calculator) readCell(at place) (any, error) {
	stored, err := c.book.file.GetCellValue(at.sheet, at.name())
	kind := c.book.index(at.sheet).find(at.column, at.line).kind
	if err != nil || kind == errorCell {
		return nil, formulaError(fmt.Sprintf("%s holds an error", at.name()))
	}
	return c.book.value(at, kind, stored)
}
