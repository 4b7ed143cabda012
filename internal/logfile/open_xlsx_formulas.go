package logfile

import (
	"fmt"
	"image"
	"strings"

	"github.com/xuri/efp"
	"github.com/xuri/excelize/v2"

	"qauto-mcp/internal/words"
)

// Programs that write XLSX without calculating save no results, so excelize computes them.
// It takes a circular reference or a failed input as 0, and builds a range of any size. So the inputs are checked first.
const (
	// safeFunctions take little time and memory, and read only the cells that they are given.
	safeFunctions = "SUM PRODUCT AVERAGE MIN MAX ABS INT ROUND ROUNDUP ROUNDDOWN IFERROR AND OR ISBLANK DATE VLOOKUP"
	maxRangeCells = 500
	maxInputs     = 2_000_000
)

// excelize sometimes takes the wrong branch of an IF. That cannot give a wrong figure where the one IF has a branch
// that is blank or 0: IF(C2="","",C2*D2).
var emptyBranch = lazyRegexp(`,\s*(""|0)\s*(,|\)$)`)

// result is the value of a formula, or why it has none.
type result struct{ value, failure string }

// formulaValue is empty if the formula fails or gives 0. A total can then still be worked out from its price.
func (w *workbook) formulaValue(at place) string {
	computed := w.compute(at)
	if computed.failure != "" && w.formulaNote == "" {
		w.formulaNote = fmt.Sprintf("A formula that has no saved result and cannot be computed was read as empty. The first is in %s: %s. "+
			"To have the results saved, open the workbook in a spreadsheet program and save it.", at.name(), computed.failure)
	}
	return words.OnlyIf(computed.failure == "" && computed.value != "0", computed.value)
}

// compute returns the result of a cell's formula. A cell without one has an empty result.
func (w *workbook) compute(at place) result {
	if known, found := w.computed[at]; found {
		return known
	}
	formula, _ := w.file.GetCellFormula(at.sheet, at.name()) // an unknown sheet fails in CalcCellValue
	if formula == "" {
		return result{}
	}
	// Only a circular reference can ask for this cell before its real result is there.
	w.computed[at] = result{failure: "it has a circular reference"}
	computed := result{failure: w.checkInputs(at.sheet, formula)}
	if computed.failure == "" {
		value, err := w.file.CalcCellValue(at.sheet, at.name())
		computed.value = value
		if err != nil || strings.HasPrefix(value, "#") {
			computed.failure = "it gives an error"
		}
	}
	w.computed[at] = computed
	return computed
}

// checkInputs says why a formula must not be computed, if there is a reason.
func (w *workbook) checkInputs(sheet, formula string) (failure string) {
	upper := strings.ToUpper(formula)
	functions := safeFunctions + words.OnlyIf(strings.Count(upper, "IF(") == 1 && emptyBranch().MatchString(formula), " IF")
	parser := efp.ExcelParser()
	for _, token := range parser.Parse(formula) {
		switch {
		case token.TType == efp.TokenTypeFunction && token.TSubType == efp.TokenSubTypeStart && !isOneOf(strings.ToUpper(token.TValue), functions):
			return fmt.Sprintf("%.30s() is not supported", token.TValue)
		case token.TSubType == efp.TokenSubTypeConcatenation:
			return "joining texts is not supported"
		case token.TSubType == efp.TokenSubTypeRange:
			if failure := w.checkRange(sheet, token.TValue, strings.Contains(upper, "VLOOKUP(")); failure != "" {
				return failure
			}
		}
	}
	return ""
}

// checkRange takes a reference such as B2, A1:C3 or Prices!$B$1.
func (w *workbook) checkRange(sheet, reference string, allowText bool) (failure string) {
	cells := reference
	if otherSheet, rest, found := strings.Cut(reference, "!"); found {
		sheet, cells = strings.Trim(otherSheet, "'"), rest
	}
	area, err := parseArea(cells)
	if err != nil || area.Dx()*area.Dy() > maxRangeCells {
		return fmt.Sprintf("%s is not a range of at most %d cells", quote(reference), maxRangeCells)
	}
	w.inputs += area.Dx() * area.Dy()
	if w.inputs > maxInputs {
		return "the workbook has too many formulas"
	}
	for line := area.Min.Y; line < area.Max.Y; line++ {
		for column := area.Min.X; column < area.Max.X; column++ {
			input := place{sheet, image.Pt(column, line)}
			kind, _ := w.file.GetCellType(sheet, input.name())
			if !allowText && (kind == excelize.CellTypeSharedString || kind == excelize.CellTypeInlineString) {
				return input.name() + " is a text, not a number"
			}
			if failure := w.compute(input).failure; failure != "" {
				return failure
			}
		}
	}
	return ""
}
