package logfile

import (
	"fmt"
	"image"
)

// merge is a merged cell of a workbook. Only its first row stores the value.
type merge struct {
	value       cell
	top, bottom int
}

// mergedAreas has the last line of each merged cell, by the column and line where it starts.
type mergedAreas map[image.Point]int

// takeMerges also unmerges the cells. Otherwise excelize would give a covered cell a value that it does not have.
func (w *workbook) takeMerges(sheet string) mergedAreas {
	if w.valuesOnly {
		return nil
	}
	areas := mergedAreas{}
	merged, _ := w.file.GetMergeCells(sheet, true) // this fails for a chart sheet, which has no cells
	for _, m := range merged {
		if area, _ := parseArea(m.GetStartAxis() + ":" + m.GetEndAxis()); area.Dy() > 1 {
			areas[area.Min] = area.Max.Y - 1
		}
	}
	_ = w.file.UnmergeCell(sheet, "A1", "XFD1048576")
	return areas
}

// withMerges adds the merged cells that start in this row to those of the rows above, and gives the row all of them.
func (r row) withMerges(areas mergedAreas, merges map[int]merge) row {
	for column, c := range r.cells {
		if bottom, starts := areas[image.Pt(column+1, r.line)]; starts {
			merges[column] = merge{value: c, top: r.line, bottom: bottom}
		}
	}
	r.merges = merges
	return r
}

// mergeAbove returns the merged cell that starts in an earlier row and covers an empty cell of this one.
func (r row) mergeAbove(column int) (merge, bool) {
	m := r.merges[column]
	return m, r.at(column).text == "" && m.value.text != "" && r.line <= m.bottom
}

// shared returns a cell, or the value of the merged cell that covers it. It is for what fills can share: a date, a car, a price.
func (r row) shared(column int) cell {
	if m, covered := r.mergeAbove(column); covered {
		return m.value
	}
	return r.at(column)
}

// refuseMergedAmounts refuses a row whose volume or total is merged with the row above, so that no amount counts twice.
func (t *table) refuseMergedAmounts(r row, rec *record) {
	for _, f := range []field{volumeField, totalField} {
		m, covered := r.mergeAbove(t.columns[f])
		if !covered {
			continue
		}
		rec.problem = fmt.Sprintf("Its %s is one merged cell for lines %d to %d. Give each fill its own.", f, m.top, m.bottom)
		// If this row is a purchase too, the amount is for both, and too large for the first row alone.
		if last := len(t.records) - 1; last >= 0 && t.records[last].line == m.top && (rec.volume.isPositive() || rec.total.isPositive()) {
			t.records[last].problem = rec.problem
		}
	}
}
