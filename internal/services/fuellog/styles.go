package fuellog

import (
	"strings"

	"github.com/xuri/excelize/v2"

	"qauto-mcp/internal/models"
)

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
	var pattern, literal strings.Builder
	for rest := clip(code); rest != "" && rest[0] != ';'; {
		text, first := "", rest[0]
		switch rest = rest[1:]; {
		case first == '"':
			text, rest, _ = strings.Cut(rest, `"`)
		case first == '[':
			text, rest, _ = strings.Cut(rest, "]")
			if sign, isCurrency := strings.CutPrefix(text, "$"); isCurrency {
				text, _, _ = strings.Cut(sign, "-")
			} else {
				text = ""
			}
		case first == '\\' && rest != "":
			text, rest = rest[:1], rest[1:]
		case first == '_' || first == '*': // padding as wide as the next character
			rest = strings.TrimPrefix(rest, firstRune(rest))
		case first == '$' || first >= 0x80:
			literal.WriteByte(first)
		default:
			pattern.WriteByte(first)
		}
		literal.WriteString(text)
	}
	if bare := strings.ToLower(pattern.String()); !strings.ContainsAny(bare, "0#") && strings.ContainsAny(bare, "dmy") {
		return numberStyle{date: true}
	}
	if label := strings.TrimSpace(literal.String()); parseHeading(label).onlyUnits() {
		return numberStyle{label: label}
	}
	return numberStyle{}
}

func firstRune(text string) string {
	for _, r := range text {
		return string(r)
	}
	return ""
}
