package api

import (
	"strconv"
	"strings"
	"time"
)

func catalogAndManuals(g *garage) {
	guest := g.guest()
	guest.call("GET /cars/models?carBrandId=4", "").
		gives(`[{"id":16,"carBrandId":4,"title":"911"},{"id":17,"carBrandId":4,"title":"Cayenne"},{"id":18,"carBrandId":4,"title":"Panamera"}]`)
	guest.call("GET /cars/models?carBrandId=6", "").fails(404, "No car models found")
	guest.call("GET /cars/models?carBrandId=audi", "").fails(400, `"carBrandId" must be a whole number`)
	guest.call("GET /cars/brands/audi", "").fails(404, "No car brands found with this id")

	guest.call("GET /instructions/1", "").
		gives(`{"id":1,"carBrandId":1,"carModelId":1,"filename":"Front windshield wipers on Audi TT.pdf","description":"Front windshield wipers on Audi TT"}`)
	guest.call("GET /instructions/999", "").fails(404, "Instruction not found")
	guest.call("GET /instructions?carBrandId=1&carModelId=1&page=1", "").
		has(200, `{"data":[{},{},{},{},{},{"description":"Spark plugs on Audi TT"}],"totalItems":6}`)
	guest.call("GET /instructions?carBrandId=2&carModelId=10&page=1", "").
		is(200, `{"status":"ok","data":[],"currentPage":1,"totalItems":0}`)
	guest.call("GET /instructions?page=2", "").has(200, `{"data":[{"id":9},{},{},{}],"currentPage":2,"totalItems":12}`)
	guest.call("GET /instructions?page=3", "").has(200, `{"data":[],"totalItems":12}`)
}

func addingCars(g *garage) {
	const (
		good  = `{"carBrandId":2,"carModelId":6,"mileage":0}`
		first = `{"id":1001,"carBrandId":2,"carModelId":6,"initialMileage":0,"updatedMileageAt":"2026-03-05T14:09:14.000Z",
			"carCreatedAt":"2026-03-05T14:09:14.000Z","mileage":0,"brand":"BMW","model":"3","logo":"bmw.png"}`
	)
	user := g.newUser("ann@example.com")
	user.refusesEach("POST /cars", good, []fieldCase{
		{"carBrandId", `""`, "Invalid car brand type"},
		{"carBrandId", `null`, "Invalid car brand type"},
		{"carModelId", "", "Car model id is required"},
		{"carModelId", `""`, "Invalid car model type"},
		{"mileage", `1.5`, "Invalid mileage type"},
		{"mileage", `"NaN"`, "Invalid mileage type"},
		{"mileage", `true`, "Invalid mileage type"},
		{"mileage", `1000000`, "Mileage has to be from 0 to 999999"},
		{"mileage", `1e30`, "Mileage has to be from 0 to 999999"},
	})
	for _, brand := range []string{"0", "-1", "1e30"} {
		user.call("POST /cars", with(good, "carBrandId", brand)).fails(404, "Brand not found")
	}
	user.call("POST /cars", good).is(201, `{"status":"ok","data":`+strings.ReplaceAll(first, ".000Z", ".955Z")+`}`)
	user.call("GET /cars/1001", "").gives(first)
	user.call("POST /cars", `{"carBrandId":"1","carModelId":"1","mileage":"999999"}`).
		has(201, `{"data":{"carBrandId":1,"mileage":999999}}`)
	user.call("GET /cars", "").has(200, `{"data":[{"id":1002},`+first+`]}`)

	for range 23 {
		user.call("POST /cars", good).has(201, `{}`)
	}
	user.call("POST /cars", `{}`).fails(400, "Cars limit reached")
	user.call("POST /cars/custom", `{"brand":"Kia","model":"Rio","mileage":0}`).fails(400, "Cars limit reached")

	fill := user.newFill("1025", today, 200)
	user.call("DELETE /cars/1025", "").gives(`{"carId":1025}`)
	user.call("GET /expenses/"+fill, "").fails(404, "Expense not found")
	for _, id := range []string{"1025", "NaN", "99999999999999999999", "-1"} {
		user.call("DELETE /cars/"+id, "").fails(404, "Car not found")
	}
	user.call("POST /cars", good).has(201, `{"data":{"id":1026}}`)
}

func editingCars(g *garage) {
	user := g.newUser("ann@example.com")
	car := user.newCar()
	put := "PUT /cars/" + car

	user.call(put, "").fails(400, "Unacceptable fields only or empty body are not allowed")
	user.refusesEach(put, `{}`, []fieldCase{
		{"carModelId", `2`, "No valid fields to edit"},
		{"carCreatedAt", `"last year"`, "No valid fields to edit"},
	})
	user.refusesEach(put, `{"carBrandId":2,"carModelId":8}`, []fieldCase{
		{"carModelId", `99`, "No valid fields to edit"},
		{"carBrandId", `"bmw"`, "No valid fields to edit"},
		{"mileage", `-1`, "New mileage is less then previous entry"},
		{"mileage", `0`, "New mileage is less then previous entry"},
		{"mileage", `1000000`, "Mileage has to be from 0 to 999999"},
		{"initialMileage", `101`, "Initial mileage can only be lowered. Car initial mileage is 100"},
		{"initialMileage", `-1`, "Mileage has to be from 0 to 999999"},
	})

	g.wait(time.Hour)
	user.call(put, `{"carBrandId":2,"carModelId":1,"mileage":100}`).
		has(200, `{"data":{"brand":"Audi","model":"TT","updatedMileageAt":"2026-03-05T14:09:14.000Z"}}`)
	user.call(put, `{"carBrandId":2,"carModelId":8}`).
		has(200, `{"data":{"carBrandId":2,"carModelId":8,"brand":"BMW","model":"X5","logo":"bmw.png"}}`)
	user.call(put, `{"initialMileage":0}`).has(200, `{"data":{"initialMileage":0,"mileage":100}}`)
	user.newFill(car, "2021-05-06", 50)
	user.call(put, `{"carCreatedAt":"2021-05-07"}`).
		fails(400, "Car creation date must not be greater than first expense date. First expense date is 2021-05-06")
	user.call(put, `{"carCreatedAt":"2021-05-06T23:00:00.123Z","mileage":999999}`).has(200, `{}`)
	user.call("GET /cars/"+car, "").gives(`{"id":1001,"carBrandId":2,"carModelId":8,"initialMileage":0,"mileage":999999,
		"updatedMileageAt":"2026-03-05T15:09:14.000Z","carCreatedAt":"2021-05-06T23:00:00.123Z","brand":"BMW","model":"X5","logo":"bmw.png"}`)
}

