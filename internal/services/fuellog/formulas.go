package fuellog

import (
	"cmp"
	"fmt"
	"image"
	"regexp"
	"strings"

	"github.com/xuri/efp"
)

// Programs that write XLSX without calculating save no results, so excelize computes them.
// It takes a circular reference or a failed input as 0, and builds a range of any size. So the inputs are checked first.
const (
	// safeFunctions take little time and memory, and read only the cells that they are given.
	safeFunctions = "SUM PRODUCT AVERAGE MIN MAX ABS INT ROUND ROUNDUP ROUNDDOWN IFERROR OR ISBLANK DATE VLOOKUP"
	maxRangeCells = 500
	maxInputs     = 2_000_000
)

// excelize sometimes takes the wrong branch of an IF. That cannot give a wrong figure where one branch is blank: IF(C2="","",C2*D2).
var blankBranch = regexp.MustCompile(`,\s*""\s*[,)]`)

// result is the value of a formula, or why it has none: an error such as #DIV/0!, or a few words.
type result struct{ value, failure string }

func (r result) failedCell(at place) cell {
	text := "formula"
	if strings.HasPrefix(r.failure, "#") {
		text = r.failure // as if it were saved, so that a row of formulas whose inputs are still empty is skipped
	}
	return cell{text: text, problem: fmt.Sprintf("The formula in %s has no saved result, and cannot be computed: %s. "+
		"Type the value, or open the workbook in a spreadsheet program and save it again.", at.name(), r.failure)}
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
		if computed.value = value; strings.HasPrefix(value, "#") {
			computed.failure = value
		} else if err != nil {
			computed.failure = cmp.Or(onlyIf(strings.HasPrefix(err.Error(), "#"), err.Error()), "#VALUE!")
		}
	}
	w.computed[at] = computed
	return computed
}

// checkInputs says why a formula must not be computed, if there is a reason.
func (w *workbook) checkInputs(sheet, formula string) (failure string) {
	functions := safeFunctions + onlyIf(blankBranch.MatchString(formula), " IF")
	parser := efp.ExcelParser()
	for _, token := range parser.Parse(formula) {
		switch {
		case token.TType == efp.TokenTypeFunction && token.TSubType == efp.TokenSubTypeStart && !isOneOf(strings.ToUpper(token.TValue), functions):
			return fmt.Sprintf("%.30s() is not supported", token.TValue)
		case token.TSubType == efp.TokenSubTypeConcatenation:
			return "joining texts is not supported"
		case token.TSubType == efp.TokenSubTypeRange:
			if failure := w.checkRange(sheet, token.TValue); failure != "" {
				return failure
			}
		}
	}
	return ""
}

// checkRange takes a reference such as B2, A1:C3 or Prices!$B$1.
func (w *workbook) checkRange(sheet, reference string) (failure string) {
	cells := reference
	if otherSheet, rest, found := strings.Cut(reference, "!"); found {
		sheet, cells = strings.Trim(otherSheet, "'"), rest
	}
	area, err := parseArea(cells)
	if err != nil || area.Dx()*area.Dy() > maxRangeCells {
		return fmt.Sprintf("%s is not a range of at most %d cells", quote(reference), maxRangeCells)
	}
	if w.inputs += area.Dx() * area.Dy(); w.inputs > maxInputs {
		return "the workbook has too many formulas"
	}
	for line := area.Min.Y; line < area.Max.Y; line++ {
		for column := area.Min.X; column < area.Max.X; column++ {
			if failure := w.compute(place{sheet, image.Pt(column, line)}).failure; failure != "" {
				return failure
			}
		}
	}
	return ""
}
