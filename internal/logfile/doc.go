// Package logfile turns the bytes of a fuel log into fills and costs, and back. It opens no file itself.
//
// [Read] has these steps. The names of a step's files start with its name.
//
//	open     bytes to sheets of rows: text, a zip of text files, or a workbook
//	scan     rows to tables; titles and totals are skipped
//	header   a table's first row to the meaning of each column, by layouts.go or the caller's columns
//	record   each other row to a record, as far as that row alone can tell; codes.go has what single programs write
//	choose   one vehicle and its tanks, if the table has the columns that a fill needs
//	decide   what holds for the whole table: currency, decimal mark, date order, units, total or unit price, readings or trips
//	convert  records to fills and costs in the account's units, or to problems
//	report   notes on what was assumed, and on what looks wrong
//
// The parse files read one cell. A step that is not sure adds a question (question.go) and goes on, so that one reply asks them all.
package logfile