func carTimestamps(g *garage) {
	user := g.newUser("ann@example.com")
	car := "/cars/" + user.newCar()
	g.wait(time.Hour)
	const exact, stored = `{"data":{"updatedMileageAt":"2026-03-05T15:09:14.955Z"}}`, `{"data":{"updatedMileageAt":"2026-03-05T15:09:14.000Z"}}`
	user.call("PUT "+car, `{"mileage":200}`).has(200, exact)
	user.call("PUT "+car, `{"mileage":200}`).has(200, stored)
	user.call("GET "+car, "").has(200, stored)

	const future = `{"carCreatedAt":"2026-03-07T15:09:14.955Z"}`
	user.call("PUT "+car, future).has(200, `{"data":`+future+`}`)

	added := user.log("", "POST /cars", `{"carBrandId":1,"carModelId":1,"mileage":100}`).has(201, stored)
	car = "/cars/" + added.id()
	user.log("", "GET "+car, "").is(200, added.body)
	raised := user.log("", "PUT "+car, `{"mileage":200}`).has(200, stored)
	user.log("", "GET "+car, "").is(200, raised.body)
}

func customCars(g *garage) {
	const good = `{"brand":" Škoda ","model":"Octavia","mileage":7}`
	user := g.newUser("ann@example.com")
	user.refusesEach("POST /cars/custom", good, []fieldCase{
		{"brand", "", `"brand" is required`},
		{"brand", `" "`, `"brand" is not allowed to be empty`},
		{"brand", letters(61), "Brand has to be from 1 to 60 characters long"},
		{"brand", `"Ki\u0000a"`, "Brand is invalid"},
		{"model", `"Ri\u001b[2Jo"`, "Model is invalid"},
		{"model", `"Ri\u202eo"`, "Model is invalid"},
		{"mileage", "", "Mileage is required"},
	})
	user.call("POST /cars/custom", good).
		is(201, `{"status":"ok","data":{"id":1001,"carBrandId":0,"carModelId":0,"initialMileage":7,"mileage":7,
		"updatedMileageAt":"2026-03-05T14:09:14.955Z","carCreatedAt":"2026-03-05T14:09:14.955Z","brand":"Škoda","model":"Octavia","logo":""}}`)

	for _, name := range []string{"3", "007", "ЗАЗ «Таврія»", `'); DROP TABLE cars; -- <b>"$1`, strings.Repeat("🚗", 60)} {
		renamed := `{"brand":"Kia","model":` + strconv.Quote(name) + `}`
		user.call("PUT /cars/custom/1001", renamed).has(200, `{}`)
		user.call("GET /cars/1001", "").has(200, `{"data":`+renamed+`}`)
	}
	user.call("PUT /cars/1001", `{"carBrandId":0,"carModelId":0,"mileage":8}`).
		has(200, `{"data":{"brand":"Kia","mileage":8}}`)
	user.call("PUT /cars/1001", `{"carBrandId":5,"carModelId":21}`).
		has(200, `{"data":{"carModelId":21,"brand":"Fiat","model":"Panda","logo":"fiat.png"}}`)
	user.call("PUT /cars/custom/1001", `{"brand":"Fiat","model":"500"}`).
		has(200, `{"data":{"carBrandId":0,"carModelId":0,"logo":"","mileage":8}}`)
}

func carMileage(g *garage) {
	user := g.newUser("ann@example.com")
	car := user.newCar()
	expect := func(mileage string) {
		g.t.Helper()
		user.call("GET /cars/"+car, "").has(200, `{"data":{"initialMileage":100,"mileage":`+mileage+`}}`)
	}
	first := user.newFill(car, "2025-01-01", 500)
	typo := user.newFill(car, "2025-01-02", 90000)
	expect("90000")
	user.call("PUT /cars/"+car, `{"mileage":600}`).fails(400, "New mileage is less then previous entry")
	user.call("PUT /cars/"+car, `{"mileage":90000,"carCreatedAt":"2019-01-01"}`).has(200, `{}`)
	user.call("PUT /expenses/"+typo, fillBody(car, "2025-01-02", 900)).has(200, `{}`)
	expect("900")
	user.call("DELETE /expenses/"+typo, "").has(200, `{}`)
	expect("500")
	user.call("PUT /cars/"+car, `{"mileage":700}`).has(200, `{}`)
	user.newFill(car, "2025-01-03", 600)
	user.call("DELETE /expenses/"+first, "").has(200, `{}`)
	expect("700")
}
