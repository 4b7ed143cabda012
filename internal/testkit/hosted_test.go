package testkit

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
)

// failures keeps what would have failed a test.
type failures struct {
	testing.TB
	messages []string
}

func (f *failures) Errorf(format string, args ...any) {
	f.messages = append(f.messages, fmt.Sprintf(format, args...))
}

// hostedWithCar returns a stand-in whose one account has the car 1001.
func hostedWithCar(t *testing.T) (*Hosted, *REST, *failures) {
	failed := &failures{TB: t}
	hosted := NewHosted(failed)
	rest := SignUpREST(t, hosted, "driver@example.com")
	added := rest.Send(http.MethodPost, "/cars", Args{"carBrandId": 1, "carModelId": 1, "mileage": 100})
	Equal(t, added.Status, http.StatusCreated)
	return hosted, rest, failed
}

func TestHostedRefusesWhatQAutoLacks(t *testing.T) {
	_, rest, failed := hostedWithCar(t)
	for _, test := range []struct {
		request, header string
		body            any
		lacks           string
	}{
		{request: "GET /costs", lacks: "route"},
		{request: "PUT /reminders", lacks: "route"},
		{request: "GET /changes/latest", lacks: "route"},
		{request: "POST /expenses/batch", lacks: "route"},
		{request: "GET /expenses/around?carId=1001", lacks: "route"},
		{request: "POST /cars/custom", lacks: "route"},
		{request: "PUT /cars/custom/1001", lacks: "route"},
		{request: "GET /openapi.json", lacks: "route"},
		{request: "GET /cars/1001/invented", lacks: "route"},
		{request: "PATCH /cars/1001", lacks: "route"},
		{request: "GET /expenses?carId=1001&limit=50", lacks: "limit"},
		{request: "GET /expenses?from=2025-01-01", lacks: "from"},
		{request: "GET /cars?page=1", lacks: "page"},
		{request: "GET /cars", header: models.ChangeHeader, lacks: "X-Qauto-Change"},
		{request: "GET /cars", header: models.RevisionHeader, lacks: "X-Qauto-Revision"},
		{request: "GET /cars", header: "X-Invented", lacks: "X-Invented"},
		{request: "PUT /cars/1001", body: Args{"mileage": 200, "initialMileage": 1}, lacks: "initialMileage"},
		{request: "PUT /cars/1001", body: Args{"mileage": 1, "forceMileage": true}, lacks: "forceMileage"},
		{request: "POST /expenses", body: Args{"carId": 1001, "station": "OKKO"}, lacks: "station"},
		{request: "PUT /users/settings", body: Args{"volumeUnit": "us_gal"}, lacks: "volumeUnit"},
		{request: "DELETE /cars/1001", body: Args{"invented": true}, lacks: "invented"},
		{request: "POST /expenses", body: []Args{{"carId": 1001}}, lacks: "body"},
	} {
		t.Run(test.request+" "+test.lacks, func(t *testing.T) {
			failed.messages = nil
			if test.header != "" {
				rest.Header.Set(test.header, "7")
				defer rest.Header.Del(test.header)
			}
			method, path, _ := strings.Cut(test.request, " ")
			reply := rest.Send(method, path, test.body)
			Equal(t, reply.Status, http.StatusNotFound)
			Equal(t, len(failed.messages), 1)
			Mentions(t, strings.Join(failed.messages, ""), test.lacks)
		})
	}
	car := Convert[models.Car](t, rest.Send(http.MethodGet, "/CARS/1001/", nil).Data)
	Equal(t, [2]models.Mileage{car.InitialMileage, car.Mileage}, [2]models.Mileage{100, 100})
}

func TestHostedIgnoresAClientsQuestions(t *testing.T) {
	_, rest, failed := hostedWithCar(t)
	rest.Header.Set(models.ExtensionsHeader, models.LogbookExtension)
	rest.Header.Set(models.RevisionHeader, models.LatestRevision)

	reply := rest.Send(http.MethodGet, "/cars", nil)
	Equal(t, reply.Status, http.StatusOK)
	Equal(t, reply.Header.Get(models.ExtensionsHeader)+reply.Header.Get(models.RevisionHeader), "")
	// The logbook would take a fill from before the car's start.
	fill := Args{"carId": 1001, "reportedAt": "2025-01-01", "mileage": 50, "liters": 30, "totalCost": 60}
	Equal(t, rest.Send(http.MethodPost, "/expenses", fill).Status, http.StatusBadRequest)
	Equal(t, failed.messages, nil)
}

func TestAnInterceptorHidesNoLeak(t *testing.T) {
	hosted, rest, failed := hostedWithCar(t)
	hosted.Intercept(Answer(http.StatusOK, `{"status":"ok","data":[]}`))
	rest.Send(http.MethodGet, "/costs", nil)
	Equal(t, len(failed.messages), 1)
}

func TestARawRequestOnlyGetsNotFound(t *testing.T) {
	hosted := NewHosted(t)
	hosted.AllowRawRequests()
	c := InProcess(t, hosted.Account(t, "driver@example.com").With(Settings{"MCP_TOOLSETS": "all"}))
	c.Want("ok", "call_api", Args{"method": "GET", "path": "/costs"}).Has(`{"statusCode":404}`)
}
