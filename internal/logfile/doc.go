// Package logfile turns the cells of a car's log into records, and records back into cells.
// Package sheet gives it the cells of a file, and package cell reads each one.
//
// Every kind of record takes the same steps through [Read]. The names of a step's files start with its name.
//
//	scan     rows to tables; titles and totals are skipped
//	header   a table's first row to the field of each column, by its layout or by the caller's columns
//	kind     what the rows of a user's table are: fills, costs or trips
//	record   each other row to a record, as far as that row alone can tell
//	choose   one vehicle and its tanks, if the table has the columns that its kind needs
//	decide   what holds for the whole table: currency, decimal mark, date order, units, flags, readings or trips
//	convert  records to fills, costs, trips and reminders in the account's units, or to problems
//	report   notes on what was assumed, and a question if the result makes no sense
//
// The layout files describe the exports of other programs, and the own files our own, which [Write] writes.
//
// What the package has to say is a typed value: a [Note], a [Question], a row's [Reason] or an error.
// Package wording makes sentences of them. A step that is not sure asks and goes on, so that one reply asks all.
package logfile
