package localapi

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// TestContract runs every scenario on a new database of each kind. They share one PostgreSQL server, which is slow to start.
func TestContract(t *testing.T) {
	scenarios := map[string]func(*garage){
		"published cases": publishedCases,
	}
	eachEngine(t, func(t *testing.T, newLocation func(testing.TB) string) {
		for name, scenario := range scenarios {
			t.Run(name, func(t *testing.T) { scenario(openGarage(t, newLocation(t))) })
		}
	})
}

// publishedCases are exchanges that public test suites expect of hosted QAuto. Each has an account of its own.
func publishedCases(g *garage) {
	file, err := os.ReadFile("testdata/cases.json")
	must(g.t, err)
	var cases []struct {
		ID, Setup, Method, Path string
		Body, Expect            json.RawMessage
		Status                  int
	}
	must(g.t, json.Unmarshal(file, &cases))
	if len(cases) == 0 {
		g.t.Fatal("no cases")
	}
	for _, c := range cases {
		email, user, car := c.ID+"@example.com", g.guest(), ""
		if c.Setup != "anonymous" {
			user = g.newUser(email)
		}
		if c.Setup == "user_with_car" {
			car = user.call("POST /cars", `{"carBrandId":1,"carModelId":1,"mileage":100}`).id()
		}
		fill := strings.NewReplacer(`"{carId}"`, car, "{carId}", car, "{email}", email, "{today}", today).Replace
		body := strings.TrimPrefix(string(c.Body), "null")
		user.call(c.Method+" "+fill(c.Path), fill(body)).has(c.Status, fill(string(c.Expect)))
	}
}
