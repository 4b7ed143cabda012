package sheet

import (
	"strings"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// numberStyle is what a cell's number format says of its value.
type numberStyle struct {
	date bool
	// label is a currency or unit that the format shows beside the number.
	label string
}

func (s numberStyle) cell(number float64, from1904 bool) cell.Cell {
	if s.date {
		return cell.Cell{Text: cell.SerialDate(number, from1904)}
	}
	return cell.Cell{Text: strings.TrimSpace(models.FormatNumber(number) + " " + s.label), Exact: true}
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
	sections := parser.Parse(cell.Clip(code))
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
	if dateCodes == "" && cell.ParseHeading(label).OnlyUnits() {
		return numberStyle{label: strings.TrimSpace(label)}
	}
	return numberStyle{date: numberCodes == "" && strings.ContainsAny(dateCodes, "dmyDMY")}
}
