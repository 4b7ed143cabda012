package sheet

import (
	"image"
	"regexp"
	"strings"

	"github.com/xuri/efp"
	"github.com/xuri/excelize/v2"

	"qauto-mcp/internal/models"
)

// Programs that write XLSX without calculating save no real results, so excelize computes them. It takes a circular
// reference or a failed input as 0, and builds a range of any size. So the inputs are checked first.
const (
	// safeFunctions take little time and memory, and read only the cells that they are given.
	safeFunctions = "sum product average min max abs int round roundup rounddown iferror and or isblank date vlookup"
	// MaxRangeCells is the size of the largest range that a formula may read.
	MaxRangeCells = 500
	maxInputs     = 2_000_000
	// usualFormulaBytes is more than a log's formula has. Each further byte takes as long as an input.
	usualFormulaBytes = 100
)

// excelize sometimes takes the wrong branch of an IF. That cannot give a wrong figure where the one IF has a branch
// that is blank or 0: IF(C2="","",C2*D2).
var emptyBranch = regexp.MustCompile(`,\s*(""|0)\s*(,|\)$)`)

// result is the value of a formula, or why it has none.
type result struct {
	value  string
	failed *FailedFormula
}

// formulaValue is empty if the formula fails or gives 0. A total can then still be worked out from its price.
func (w *workbook) formulaValue(at place) string {
	computed := w.compute(at)
	if computed.failed != nil && w.doubts.Formula == nil {
		w.doubts.Formula = new(*computed.failed)
		w.doubts.Formula.Cell = at.name()
	}
	if computed.value == "0" {
		return ""
	}
	return computed.value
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
	w.computed[at] = result{failed: &FailedFormula{Fault: Circular}}
	w.computed[at] = w.calculate(at, formula)
	return w.computed[at]
}

func (w *workbook) calculate(at place, formula string) result {
	if failed := w.checkInputs(at.sheet, formula); failed != nil {
		return result{failed: failed}
	}
	value, err := w.file.CalcCellValue(at.sheet, at.name())
	if err != nil || strings.HasPrefix(value, "#") {
		return result{failed: &FailedFormula{Fault: GivesError}}
	}
	return result{value: value}
}

// checkInputs says why a formula must not be computed, if there is a reason.
func (w *workbook) checkInputs(sheet, formula string) *FailedFormula {
	if w.inputs += max(len(formula)-usualFormulaBytes, 0); w.inputs > maxInputs {
		return &FailedFormula{Fault: TooManyInputs}
	}
	upper, functions := strings.ToUpper(formula), safeFunctions
	if strings.Count(upper, "IF(") == 1 && emptyBranch.MatchString(formula) {
		functions += " if"
	}
	parser := efp.ExcelParser()
	for _, token := range parser.Parse(formula) {
		isCall := token.TType == efp.TokenTypeFunction && token.TSubType == efp.TokenSubTypeStart
		switch {
		case isCall && !models.IsOneOf(token.TValue, functions):
			return &FailedFormula{Fault: UnsupportedFunction, Culprit: token.TValue}
		case token.TSubType == efp.TokenSubTypeConcatenation:
			return &FailedFormula{Fault: JoinsTexts}
		case token.TSubType == efp.TokenSubTypeRange:
			if failed := w.checkRange(sheet, token.TValue, strings.Contains(upper, "VLOOKUP(")); failed != nil {
				return failed
			}
		}
	}
	return nil
}

// checkRange takes a reference such as B2, A1:C3 or Prices!$B$1.
func (w *workbook) checkRange(sheet, reference string, allowText bool) *FailedFormula {
	cells := reference
	if otherSheet, rest, found := strings.Cut(reference, "!"); found {
		sheet, cells = strings.Trim(otherSheet, "'"), rest
	}
	area, err := parseArea(cells)
	if err != nil || area.Dx()*area.Dy() > MaxRangeCells {
		return &FailedFormula{Fault: BadRange, Culprit: reference}
	}
	w.inputs += area.Dx() * area.Dy()
	if w.inputs > maxInputs {
		return &FailedFormula{Fault: TooManyInputs}
	}
	for line := area.Min.Y; line < area.Max.Y; line++ {
		for column := area.Min.X; column < area.Max.X; column++ {
			input := place{sheet, image.Pt(column, line)}
			kind, _ := w.file.GetCellType(sheet, input.name())
			if !allowText && (kind == excelize.CellTypeSharedString || kind == excelize.CellTypeInlineString) {
				return &FailedFormula{Fault: ReadsText, Culprit: input.name()}
			}
			if failed := w.compute(input).failed; failed != nil {
				return failed
			}
		}
	}
	return nil
}
