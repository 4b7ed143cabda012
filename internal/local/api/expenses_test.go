package api

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

func fillFields(g *garage) {
	user := g.newUser("ann@example.com")
	car := user.newCar()
	good := fillBody(car, today, 200)
	user.call("POST /expenses", `{}`).fails(400, "Car id is required")
	user.call("POST /expenses", with(good, "carId", "1e30")).fails(404, "Car not found")
	user.refusesEach("POST /expenses", good, []fieldCase{
		{"carId", `"audi"`, "Invalid car id type"},
		{"reportedAt", "", "Report date is required"},
		{"reportedAt", `"05.03.2026"`, "Report date is invalid"},
		{"reportedAt", `"2026-03-05Tnoon"`, "Report date is invalid"},
		{"reportedAt", `"9999-12-31T23:00:00-05:00"`, "Report date is invalid"},
		{"reportedAt", `"2026-03-06"`, "Report date has to be less than tomorrow"},
		{"reportedAt", `"2026-03-05T23:00:00-02:00"`, "Report date has to be less than tomorrow"},
		{
			"reportedAt", `"2019-12-31"`,
			"New expense date must not be less than car creation date. Car creation date is 2020-01-01",
		},
		{"mileage", "", "Mileage is required"},
		{"mileage", "1000000", "Mileage has to be from 0 to 999999"},
		{"liters", "", "Liters field is required"},
		{"liters", `"full"`, "Invalid liters type"},
		{"liters", "0.009", "Liters has to be from 0.01 to 9999"},
		{"liters", "9999.001", "Liters has to be from 0.01 to 9999"},
		{"totalCost", "", "Total cost is required"},
		{"totalCost", "null", "Invalid total cost type"},
		{"totalCost", "0.009", "Total cost has to be from 0.01 to 1000000"},
		{"totalCost", "1000000.001", "Total cost has to be from 0.01 to 1000000"},
	})

	user.call("POST /expenses", `{"carId":"1001","reportedAt":"2026-03-06T01:00:00+02:00","mileage":"999999","liters":"9999","totalCost":1000000}`).
		gives(`{"id":1,"carId":"1001","reportedAt":"2026-03-06T01:00:00+02:00","mileage":999999,"liters":9999,"totalCost":1000000}`)
	user.call("GET /expenses/1", "").
		gives(`{"id":1,"carId":1001,"reportedAt":"2026-03-05","mileage":999999,"liters":9999,"totalCost":1000000}`)

	for sent, kept := range map[string]string{
		`"liters":0.01,"totalCost":0.01`:          `"liters":0.01,"totalCost":0.01`,
		`"liters":1.005,"totalCost":987654.32`:    `"liters":1.005,"totalCost":987654.32`,
		`"liters":37.85411784,"totalCost":1.0005`: `"liters":37.854,"totalCost":1.001`,
	} {
		user.call("PUT /expenses/1", `{"carId":1001,"reportedAt":"2020-01-01","mileage":101,`+sent+`}`).
			has(200, `{"data":{`+kept+`}}`)
		user.call("GET /expenses/1", "").has(200, `{"data":{`+kept+`}}`)
	}
}

func fillOrder(g *garage) {
	user := g.newUser("ann@example.com")
	car := user.newCar()
	for _, mileage := range []int{300, 200, 250} { // any order within a day
		user.newFill(car, "2025-01-10", mileage)
		user.newFill(car, "2025-01-20", mileage+500)
	}
	const (
		previous = "New mileage must not be less or equal to previous expense value. Previous expense value is "
		next     = "New mileage must not be greater or equal to next expense value. Next expense value is "
	)
	for body, message := range map[string]string{
		fillBody(car, "2025-01-10", 250): "New mileage must not be equal to any today's expense values",
		fillBody(car, "2025-01-15", 300): previous + "300",
		fillBody(car, "2025-01-20", 260): previous + "300",
		fillBody(car, "2025-01-21", 799): previous + "800",
		fillBody(car, "2025-01-15", 700): next + "700",
		fillBody(car, "2025-01-09", 200): next + "200",
	} {
		user.call("POST /expenses", with(body, "forceMileage", "true")).fails(400, message)
	}
	user.newFill(car, "2025-01-15", 301)
	user.newFill(car, "2025-01-15", 699)
	user.newFill(car, "2025-01-09", 199)
	user.newFill(user.newCar(), "2025-01-10", 250) // each car has its own order
}

