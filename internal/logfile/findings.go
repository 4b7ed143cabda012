package logfile

import "slices"

// findings collect what the steps of Read have to tell the user.
type findings struct {
	notes, warnings []Note
	questions       []Question
	// mustAsk says that an answer decides which rows or columns are read.
	mustAsk bool
	// showsColumns says that the questions come with a list of the columns.
	showsColumns bool
}

func (f *findings) note(note Note) { f.notes = append(f.notes, note) }

func (f *findings) warn(note Note) { f.warnings = append(f.warnings, note) }

// noteOnce and warnOnce are for what many rows may give. Such a note must be comparable.
func (f *findings) noteOnce(note Note) {
	if !slices.Contains(f.notes, note) {
		f.note(note)
	}
}

func (f *findings) warnOnce(note Note) {
	if !slices.Contains(f.warnings, note) {
		f.warn(note)
	}
}

// noteLines and warnLines say something of these lines, if there are any.
func (f *findings) noteLines(fact RowFact, lines []int) {
	if len(lines) > 0 {
		f.note(InRows{Fact: fact, Count: len(lines), FirstLine: lines[0]})
	}
}

func (f *findings) warnLines(fact RowFact, lines []int) {
	if len(lines) > 0 {
		f.warn(InRows{Fact: fact, Count: len(lines), FirstLine: lines[0]})
	}
}

func (f *findings) ask(question Question) { f.questions = append(f.questions, question) }

// insist asks a question without whose answer it is not known which rows to read.
func (f *findings) insist(question Question) {
	f.ask(question)
	f.mustAsk = true
}

// askColumns asks a question that the columns argument answers.
func (f *findings) askColumns(question Question) {
	f.insist(question)
	f.showsColumns = true
}

func (f *findings) questionsError(t *table) error {
	err := QuestionsError{Questions: f.questions}
	if f.showsColumns {
		err.Columns = new(t.listColumns())
		if formula := t.sheet.Doubts().Formula; formula != nil {
			err.Causes = []Note{FormulaFailed(*formula)}
		}
	}
	return err
}

// linesWhere returns the lines of the records for which something holds.
func linesWhere(records []*record, holds func(*record) bool) (lines []int) {
	for _, rec := range records {
		if holds(rec) {
			lines = append(lines, rec.line)
		}
	}
	return lines
}
