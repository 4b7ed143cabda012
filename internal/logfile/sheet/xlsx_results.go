package sheet

import (
	"bytes"
	"maps"
	"regexp"
	"slices"

	"github.com/xuri/excelize/v2"

	"qauto-mcp/internal/models"
)

// The formulas are mended in the sheets' XML, before excelize reads it. Its own setters would break a shared formula,
// and cannot reach a sheet that is too large to load.
const (
	xmlPrefix   = `(?:\w+:)?`
	resultStart = `(</` + xmlPrefix + `f>|<` + xmlPrefix + `f\s[^<>]*/>)\s*(<` + xmlPrefix + `v>)`
)

var (
	zeroResult  = regexp.MustCompile(resultStart + `0(?:\.0+)?<`)
	otherResult = regexp.MustCompile(resultStart + `[0.]*[^0.<]`)
	formulaText = regexp.MustCompile(`<` + xmlPrefix + `f[\s>][^<]*`)
	parenthesis = regexp.MustCompile(`[\w.]*\(|\)`)
)

// mendFormulas takes out the saved results that are only placeholders, and fits DATE to the workbook's first day.
func (w *workbook) mendFormulas(files archive) {
	parts := sheetsWithFormulas(w.file, files)
	calculated := wasCalculated(w.file, parts)
	for name, part := range parts {
		if !calculated {
			part = zeroResult.ReplaceAll(part, []byte("$1$2<"))
		}
		if w.from1904 {
			part = formulaText.ReplaceAllFunc(part, datesFrom1904)
		}
		w.file.Pkg.Store(name, part)
	}
}

// sheetsWithFormulas returns their XML, by the part's name.
func sheetsWithFormulas(file *excelize.File, files archive) map[string][]byte {
	parts := map[string][]byte{}
	for _, packed := range files {
		stored, _ := file.Pkg.Load(partName(packed))
		if part, _ := stored.([]byte); bytes.Contains(part, []byte("f>")) && rootElement(packed) == "worksheet" {
			parts[partName(packed)] = part
		}
	}
	return parts
}

// wasCalculated reports whether a saved 0 is a real result. Libraries such as XlsxWriter save 0 for every formula that
// they are given no result for, and usually ask whoever opens the file to calculate it.
func wasCalculated(file *excelize.File, parts map[string][]byte) bool {
	if settings := file.WorkBook.CalcPr; settings != nil && models.Given(settings.FullCalcOnLoad, false) {
		return false
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(parts)), otherResult.Match)
}

// datesFrom1904 turns each DATE(...) into (DATE(...)-1462), because excelize's always counts days from 1900.
func datesFrom1904(formula []byte) []byte {
	var closings []string
	return parenthesis.ReplaceAllFunc(formula, func(token []byte) []byte {
		switch {
		case string(token) == "DATE(":
			closings = append(closings, ")-1462)")
			return []byte("(DATE(")
		case token[0] != ')':
			closings = append(closings, ")")
		case len(closings) > 0:
			token, closings = []byte(closings[len(closings)-1]), closings[:len(closings)-1]
		}
		return token
	})
}