func editingFills(g *garage) {
	user := g.newUser("ann@example.com")
	car, otherCar := user.newCar(), user.newCar()
	user.newFill(car, "2025-01-10", 200)
	fill := user.newFill(car, "2025-01-20", 300)
	put := "PUT /expenses/" + fill

	user.call(put, `{"liters":5}`).fails(400, "Car id is required")
	user.call(put, fillBody(car, "2025-01-10", 200)).
		fails(400, "New mileage must not be equal to any today's expense values")
	user.call(put, fillBody(car, "2025-01-20", 300)).
		gives(`{"id":2,"carId":1001,"reportedAt":"2025-01-20","mileage":300,"liters":40,"totalCost":60}`)
	for _, day := range []string{"2025-01-25", "2025-01-15"} { // it is no neighbour of itself
		user.call(put, fillBody(car, day, 300)).has(200, `{}`)
	}
	user.call(put, fillBody(otherCar, "2025-01-20", 400)).has(200, `{}`)
	user.call("GET /cars", "").has(200, `{"data":[{"id":1002,"mileage":400},{"id":1001,"mileage":200}]}`)

	user.call("DELETE /expenses/"+fill, "").gives(`{"expenseId":"2"}`)
	user.call("DELETE /expenses/"+fill, "").fails(404, "Expense not found")
	user.call(put, fillBody(car, today, 400)).fails(404, "Expense not found")
	user.call("POST /expenses", fillBody(car, today, 400)).has(200, `{"data":{"id":3}}`)
}

func paging(g *garage) {
	owner := g.owner()
	owner.newFill(owner.newCar(), today, 9000)
	owner.newCar()
	storeFills(g.t, g.db, store.OwnerID, 1002, 5001)

	for _, c := range []struct {
		query                       string
		page, total, count, highest int
	}{
		{"", 1, 5002, 10, 9000},
		{"?carId=&page=&limit=", 1, 5002, 10, 9000},
		{"?carId=1001", 1, 1, 1, 9000},
		{"?carId=1002&page=0&limit=0", 1, 5001, 10, 5101},
		{"?carId=1002&page=2", 2, 5001, 10, 5091},
		{"?carId=1002&page=501", 501, 5001, 1, 101},
		{"?carId=1002&page=502", 502, 5001, 0, 0},
		{"?carId=1002&limit=5000", 1, 5001, 5000, 5101},
		{"?carId=1002&limit=5001&page=2", 2, 5001, 1, 101},
		{"?carId=0", 1, 0, 0, 0},
	} {
		var reply struct{ Data []struct{ Mileage int } }
		want := fmt.Sprintf(`{"currentPage":%d,"totalItems":%d}`, c.page, c.total)
		must(g.t, json.Unmarshal([]byte(owner.call("GET /expenses"+c.query, "").has(200, want).body), &reply))
		if len(reply.Data) != c.count || c.count > 0 && reply.Data[0].Mileage != c.highest {
			g.t.Errorf("%s gave %d fills (%.60s), want %d from %d down", c.query, len(reply.Data), fmt.Sprint(reply.Data),
				c.count, c.highest)
		}
	}
	owner.call("GET /expenses?page=9223372036854775807&limit=5000", "").has(200, `{"data":[]}`)
	owner.call("GET /expenses?carId=9223372036854775808", "").fails(400, `"carId" must be a whole number`)
}

// storeFills adds fills at 101, 102 and so on, ten a day from 2020, in one transaction.
func storeFills(t testing.TB, db *store.Store, user, car models.ID, count int) {
	t.Helper()
	must(t, db.Change(t.Context(), user, func(ctx context.Context, tx store.Tx) error {
		for i := range count {
			day := models.DateOf(models.Date("2020-01-01").Time().AddDate(0, 0, i/10))
			fill := models.Expense{
				CarID:         car,
				ExpenseValues: models.ExpenseValues{ReportedAt: day, Mileage: models.Mileage(101 + i), Liters: 40, TotalCost: 60},
			}
			if _, err := store.Expenses.Add(ctx, tx, fill); err != nil {
				return err
			}
		}
		return nil
	}))
}
