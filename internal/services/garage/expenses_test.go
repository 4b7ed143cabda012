package garage

import (
	"testing"

	"qauto-mcp/internal/models"
)

func expense(day models.Date, reading models.Mileage) models.Expense {
	return models.Expense{ExpenseValues: models.ExpenseValues{ReportedAt: day, Mileage: reading, Liters: 40, TotalCost: 60}}
}

var history = History{expense("2025-03-01", 20_000), expense("2025-03-10", 20_500), expense("2025-03-20", 20_501)}

func TestAReadingMustFitBetweenItsNeighbours(t *testing.T) {
	for tried, want := range map[models.Expense]models.Code{
		expense("2025-02-01", 19_999): "",
		expense("2025-03-05", 20_001): "",
		expense("2025-03-10", 20_400): "", // those of one day may come in any order
		expense("2025-04-01", 20_502): "",
		expense("2025-02-01", 0):      models.Refused,
		expense("2025-02-01", 20_000): models.Refused,
		expense("2025-03-05", 20_500): models.Refused,
		expense("2025-03-10", 20_500): models.Refused,
		expense("2025-03-15", 20_501): models.Refused,
		expense("2025-04-01", 20_501): models.Refused,
	} {
		if err := history.CheckFit(tried, 0); codeOf(err) != want {
			t.Errorf("%+v: got %v, want %q", tried, err, want)
		}
	}
}

func TestALongJumpIsTakenForATypo(t *testing.T) {
	car := models.Car{InitialMileage: 19_000, Mileage: 19_000, UpdatedMileageAt: "2025-01-01T00:00:00.000Z"}
	for _, test := range []struct {
		history History
		car     models.Car
		tried   models.Expense
		want    models.Code
	}{
		{history, car, expense("2025-04-01", 30_501), ""},
		{history, car, expense("2025-04-01", 30_502), models.Refused},
		{nil, car, expense("2025-04-01", 29_000), ""},
		{nil, car, expense("2025-04-01", 190_000), models.Refused},
		{nil, car, expense("2025-04-01", 1_900), models.Refused},
		{nil, car, expense("2020-04-01", 1_900), ""},            // years earlier it can be true
		{nil, models.Car{}, expense("2025-04-01", 190_000), ""}, // the car was added without a reading
	} {
		if err := test.history.checkJump(test.car, test.tried); codeOf(err) != test.want {
			t.Errorf("%+v after %d: got %v, want %q", test.tried, len(test.history), err, test.want)
		}
	}
}

func TestARepeatMayBeADayOffOnlyIfWeChoseItsDate(t *testing.T) {
	otherAmount := expense("2025-03-10", 20_500)
	otherAmount.Liters++
	for _, test := range []struct {
		tried models.Expense
		given models.Date
		want  bool
	}{
		{expense("2025-03-10", 20_500), "2025-03-10", true},
		{expense("2025-03-11", 20_500), "", true},
		{expense("2025-03-11", 20_500), "2025-03-11", false},
		{expense("2025-03-12", 20_500), "", false},
		{otherAmount, "", false},
	} {
		if _, found := findRepeat(models.Car{}, history, test.tried, test.given); found != test.want {
			t.Errorf("%+v: want %t", test, test.want)
		}
	}
}

func TestStorableDates(t *testing.T) {
	kyivAfterMidnight, californiaEvening := Today{Local: "2025-03-11", UTC: "2025-03-10"}, Today{Local: "2025-03-09", UTC: "2025-03-10"}
	for _, test := range []struct {
		today     Today
		day, want models.Date
	}{
		{kyivAfterMidnight, "2025-03-11", "2025-03-10"},
		{kyivAfterMidnight, "2025-03-01", "2025-03-01"},
		{kyivAfterMidnight, "2025-03-12", ""},
		{californiaEvening, "2025-03-10", "2025-03-10"},
		{californiaEvening, "2025-03-11", ""},
		{californiaEvening, "0025-03-01", ""},
	} {
		if got, err := test.today.DateForQAuto(test.day); got != test.want || (err == nil) != (got != "") {
			t.Errorf("%+v: got %q, %v", test, got, err)
		}
	}
	// The log has an expense of QAuto's today, at 20,500.
	for reading, want := range map[models.Mileage]models.Date{20_400: "2025-03-09", 20_600: "2025-03-10"} {
		if got := californiaEvening.dateOfNew(history[:2], reading); got != want {
			t.Errorf("%d is dated %s, want %s", reading, got, want)
		}
	}
}
