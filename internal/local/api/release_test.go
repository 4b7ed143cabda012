package api

import (
	"encoding/json"
	"os"
	"testing"
)

// TestDatabaseOfVersion1OpensWhole holds later versions to a file that the first one wrote. Never write it anew.
func TestDatabaseOfVersion1OpensWhole(t *testing.T) {
	path := newFile(t)
	must(t, os.WriteFile(path, []byte(readFile(t, "../store/testdata/version1.db")), 0o600))
	g := openGarage(t, path)

	g.owner().
		call("GET /cars", "").
		has(200, `{"data":[{"id":1001,"carBrandId":1,"carModelId":1,"brand":"Audi","model":"TT","logo":"audi.png",
		"initialMileage":100,"mileage":1150,"carCreatedAt":"2020-01-01T00:00:00.000Z","updatedMileageAt":"2026-03-05T14:09:14.000Z"}]}`)
	g.owner().call("GET /expenses", "").has(200, `{"totalItems":2,"data":[
		{"id":2,"carId":1001,"reportedAt":"2025-02-10","mileage":1150,"liters":40,"totalCost":60},
		{"id":1,"carId":1001,"reportedAt":"2025-01-10","mileage":600,"liters":40,"totalCost":60}]}`)

	g.trySignIn("ann@example.com", password).has(200, `{"data":{"userId":2,"currency":"uah","distanceUnits":"ml"}}`)
	ann := caller{g, "OZX47MIW2JQDMACTJCPQO6AX5W"} // a session in the file, alive by the tests' clock
	ann.call("GET /users/profile", "").
		has(200, `{"data":{"name":"Ann","lastName":"Driver","dateBirth":"2001-02-03T00:00:00.000Z","country":"Україна"}}`)
	ann.call("GET /cars", "").
		has(200, `{"data":[{"id":1002,"carModelId":0,"brand":"Škoda","model":"Octavia","initialMileage":4000,"mileage":5300}]}`)
	ann.call("GET /expenses", "").
		has(200, `{"data":[{"id":3,"carId":1002,"reportedAt":"2024-06-02","mileage":5300,"liters":41.375,"totalCost":2316.59}]}`)
	ann.call("DELETE /expenses/3", "").has(200, `{}`)
	ann.call("GET /cars/1002", "").has(200, `{"data":{"mileage":5000}}`)

	// The third account deleted car 1003 with fill 4, and those ids stay used.
	bob := caller{g, g.trySignIn("bob@example.com", password).has(200, `{"data":{"userId":3}}`).cookie("sid").Value}
	bob.newFill(bob.newCar(), today, 200)
	bob.call("GET /expenses", "").has(200, `{"data":[{"id":5,"carId":1004}]}`)
}

// TestDatabaseOfVersion2OpensWhole does the same for the logbook, and for what undo kept. Never write its file anew
// either.
func TestDatabaseOfVersion2OpensWhole(t *testing.T) {
	path := newFile(t)
	must(t, os.WriteFile(path, []byte(readFile(t, "../store/testdata/version2.db")), 0o600))
	owner := openGarage(t, path).owner()

	owner.log("", "GET /users/settings", "").gives(`{"currency":"czk","distanceUnits":"km","volumeUnit":"us_gal"}`)
	owner.log("", "GET /cars", "").
		has(200, `{"data":[{"id":1001,"brand":"Škoda","model":"Octavia","initialMileage":1000,"mileage":2000,
		"nickname":"Blue","plate":"AA 1234 BB","year":2015,"fuel":"lpg","fillsToFull":true}]}`)
	owner.log("", "GET /expenses", "").has(200, `{"totalItems":2,"data":[
		{"id":2,"reportedAt":"2025-01-11","mileage":0,"liters":0,"totalCost":0,"fuel":"electric","quantity":48,"unit":"kwh"},
		{"id":1,"reportedAt":"2025-01-10","mileage":1500,"liters":39.747,"totalCost":753.75,"full":false,"missedBefore":true,"fuel":"petrol",
		"station":"OKKO","note":"Дощ","quantity":10.5,"unit":"us_gal","unitPrice":2.857,"paid":30,"currency":"eur","rate":25.125}]}`)
	owner.log("", "GET /costs/1", "").gives(`{"id":1,"carId":1001,"date":"2025-02-01","category":"service","amount":3200.5,
		"title":"Oil change","mileage":2000,"place":"Garage","note":"5W-30"}`)
	owner.log("", "GET /reminders", "").
		has(200, `{"data":[{"id":1,"title":"Oil change","everyDistance":10000,"everyMonths":12,"since":{"date":"2025-02-01","mileage":2000}}]}`)

	undo := func() {
		var latest struct{ Data struct{ ID string } }
		must(t, json.Unmarshal([]byte(owner.log("", "GET /changes/latest", "").body), &latest))
		owner.log("", "DELETE /changes/"+latest.Data.ID, "").has(200, `{}`)
	}
	undo()
	owner.log("", "GET /costs/2", "").
		has(200, `{"data":{"category":"toll","amount":250,"paid":10,"currency":"eur","rate":25}}`)
	for range 7 {
		undo()
	}
	owner.log("", "GET /cars", "").gives(`[]`)
	owner.log("", "GET /users/profile", "").has(200, `{"data":{"name":"Local"}}`)
}
