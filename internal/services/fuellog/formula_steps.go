package fuellog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/efp"
	"github.com/xuri/excelize/v2"
)

// safeFunctions take little time and memory, and depend only on the values that they are given.
const safeFunctions = "SUM AVERAGE MIN MAX ABS INT ROUND AND OR NOT ISBLANK ISNUMBER DATE VLOOKUP"

const (
	errWrongValue formulaError = "#VALUE!"
	errDivByZero  formulaError = "#DIV/0!"
	errNoMatch    formulaError = "#N/A"
)

// compute returns the value of a formula, or of a part of one.
func (c *calculator) compute(sheet string, tokens []efp.Token) (any, error) {
	if c.depth >= maxFormulaDepth {
		return nil, formulaError("it depends on too many other formulas")
	}
	c.depth++
	defer func() { c.depth-- }()

	var s step
	for i := 0; i < len(tokens); i++ {
		switch token := tokens[i]; token.TSubType {
		case efp.TokenSubTypeStart:
			arguments, length := splitArguments(tokens[i:])
			value, err := c.call(sheet, token.TValue, arguments)
			if err != nil {
				return nil, err
			}
			s.addValue(value)
			i += length - 1
		case efp.TokenSubTypeRange:
			values, err := c.readRange(sheet, token.TValue)
			if err != nil {
				return nil, err
			} else if len(values) > 1 || len(values[0]) > 1 {
				return nil, formulaError("it uses a range as one value")
			}
			s.addValue(values[0][0])
		case efp.TokenSubTypeText:
			s.addValue(token.TValue)
		case efp.TokenSubTypeConcatenation, efp.TokenSubTypeIntersection, efp.TokenSubTypeUnion:
			return nil, formulaError("joining texts or ranges is not supported")
		default:
			s.formula += token.TValue
		}
	}
	if s.formula == firstInput {
		return s.inputs[0][0], nil
	}
	if err := s.prepareComparison(); err != nil {
		return nil, err
	}
	return s.evaluate(c.scratch)
}

// splitArguments takes the tokens from an opening bracket on. It returns the arguments, and how many tokens the brackets span.
func splitArguments(tokens []efp.Token) (arguments [][]efp.Token, length int) {
	depth, start := 0, 1
	for i, token := range tokens {
		if token.TSubType == efp.TokenSubTypeStart {
			depth++
		} else if depth == 1 && (token.TType == efp.TokenTypeArgument || token.TSubType == efp.TokenSubTypeStop) {
			arguments, start = append(arguments, tokens[start:i]), i+1
		}
		if token.TSubType == efp.TokenSubTypeStop {
			depth--
		}
		if depth == 0 {
			return arguments, i + 1
		}
	}
	return nil, len(tokens)
}

// call returns the value of a function. Plain brackets are a function without a name.
func (c *calculator) call(sheet, function string, arguments [][]efp.Token) (any, error) {
	switch {
	case function == "" && len(arguments) == 1:
		return c.compute(sheet, arguments[0])
	case function == "IF" && len(arguments) == 3:
		condition, err := c.compute(sheet, arguments[0])
		if _, isText := condition.(string); err != nil || isText {
			return nil, cmp.Or(err, error(errWrongValue))
		}
		if condition == nil || condition == false || condition == 0.0 {
			return c.compute(sheet, arguments[2])
		}
		return c.compute(sheet, arguments[1])
	case function == "IFERROR" && len(arguments) == 2:
		// Any other error may be one that a spreadsheet would not give.
		value, err := c.compute(sheet, arguments[0])
		if errors.Is(err, errDivByZero) || errors.Is(err, errNoMatch) {
			return c.compute(sheet, arguments[1])
		}
		return value, err
	case !isOneOf(function, safeFunctions):
		return nil, formulaError(fmt.Sprintf("%.30s() in this form is not supported", function))
	}
	s := step{formula: function + "("}
	for i, argument := range arguments {
		values, err := c.argument(sheet, argument)
		if err != nil {
			return nil, err
		}
		s.formula += onlyIf(i > 0, ",")
		s.addRange(values)
	}
	s.formula += ")"
	return s.evaluate(c.scratch)
}

// argument returns the rows of a range, or one row with one value.
func (c *calculator) argument(sheet string, tokens []efp.Token) ([][]any, error) {
	if len(tokens) == 1 && tokens[0].TSubType == efp.TokenSubTypeRange {
		return c.readRange(sheet, tokens[0].TValue)
	}
	value, err := c.compute(sheet, tokens)
	return [][]any{{value}}, err
}

// step is a formula with nothing nested in it. It goes in A1 of the scratch sheet, and its inputs go in the rows below.
type step struct {
	formula string
	inputs  [][]any
}

const scratchSheet, firstInput = "Sheet1", "$A$2"

func (s *step) addValue(value any) { s.addRange([][]any{{value}}) }

func (s *step) addRange(values [][]any) {
	first, _ := excelize.CoordinatesToCellName(1, len(s.inputs)+2, true) // the limit on steps keeps these inside a sheet
	s.inputs = append(s.inputs, values...)
	last, _ := excelize.CoordinatesToCellName(len(values[0]), len(s.inputs)+1, true)
	s.formula += first + onlyIf(last != first, ":"+last)
}

// prepareComparison handles the two cases in which excelize compares a text differently from a spreadsheet.
func (s *step) prepareComparison() error {
	hasText := slices.ContainsFunc(s.inputs, func(row []any) bool { _, isText := row[0].(string); return isText })
	if !hasText || !strings.ContainsAny(s.formula, "<=>") {
		return nil
	}
	if s.formula != "$A$2=$A$3" && s.formula != "$A$2<>$A$3" {
		return errWrongValue // excelize sorts text before numbers, and a spreadsheet after them
	}
	for _, row := range s.inputs {
		if row[0] == nil {
			row[0] = "" // an empty cell equals ""
		}
	}
	return nil
}

func (s *step) evaluate(scratch *excelize.File) (any, error) {
	err := scratch.SetCellFormula(scratchSheet, "A1", s.formula)
	for i, values := range s.inputs {
		err = errors.Join(err, scratch.SetSheetRow(scratchSheet, "A"+strconv.Itoa(i+2), &values))
	}
	if err != nil || s.formula == "" {
		return nil, errWrongValue
	}
	text, err := scratch.CalcCellValue(scratchSheet, "A1", excelize.Options{RawCellValue: true})
	switch {
	case text == string(errDivByZero), text == string(errNoMatch):
		return nil, formulaError(text)
	case err != nil, strings.HasPrefix(text, "#"):
		return nil, errWrongValue
	case text == "TRUE", text == "FALSE":
		return text == "TRUE", nil
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return number, nil
	}
	return text, nil
}
