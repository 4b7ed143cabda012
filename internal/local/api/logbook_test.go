package api

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"qauto-mcp/internal/models"
)

// log sends a request as the tools do. Requests with one key are one change; the empty key is none.
func (c caller) log(key, line, body string) answer {
	c.t.Helper()
	if key != "" {
		key += " a_tool"
	}
	return c.call(line, body, models.ExtensionsHeader, "logbook", models.ChangeHeader, key)
}

func costBody(car string, mileage int) string {
	return fmt.Sprintf(`{"carId":%s,"date":"2025-01-05","category":"service","amount":3200.5,"title":"Oil","mileage":%d}`,
		car, mileage)
}

func reminderBody(car string) string {
	return `{"carId":` + car + `,"title":"OIL","everyDistance":1000}`
}

func plainRequestsKeepTheLogbook(g *garage) {
	owner := g.owner()
	car := owner.newCar()
	owner.log("", "PUT /cars/"+car, `{"nickname":"Blue","fillsToFull":true}`).has(200, `{"data":{"nickname":"Blue"}}`)
	owner.log("", "PUT /users/settings", `{"currency":"CZK","volumeUnit":"us_gal"}`).
		gives(`{"currency":"czk","distanceUnits":"km","volumeUnit":"us_gal"}`)
	const details = `"full":false,"fuel":"lpg","station":"OKKO","unit":"us_gal","paid":20,"currency":"eur"`
	fill := owner.log("", "POST /expenses", `{"carId":`+car+`,"reportedAt":"2025-01-01","mileage":500,"liters":37.854,"totalCost":500,"quantity":10,"rate":25,`+details+`}`).
		has(200, `{}`).
		id()
	owner.log("", "POST /expenses", fillBody(car, "2025-01-01", 500)).has(200, `{}`) // another fuel at that reading
	charge := owner.log("", "POST /expenses", `{"carId":`+car+`,"reportedAt":"2025-01-02","fuel":"electric","quantity":48,"unit":"kwh"}`).
		has(200, `{}`).
		id()

	stored := `{"id":` + fill + `,"carId":` + car + `,"reportedAt":"2025-01-01","mileage":500,"liters":75.708,"totalCost":520`
	owner.call("PUT /expenses/"+fill, stored+`,"station":"ignored"}`).gives(stored + `}`)
	owner.call("GET /expenses/"+fill, "").gives(stored + `}`)
	owner.log("", "GET /expenses/"+fill, "").gives(stored + `,"quantity":20,"unitPrice":1,"rate":26,` + details + `}`)
	owner.call("PUT /expenses/"+charge, fillBody(car, "2025-01-02", 600)).
		fails(400, "This expense is in kWh, and liters cannot describe it")
	owner.call("GET /expenses?limit=1", "").has(200, `{"data":[{"mileage":0,"liters":0}],"totalItems":3}`)

	owner.call("PUT /cars/"+car, `{"mileage":900,"nickname":"ignored"}`).has(200, `{}`)
	owner.call("PUT /cars/"+car, `{"mileage":800,"forceMileage":true}`).
		fails(400, "New mileage is less then previous entry")
	owner.call("PUT /users/settings", `{"currency":"czk","distanceUnits":"ml","volumeUnit":"l"}`).
		gives(`{"currency":"czk","distanceUnits":"ml"}`)
	for _, line := range []string{"GET /cars", "GET /cars/" + car, "GET /expenses", "GET /expenses/around?carId=" + car, "GET /users/current"} {
		if body := owner.call(line, "").body; regexp.MustCompile(`Blue|OKKO|us_gal|entered`).MatchString(body) {
			g.t.Errorf("%s gives %s", line, body)
		}
	}
	owner.log("", "GET /cars/"+car, "").has(200, `{"data":{"mileage":900,"nickname":"Blue","fillsToFull":true}}`)
	owner.log("", "GET /users/settings", "").has(200, `{"data":{"volumeUnit":"us_gal"}}`)

	// QAuto's rules still hold for a plain request.
	owner.call("POST /expenses", fillBody(car, "2025-01-03", 0)).has(400, `{}`)
	owner.call("POST /expenses", fillBody(car, "2025-01-01", 500)).
		fails(400, "New mileage must not be equal to any today's expense values")
	owner.call("POST /expenses", fillBody(car, "2025-01-03", 499)).
		fails(400, "New mileage must not be less or equal to previous expense value. Previous expense value is 500")
	owner.call("PUT /users/settings", `{"currency":"chf"}`).fails(404, "Currency not found")
	owner.call("PUT /users/profile", `{"name":"Олена"}`).fails(400, "Name is invalid")
}

