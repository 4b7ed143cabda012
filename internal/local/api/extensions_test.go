package api

import (
	"fmt"
	"strings"

	"qauto-mcp/internal/models"
)

// januaryFills is the list of a batch: one fill a day of January 2025, each 10 km after the one before.
func januaryFills(firstDay, lastDay int) string {
	var fills []string
	for day := firstDay; day <= lastDay; day++ {
		fills = append(fills,
			fmt.Sprintf(`{"reportedAt":"2025-01-%02d","mileage":%d,"liters":40,"totalCost":60}`, day, 1000+10*day))
	}
	return "[" + strings.Join(fills, ",") + "]"
}

func (c caller) addBatch(car, fills string) answer {
	c.t.Helper()
	return c.call("POST /expenses/batch", `{"carId":`+car+`,"expenses":`+fills+`}`)
}

func (c caller) hasFills(query string, total int) {
	c.t.Helper()
	c.call("GET /expenses?"+query, "").has(200, fmt.Sprintf(`{"totalItems":%d}`, total))
}

func batches(g *garage) {
	user := g.newUser("ann@example.com")
	const kia = `"car":{"brand":"Kia","model":"Rio","mileage":5000}`
	car := user.call("POST /expenses/batch", `{`+kia+`,"expenses":`+januaryFills(2, 28)+`}`).
		has(201, `{"data":{"brand":"Kia","initialMileage":1019,"mileage":5000,"carCreatedAt":"2025-01-02T00:00:00.000Z"}}`).
		id()
	const stored = 27 // more than one INSERT takes on SQLite
	user.hasFills("carId="+car, stored)

	// A refused batch leaves neither its good fills nor its new car.
	user.addBatch(car, januaryFills(1, 2)).
		fails(400, "Mileage must rise from day to day, but 1020 on 2025-01-02 follows 1020 on 2025-01-02")
	falling := strings.Replace(januaryFills(1, 3), "1030", "1015", 1)
	user.call("POST /expenses/batch", `{`+kia+`,"expenses":`+falling+`}`).has(400, `{}`)
	user.addBatch(car, strings.Replace(januaryFills(30, 31), "2025-01-31", "2999-01-31", 1)).
		fails(400, "Expense 2 needs a date that is not in the future, and a mileage, liters and total cost in their ranges")
	user.call("POST /expenses/batch", `{"carId":`+car+`,`+kia+`,"expenses":`+januaryFills(30, 31)+`}`).
		fails(400, "Either carId or car is required, but not both")
	user.addBatch(car, `[]`).has(400, `{}`)
	good := `{"carId":` + car + `,"expenses":` + januaryFills(30, 31) + `}`
	user.call("POST /expenses/batch", good+good).has(400, `{}`)
	user.hasFills("", stored)
	user.call("GET /cars", "").has(200, `{"data":[{"initialMileage":1019}]}`)

	other := g.newUser("bob@example.com")
	other.addBatch(car, januaryFills(31, 31)).fails(404, "Car not found")
	other.call("GET /expenses/around?carId="+car, "").fails(404, "Car not found")
	other.hasFills("from=2025-01-01&carId="+car, 0)
}

func dateRanges(g *garage) {
	user := g.newUser("ann@example.com")
	car := user.newCar()
	user.addBatch(car, januaryFills(1, 20)).has(201, `{"data":{"mileage":1200}}`)

	user.call("GET /expenses?from=2025-01-05&to=2025-01-09&offset=1&limit=2", "").
		has(200, `{"totalItems":5,"data":[{"mileage":1080},{"mileage":1070}]}`)
	user.call("GET /expenses?to=2025-01-03&offset=3", "").has(200, `{"totalItems":3,"data":[]}`)
	user.call("GET /expenses?from=05.01.2025&to=soon", "").fails(400, `"from" must be a date, written YYYY-MM-DD`)
	user.call("GET /expenses/around?from=2025-01-02&to=2025-01-02&carId="+car, "").
		has(200, `{"data":[{"mileage":1010},{"mileage":1020},{"mileage":1030},{"mileage":1040}]}`)
	user.call("GET /expenses/around?from=2025-01-02&to=2025-01-02&limit=3&page=2&carId="+car, "").
		has(200, `{"totalItems":4,"data":[{"mileage":1040}]}`)
}

// totals checks the stored count of each car's fills after every kind of write.
func totals(g *garage) {
	user := g.newUser("ann@example.com")
	first, second := user.newCar(), user.newCar()
	user.addBatch(first, januaryFills(1, 3)).has(201, `{}`)
	fill := user.newFill(first, today, 2000)
	expect := func(inFirst, inSecond int) {
		g.t.Helper()
		user.hasFills("carId="+first, inFirst)
		user.hasFills("carId="+second, inSecond)
		user.hasFills("", inFirst+inSecond)
	}
	expect(4, 0)
	user.call("PUT /expenses/"+fill, fillBody(first, today, 2100)).has(200, `{}`)
	expect(4, 0)
	user.call("PUT /expenses/"+fill, fillBody(second, today, 2100)).has(200, `{}`)
	expect(3, 1)
	user.call("DELETE /expenses/"+fill, "").has(200, `{}`)
	expect(3, 0)
	user.call("DELETE /cars/"+first, "").has(200, `{}`)
	expect(0, 0)
}

func revisions(g *garage) {
	user, other := g.newUser("ann@example.com"), g.newUser("bob@example.com")
	car := user.newCar()
	at := func(revision, line, body string) answer {
		return user.call(line, body, models.RevisionHeader, revision)
	}
	read := at("latest", "GET /cars", "").header.Get(models.RevisionHeader)

	// Neither another account's write nor a refused one counts.
	other.newCar()
	at(read, "PUT /cars/"+car, `{"mileage":1}`).has(400, `{}`)
	written := at(read, "PUT /cars/"+car, `{"mileage":500}`).has(200, `{}`).header.Get(models.RevisionHeader)

	for line, body := range map[string]string{
		"PUT /cars/" + car: `{"mileage":600}`, "DELETE /cars/" + car: "", "POST /expenses": fillBody(car, today, 700), "PUT /users/settings": `{"currency":"eur"}`,
	} {
		at(read, line, body).fails(412, "The account has changed since that revision")
	}
	at(written, "PUT /cars/"+car, `{"mileage":550}`).has(200, `{"data":{"mileage":550}}`)

	// A batch with a stale revision is refused only if its basis or the order of its fills no longer holds.
	staleBatch := func(units, cars string) answer {
		return at(
			read,
			"POST /expenses/batch",
			fmt.Sprintf(`{"carId":%s,"expenses":%s,"basis":{"currency":"usd","distanceUnits":%q,"carIds":[%s]}}`, car,
				januaryFills(1, 2), units, cars),
		)
	}
	staleBatch("ml", car).has(412, `{}`)
	staleBatch("km", "").has(412, `{}`)
	staleBatch("km", car).has(201, `{}`)
	staleBatch("km", car).has(412, `{}`)

	// Only a batch that was made with a stored fill in sight may top it up.
	topUp := fmt.Sprintf(`{"carId":%s,"expenses":%s,"basis":{"currency":"usd","distanceUnits":"km","carIds":[%[1]s]}}`,
		car, strings.ReplaceAll(januaryFills(1, 2), `"liters":40`, `"liters":5`))
	at(read, "POST /expenses/batch", topUp).has(412, `{}`)
	at("latest", "POST /expenses/batch", topUp).has(201, `{}`)
}
