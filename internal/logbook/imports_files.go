package logbook

import "qauto-mcp/internal/models"

// place is a row of a workbook. Each kind has a sheet of its own.
type place struct {
	kind models.Kind
	line int
}

// holder is the record that a row stands for: a stored one by its id, or a new one by its number in the batch.
type holder struct {
	id     models.ID
	number int
}

// standsFor notes the record that the files of a row, and of its repeats, belong to.
func (p *ImportPlan) standsFor(kind models.Kind, record holder, line int, repeats ...int) {
	if len(p.Files) == 0 {
		return
	}
	if p.holders == nil {
		p.holders = map[place]holder{}
	}
	for _, line := range append([]int{line}, repeats...) {
		p.holders[place{kind, line}] = record
	}
}

// planFiles adds the files that their records lack, unless the user has deleted them.
func (p *ImportPlan) planFiles() {
	for i, row := range p.NewFills {
		p.standsFor(models.FillKind, holder{number: i + 1}, row.Line, row.Repeats...)
	}
	has, had := map[models.BatchFile]bool{}, map[string]bool{}
	for _, file := range p.Stored.Files {
		has[models.BatchFile{File: identityOf(file)}] = true
	}
	for _, row := range p.Stored.Rows {
		if row.Kind == models.FileKind && !p.RestoreDeleted {
			had[row.Key] = true
		}
	}
	for _, row := range p.Files {
		record, found := p.holders[place{row.Kind, row.Line}]
		if row.Kind == models.CarKind {
			record, found = holder{id: p.Car.ID}, true
		}
		file := row.AttachedTo(models.Ref{Kind: row.Kind, ID: record.id, CarID: p.Car.ID})
		identity, key := models.BatchFile{File: identityOf(file), Number: record.number}, digest(row.Path, row.SHA256)
		switch {
		case has[identity] || had[key]:
			p.HeldFiles++
		case !found:
			p.LeftOutFiles++
		default:
			has[identity] = true
			p.Batch.Files = append(p.Batch.Files, models.BatchFile{File: file, Number: record.number})
			p.rememberNew(models.FileKind, key)
		}
	}
}