func logbookRules(g *garage) {
	owner := g.owner()
	car := owner.newCar()
	owner.newFill(car, "2025-01-01", 500)
	for route, faults := range map[[2]string][][2]string{
		{"POST /expenses", fillBody(car, "2025-01-02", 600)}: {
			{"mileage", "500"}, {"mileage", "-1"}, {"liters", "0"}, {"totalCost", "-1"}, {"fuel", `"coal"`}, {"fuel", `"electric"`}, {"unit", `"us_gal"`},
			{"station", `"a\u0000b"`}, {"full", `"maybe"`}, {"currency", `"eur"`}, {"rate", "45"}, {"reportedAt", `"2030-01-01"`}, {"reportedAt", ""},
			{"mileage", "600.5"}, {"carId", car + ".5"},
		},
		{"POST /costs", costBody(car, 0)}: {
			{"date", ""}, {"date", `"2026-03-07"`}, {"category", `"food"`}, {"amount", "1e12"}, {"note", `"a\u0000b"`}, {"mileage", "1000000"}, {"currency", `"eur"`},
			{"mileage", "1.5"},
		},
		{"PUT /reminders", reminderBody(car)}: {{"title", `" "`}, {"everyMonths", "-1"}, {"dueDate", `"soon"`}, {"dueMileage", "9000.5"}},
		{"PUT /cars/" + car, `{}`}:            {{"year", "12"}, {"fuel", `"adblue"`}, {"plate", `"a\nb"`}},
	} {
		for _, fault := range faults {
			owner.log("", route[0], with(route[1], fault[0], fault[1])).has(400, `{}`)
		}
		owner.log("", route[0], route[1]).has(200, `{}`)
	}

	cost := owner.log("", "POST /costs", costBody(car, 9000)).has(200, `{"data":{"amount":3200.5}}`).id()
	owner.log("", "POST /costs", costBody(car, 9000)).has(200, `{"data":{"id":`+cost+`}}`)
	owner.log("", "PUT /cars/"+car, `{"mileage":8999,"forceMileage":true}`).
		fails(400, "Mileage must not be below the car's highest record, 9000")
	owner.log("", "GET /reminders", "").has(200, `{"data":[{"title":"OIL","since":{"date":"2025-01-05","mileage":9000}}]}`)
	owner.log("", "DELETE /costs/"+cost, "").has(200, `{}`)
	owner.call("GET /cars/"+car, "").has(200, `{"data":{"mileage":600}}`)
}

// logbookBatches holds each part of a batch to the rules of a single write.
func logbookBatches(g *garage) {
	owner := g.owner()
	car := owner.newCar()
	fill := owner.newFill(car, "2025-01-01", 500)
	owner.log("", "POST /expenses", with(fillBody(car, "2025-01-01", 500), "fuel", `"lpg"`)).has(200, `{}`)
	send := func(part, record string) answer {
		return owner.log("", "POST /expenses/batch", fmt.Sprintf(`{"carId":%s,%q:[%s]}`, car, part, record))
	}

	send("completed", `{"id":`+fill+`,"fuel":"lpg"}`).
		fails(400, "Mileage must rise from day to day, but 500 on 2025-01-01 follows 500 on 2025-01-01")
	send("completed", `{"id":`+fill+`,"paid":5,"currency":"eur"}`).fails(400, "A bill in another currency needs a rate")
	send("completed", `{"id":`+fill+`,"fuel":"petrol"}`).has(201, `{}`)
	owner.log("", "GET /expenses/"+fill, "").has(200, `{"data":{"fuel":"petrol","liters":40}}`)

	send("costs", with(costBody(car, 0), "currency", `"eur"`)).fails(400, "A bill in another currency needs a rate")

	const since = `{"date":"2024-05-06","mileage":300}`
	send("reminders",
		with(reminderBody(car), "since", with(since, "mileage", "1000000"))).fails(400, "Mileage has to be from 0 to 999999")
	send("reminders", with(reminderBody(car), "since", since)).has(201, `{}`)
	owner.log("", "GET /reminders", "").has(200, `{"data":[{"since":`+since+`}]}`)
}

func costPages(g *garage) {
	owner := g.owner()
	car, otherCar := owner.newCar(), owner.newCar()
	costs := strings.Join(slices.Repeat([]string{costBody(car, 0)}, models.LongestPage+1), ",")
	owner.log("", "POST /expenses/batch", `{"carId":`+car+`,"costs":[`+costs+`]}`).has(201, `{}`)
	owner.log("", "POST /costs", costBody(otherCar, 0)).has(200, `{}`)

	owner.call("GET /costs?page=2", "").has(200, `{"data":[{"id":5001},{"id":5002}],"currentPage":2,"totalItems":5002}`)
	owner.call("GET /costs?page=2&carId="+car, "").has(200, `{"data":[{"id":5001}],"totalItems":5001}`)
	owner.call("GET /costs?carId="+otherCar, "").has(200, `{"data":[{"id":5002}],"currentPage":1,"totalItems":1}`)
	owner.call("GET /costs?page=9223372036854775807", "").has(200, `{"data":[],"totalItems":5002}`)
}

