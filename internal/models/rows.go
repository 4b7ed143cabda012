package models

// Source is where a record stands in a file, and how it is written there.
type Source struct {
	// Line is the line in the file, or the row in a workbook's sheet. It counts from 1.
	Line                        int
	WrittenDate, WrittenReading string
}

// FillRow is a fill of a file, in the account's units.
type FillRow struct {
	Source
	Expense
}

// CostRow is a cost of a file.
type CostRow struct {
	Source
	Cost
}
