package wording

import (
	"fmt"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
)

// FileProblems words the rows of a file that cannot be imported.
func FileProblems(problems []logfile.Problem) []models.Problem {
	worded := make([]models.Problem, len(problems))
	for i, problem := range problems {
		worded[i] = models.Problem{Line: problem.Line, Reason: rowReason(problem.Reason)}
	}
	return worded
}

var rowFlaws = map[logfile.Flaw]string{
	logfile.ExtraCells:    "The row has more cells than the header. Put quotes around each value that holds a comma.",
	logfile.UnclosedQuote: "A quotation mark in it is closed only in a later row. Remove it.",
	logfile.NoVehicle:     "It names no vehicle, and the file has several. Fill in the vehicle.",

	logfile.UnknownDistanceUnit: "Its unit of distance is not known. Write km or mi.",
	logfile.UnknownVolumeUnit:   "Its unit of volume is not known. Write L, US gal, UK gal, kWh or kg.",
	logfile.GasInOtherUnit: "The logbook counts electricity in kWh, CNG in kg and LPG in litres, " +
		"and this is in another unit. Convert it.",
	logfile.AmountWithoutVolume: "It has no volume. Fill it in. " +
		"If it is not fuel, write its category, such as repair, in a column named Category.",
}

func rowReason(reason logfile.Reason) string {
	switch r := reason.(type) {
	case logfile.Flaw:
		return rowFlaws[r]
	case logfile.InsideQuotes:
		return fmt.Sprintf("It is inside a text that opens on line %d. "+
			"If it is a row, remove the stray quotation mark there.", r.OpensOn)
	case logfile.MergedAmount:
		return fmt.Sprintf("Its %s is one merged cell for lines %d to %d. Give each fill its own.",
			fieldNames[r.Field], r.Top, r.Bottom)
	case logfile.Missing:
		return fmt.Sprintf("It has no %s. Fill it in.", fieldNames[r.Field])
	case logfile.NotADate:
		return quoteCell(r.Text) + " is not a date. Write it as YYYY-MM-DD."
	case logfile.DateInOtherOrder:
		return fmt.Sprintf("The date %s is not in the file's order, %s. Write it as YYYY-MM-DD.",
			quoteCell(r.Text), r.Order)
	case logfile.NotANumber:
		return fmt.Sprintf("The %s %s is not a plain number. Write it like 1234.5.",
			fieldNames[r.Field], quoteCell(r.Text))
	case logfile.NotPositive:
		return fmt.Sprintf("The %s is %.30s, and must be above 0. Fill in the real one.", fieldNames[r.Field], r.Text)
	case logfile.AmbiguousNumber:
		small, large := models.FormatNumber(r.Number.Value), models.FormatNumber(r.Number.InThousands())
		return fmt.Sprintf("The %s %s could be %s or %s. Write it without a thousands mark, "+
			"and with two or four decimals.", fieldNames[r.Field], quoteCell(r.Number.Text), small, large)
	case logfile.OutOfRange:
		return fmt.Sprintf("The %s %s is out of range: as it is stored, it must be %s.",
			fieldNames[r.Field], quoteCell(r.Text), r.Range)
	case logfile.AmountTooLarge:
		return "The amount " + quoteCell(r.Text) + " is too large."
	case logfile.FarFromProduct:
		return fmt.Sprintf("The volume %s at the unit price %s is far from the total cost %s. Correct the wrong one.",
			quoteCell(r.Volume), quoteCell(r.Price), quoteCell(r.Total))
	case logfile.NoRate:
		return fmt.Sprintf("Its cost is in %.10s, and the file's other costs are in %.10s. "+
			`Convert it, or add a column named "Exchange rate".`, r.Bill, r.File)
	}
	return ""
}
