package models

// Shorten leaves out the least needed part of a report that is still in it. It returns false if there is none.
func (r *FuelReport) Shorten() (shortened bool) {
	for i := range r.Cars {
		car := &r.Cars[i]
		if !r.Shortened {
			car.Periods, car.Tanks, shortened = []Period{}, []Span{}, true
		} else if halve(&car.Stations) || halve(&car.SuspectedGaps) || car.dropText(&car.Note) {
			shortened = true
		}
	}
	r.Shortened = true
	return shortened
}

// Shorten is as for a FuelReport. The periods of all cars together stay longest.
func (r *CostReport) Shorten() (shortened bool) {
	for i := range r.Cars {
		car := &r.Cars[i]
		if !r.Shortened {
			car.Periods, shortened = []CostPeriod{}, true
		} else if halve(&car.ServiceHistory) || halve(&car.Reminders) || car.dropText(&car.Note) {
			shortened = true
		}
	}
	r.Shortened = true
	if shortened {
		return true
	}
	for i, period := range r.Total.Periods {
		shortened, r.Total.Periods[i].Categories = shortened || len(period.Categories) > 0, []CategoryAmount{}
	}
	if older := (len(r.Total.Periods) + 9) / 10; !shortened && older > 0 {
		r.Total.Periods, shortened = r.Total.Periods[older:], true
	}
	return shortened
}

// halve keeps the first half of a list, and reports whether that is shorter.
func halve[T any](list *[]T) bool {
	had := len(*list)
	*list = (*list)[:had/2]
	return had > 0
}

// dropText empties a car's note and the names that its user gave it, and reports whether it had any.
func (c *ReportedCar) dropText(note *string) bool {
	had := *note+c.Nickname+c.Plate != ""
	*note, c.Nickname, c.Plate = "", "", ""
	return had
}