func logbooksAreKeptApart(g *garage) {
	owner, other := g.owner(), g.newUser("other@example.com")
	car, otherCar := owner.newCar(), other.newCar()
	fill := owner.newFill(car, "2025-01-01", 500)
	cost := owner.log("one", "POST /costs", costBody(car, 0)).has(200, `{}`).id()
	reminder := owner.log("one", "PUT /reminders", reminderBody(car)).has(200, `{}`).id()
	otherCost := other.log("", "POST /costs", costBody(otherCar, 0)).has(200, `{}`).id()

	for _, request := range [][2]string{
		{"GET /costs/" + cost}, {"DELETE /costs/" + cost}, {"PUT /costs/" + cost, costBody(otherCar, 0)}, {"PUT /costs/" + otherCost, costBody(car, 0)},
		{"POST /costs", costBody(car, 1)}, {"PUT /reminders", reminderBody(car)}, {"DELETE /reminders/" + reminder},
		{"GET /changes/latest"}, {"DELETE /changes/one"},
		{"POST /expenses/batch", `{"carId":` + car + `,"costs":[` + costBody(car, 1) + `]}`},
		{"POST /expenses/batch", `{"carId":` + otherCar + `,"completed":[{"id":` + fill + `,"note":"mine"}]}`},
	} {
		other.log("", request[0], request[1]).has(404, `{}`)
	}
	other.log("", "GET /costs?carId="+car, "").has(200, `{"totalItems":0}`)
	other.log("", "GET /reminders?carId="+car, "").has(200, `{"data":[],"totalItems":0}`)
	other.log("", "GET /reminders", "").has(200, `{"data":[],"totalItems":0}`)
	other.log("", "POST /expenses/batch", `{"carId":`+otherCar+`,"costs":[`+costBody(car, 1)+`],"reminders":[`+reminderBody(car)+`]}`).
		has(201, `{}`)
	owner.log("", "GET /costs", "").has(200, `{"totalItems":1}`)
	owner.log("", "GET /changes/latest", "").
		has(200, `{"data":{"id":"one","records":[{"kind":"cost","count":1},{"kind":"reminder","count":1}]}}`)
}

func undoBesideOtherMeans(g *garage) {
	const changedSince = "Later changes are in the way: requests to the REST API, which cannot be undone. " +
		"Correct the records one by one"
	owner := g.owner()
	undo := func(key string) answer { return owner.log("", "DELETE /changes/"+key, "") }
	car := owner.newCar()

	// Other fills, and other changes to the car, do not stand in the way of a fill's undo. They stay.
	owner.log("a", "POST /expenses", fillBody(car, "2019-01-01", 50)).has(200, `{}`)
	owner.newFill(car, "2019-06-01", 70)
	owner.call("PUT /cars/"+car, `{"carBrandId":2,"carModelId":8}`).has(200, `{}`)
	undo("a").has(200, `{}`)
	undo("a").fails(404, "Change not found")
	owner.call("GET /cars/"+car, "").has(200, `{"data":{"brand":"BMW","mileage":100,"initialMileage":49}}`)
	owner.call("GET /expenses", "").has(200, `{"totalItems":1}`)

	owner.log("units", "PUT /users/settings", `{"distanceUnits":"ml"}`).has(200, `{}`)
	inMiles := owner.newFill(car, "2019-07-01", 80)
	undo("units").fails(409, changedSince)
	owner.call("DELETE /expenses/"+inMiles, "").has(200, `{}`)
	undo("units").has(200, `{}`)

	fill := owner.log("b", "POST /expenses", fillBody(car, "2025-01-01", 500)).id()
	owner.call("PUT /expenses/"+fill, fillBody(car, "2025-01-01", 501)).has(200, `{}`)
	undo("b").fails(409, changedSince)

	owner.log("c", "DELETE /expenses/"+fill, "").has(200, `{}`)
	undo("b").has(409, `{}`)
	owner.newFill(car, "2025-01-01", 501)
	undo("c").fails(409, changedSince)

	added := owner.log("d", "POST /cars", `{"carBrandId":1,"carModelId":1,"mileage":5}`).id()
	owner.newFill(added, today, 10)
	undo("d").fails(409, changedSince)

	cost := owner.log("", "POST /costs", costBody(added, 0)).id()
	owner.log("e", "DELETE /costs/"+cost, "").has(200, `{}`)
	owner.call("DELETE /cars/"+added, "").has(200, `{}`)
	undo("e").fails(409, changedSince)

	owner.log("f", "DELETE /cars/"+car, "").has(200, `{}`)
	for range models.MaxCars {
		added = owner.call("POST /cars", `{"carBrandId":1,"carModelId":1,"mileage":5}`).id()
	}
	undo("f").fails(409, changedSince)
	owner.call("DELETE /cars/"+added, "").has(200, `{}`)
	g.wait(30*24*time.Hour - time.Minute)
	owner.log("", "GET /changes/latest", "").has(200, `{"data":{"id":"f"}}`)
	undo("f").has(200, `{}`)
	owner.call("GET /expenses", "").has(200, `{"totalItems":2}`)

	g.wait(2 * time.Minute)
	owner.log("", "GET /changes/latest", "").has(200, `{"data":{"tool":"undo","earlier":[]}}`)
	owner.log("", "GET /changes/f", "").fails(404, "Change not found")
}
