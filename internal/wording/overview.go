package wording

import (
	"fmt"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// An overview cuts what the user has typed to this many characters.
const shortName, shortNickname, shortTitle = 30, 20, 60

var concernLabels = map[models.Concern]string{
	models.OverdueConcern: "%d overdue",
	models.SoonConcern:    "%d due soon",
	models.TodoConcern:    "%d to do",
	models.GapConcern:     "%d with a likely missed fill",
	models.OddConcern:     "%d with an odd fill",
	models.TrendConcern:   "%d using more fuel",
	models.StaleConcern:   "%d with a stale log",
}

// Overview returns an overview with its findings in words, and a summary of it.
func Overview(overview economy.Overview) (data models.Overview, summary string) {
	r := newReporter(overview.Settings, shortNames(overview.Cars))
	data = models.Overview{
		Settings: overview.Settings, From: overview.From, Cars: []models.CarOverview{}, Attention: []models.Attention{},
	}
	for _, car := range overview.Cars {
		car.Figures.Car = r.names[car.Figures.CarID]
		data.Cars = append(data.Cars, car.Figures)
	}
	for _, found := range overview.Findings {
		text := r.names[found.CarID] + ": " + r.finding(found)
		data.Attention = append(data.Attention, models.Attention{Kind: found.Concern, CarID: found.CarID, Text: text})
	}
	if len(overview.Cars) == 0 {
		return data, nothingToReport
	}
	summary = countConcerns(overview.Findings)
	if len(overview.Cars) <= maxDescribed {
		summary = words.Sentences(summary, words.Sentences(writeEach(overview.Cars, r.latestYear)...))
	}
	return data, summary
}

func shortNames(cars []economy.CarOverview) map[models.ID]string {
	shortened := make([]models.ReportedCar, len(cars))
	for i, car := range cars {
		shortened[i] = car.Reported
		shortened[i].Car = words.Shorten(car.Reported.Car, shortName)
		shortened[i].Nickname = words.Shorten(car.Reported.Nickname, shortNickname)
	}
	return CarNames(shortened)
}

func (r reporter) finding(found economy.Finding) string {
	if found.Note != nil {
		return r.note(found.Note)
	}
	found.Reminder.Title = words.Shorten(found.Reminder.Title, shortTitle)
	return Reminder(found.Reminder, r.DistanceUnits) + "."
}

// countConcerns reads "Needs attention: 2 overdue and 1 with a stale log."
func countConcerns(findings []economy.Finding) string {
	var counts []string
	for _, concern := range models.Concerns {
		if own := lists.Filter(findings, func(f economy.Finding) bool { return f.Concern == concern }); len(own) > 0 {
			counts = append(counts, fmt.Sprintf(concernLabels[concern], len(own)))
		}
	}
	if len(counts) == 0 {
		return "Nothing needs attention."
	}
	return "Needs attention: " + words.JoinWithAnd(counts) + "."
}

// latestYear gives a car's consumption in the user's own units, and with its margin, which the figures lack.
func (r reporter) latestYear(car economy.CarOverview) string {
	fuel := car.MainFuel
	if fuel.Per100Km == 0 || car.Reported.SoldOn != "" {
		return ""
	}
	return fmt.Sprintf("%s uses %s.", r.names[car.Figures.CarID],
		r.consumption(fuel.Fuel, fuel.Per100Km, fuel.MarginPer100Km))
}
