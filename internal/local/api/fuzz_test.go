package api

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
)

// everyField is a body that each route finds its own fields in.
const everyField = `{"name":"Ann","lastName":"Lee","email":"ann@example.com","password":"Garage2468x","repeatPassword":"Garage2468x",
	"oldPassword":"Garage1357y","remember":true,"dateBirth":"2001-02-03","country":"Poland","currency":"eur","distanceUnits":"ml",
	"carBrandId":1,"carModelId":2,"brand":"Kia","model":"Rio","mileage":500,"initialMileage":50,"carCreatedAt":"2019-01-01",
	"carId":1001,"reportedAt":"2025-01-01","liters":40,"totalCost":60,
	"date":"2025-01-01","category":"toll","amount":5,"title":"Oil","everyDistance":900}`

// probe sends anything to one route, and expects a well-formed reply that is no server error.
// wanted is the header that asks for extensions.
func (c caller) probe(route route, wanted, id, query, body string) {
	c.t.Helper()
	method, path, _ := strings.Cut(route.pattern, " ")
	request := c.request(method+" /", body)
	request.URL.Path, request.URL.RawQuery = strings.Replace(path, "{id}", id, 1), query
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set(models.ExtensionsHeader, wanted)

	reply := c.send(request)
	var got struct{ Status, Message string }
	err := json.Unmarshal([]byte(reply.body), &got)
	succeeded := reply.status/100 == 2 && got.Status == "ok"
	refused := reply.status/100 == 4 && got.Status == "error" && got.Message != ""
	if err != nil || !succeeded && !refused {
		c.t.Errorf("%s, extensions %q, id %q, query %q, body %.900q\ngave %d %s", route.pattern, wanted, id, query, body,
			reply.status, reply.body)
	}
}

// hostileInput puts values that a database may choke on into every field, id and parameter.
func hostileInput(g *garage) {
	owner := g.owner()
	owner.newFill(owner.newCar(), "2024-01-01", 200)
	var good map[string]json.RawMessage
	must(g.t, json.Unmarshal([]byte(everyField), &good))

	for _, route := range g.routes() {
		for _, text := range []string{"\x00", "\xff", "2147483648", "9223372036854775807", "9223372036854775808", "-9223372036854775808"} {
			owner.probe(route, "", text, "carId="+text+"&page="+text+"&limit="+text, everyField)
		}
		if !strings.HasPrefix(route.pattern, "P") {
			continue // only POST and PUT have a body
		}
		id := "1001"
		if !strings.Contains(route.pattern, "/cars") {
			id = "1"
		}
		for _, field := range slices.Sorted(maps.Keys(good)) {
			for _, value := range []string{`"a\u0000b@example.com"`, `"\ud800\ud800"`, `9223372036854775807`} {
				owner.probe(route, "", id, "", with(everyField, field, value))
			}
			owner.deleteCarsBut(1001)
		}
	}
}

// deleteCarsBut keeps a full garage from hiding the checks that come after its own.
func (c caller) deleteCarsBut(kept int) {
	c.t.Helper()
	var cars struct{ Data []struct{ ID int } }
	must(c.t, json.Unmarshal([]byte(c.call("GET /cars", "").body), &cars))
	for _, car := range cars.Data {
		if car.ID != kept {
			c.call(fmt.Sprint("DELETE /cars/", car.ID), "").has(200, `{}`)
		}
	}
}

func FuzzHandlers(f *testing.F) {
	shared := openGarage(f, newFile(f))
	shared.log = slog.Default() // a fuzz target may not log to f
	shared.owner().newFill(shared.owner().newCar(), "2024-01-01", 200)
	// A deletion would leave the later inputs nothing to work on.
	routes := slices.DeleteFunc(shared.routes(), func(r route) bool { return strings.HasPrefix(r.pattern, "DELETE") })
	for i := range routes {
		f.Add(uint8(i), "logbook", "1001", "carId=1001&page=1&limit=5", everyField)
		f.Add(uint8(i), "", "1", "carBrandId=1",
			"carId=1001&reportedAt=2025-01-01T10:00:00Z&mileage=600&liters=1&totalCost=1")
	}
	f.Fuzz(func(t *testing.T, index uint8, wanted, id, query, body string) {
		g := &garage{API: shared.API, t: t, db: shared.db, now: shared.now}
		g.owner().probe(routes[int(index)%len(routes)], wanted, id, query, body)
		g.owner().deleteCarsBut(1001)
	})
}
