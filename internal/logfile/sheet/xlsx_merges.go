package sheet

import (
	"image"

	"qauto-mcp/internal/logfile/cell"
)

// Merge is a merged cell of a workbook, from line Top to line Bottom. Only its first row stores the value.
type Merge struct {
	value       cell.Cell
	Top, Bottom int
}

// mergedAreas has the last line of each merged cell, by the column and line where it starts.
type mergedAreas map[image.Point]int

// takeMerges also unmerges the cells. Otherwise excelize would give a covered cell a value that it does not have.
func (w *workbook) takeMerges(sheet string) mergedAreas {
	if w.doubts.ValuesOnly {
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
func (r Row) withMerges(areas mergedAreas, merges map[int]Merge) Row {
	for column, c := range r.Cells {
		if bottom, starts := areas[image.Pt(column+1, r.Line)]; starts {
			merges[column] = Merge{value: c, Top: r.Line, Bottom: bottom}
		}
	}
	r.merges = merges
	return r
}

// MergeAbove returns the merged cell that starts in an earlier row and covers an empty cell of this one.
func (r Row) MergeAbove(column int) (Merge, bool) {
	m := r.merges[column]
	return m, r.At(column).Text == "" && m.value.Text != "" && r.Line <= m.Bottom
}

// Shared returns a cell, or the value of the merged cell that covers it.
// It is for what rows can share: a date, a car, a price.
func (r Row) Shared(column int) cell.Cell {
	if m, covered := r.MergeAbove(column); covered {
		return m.value
	}
	return r.At(column)
}
