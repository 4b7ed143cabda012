package qauto

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"qauto-mcp/internal/models"
)

// The client and the local API share their types, so only literal JSON can show that a name is wrong in both.
func TestTheWireFormat(t *testing.T) {
	const (
		accountJSON = `{"userId":7,"photoFilename":"default-user.png","distanceUnits":"km","currency":"usd"}`
		carJSON     = `{"id":9,"carBrandId":1,"carModelId":2,"initialMileage":10,"updatedMileageAt":"2026-03-05T14:09:14.955Z",` +
			`"carCreatedAt":"2026-03-04T00:00:00.000Z","mileage":20,"brand":"Audi","model":"R8","logo":"audi.png"}`
		fillJSON = `{"id":3,"carId":"9","reportedAt":"2026-03-05T00:00:00.000Z","mileage":480,"liters":41.37,"totalCost":"68.95"}`
		fillSent = `{"carId":9,"reportedAt":"2026-03-05","mileage":480,"liters":41.37,"totalCost":68.95,"forceMileage":false}`
	)
	settings := models.Settings{Currency: "usd", DistanceUnits: "km"}
	session := Session{
		Account: models.Account{UserID: 7, PhotoFilename: "default-user.png", Settings: settings}, SID: "s%3Anew.sig",
	}
	car := models.Car{
		ID: 9, CarBrandID: 1, CarModelID: 2, InitialMileage: 10, UpdatedMileageAt: "2026-03-05T14:09:14.955Z",
		CarCreatedAt: "2026-03-04T00:00:00.000Z", Mileage: 20, Brand: "Audi", Model: "R8", Logo: "audi.png",
	}
	fill := models.Expense{
		ID: 3, CarID: 9,
		ExpenseValues: models.ExpenseValues{ReportedAt: "2026-03-05", Mileage: 480, Liters: 41.37, TotalCost: 68.95},
	}

	var sent, data string
	qauto := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		sent = cmp.Or(sent, fmt.Sprintf("%s %s %s %s", r.Header.Get("Cookie"), r.Method, r.URL, body)) // not the read-back
		w.Header().Add("Set-Cookie", "remember_me=x; Path=/")
		w.Header().Add("Set-Cookie", "sid=s%3Anew.sig; Domain=.forstudy.space; Path=/; Expires=Fri, 06 Mar 2026 14:09:14 GMT")
		fmt.Fprintf(w, `{"status":"ok","data":%s,"currentPage":1,"totalItems":1}`, data)
	}))
	defer qauto.Close()
	base, _ := url.Parse(qauto.URL + "/api")
	options := Options{BaseURL: base, Timeout: time.Minute, Log: slog.New(slog.DiscardHandler)}
	c, ctx := New(options).As("e", WithSID("s%3Aold.sig")), t.Context()

	for _, test := range []struct {
		call       func() (any, error)
		sent, data string
		want       any
	}{
		{func() (any, error) {
			return c.SignUp(ctx, models.SignUp{Name: "Test", LastName: "Driver", Email: "e", Password: "p", RepeatPassword: "p"})
		}, `POST /api/auth/signup {"name":"Test","lastName":"Driver","email":"e","password":"p","repeatPassword":"p"}`, accountJSON, session},
		{func() (any, error) { return c.SignIn(ctx, models.Credentials{Email: "e", Password: "p"}) },
			`POST /api/auth/signin {"email":"e","password":"p"}`, accountJSON, session},
		{func() (any, error) { return c.UpdateSettings(ctx, settings) },
			`PUT /api/users/settings {"currency":"usd","distanceUnits":"km"}`, `{"currency":"usd","distanceUnits":"km"}`, settings},
		{func() (any, error) {
			return c.UpdateProfile(ctx, models.ProfileChange{LastName: "Rider", DateBirth: "2001-02-03T00:00:00.000Z"})
		},
			`PUT /api/users/profile {"lastName":"Rider","dateBirth":"2001-02-03T00:00:00.000Z"}`,
			`{"userId":7,"name":"Test","lastName":"Rider","country":"Poland"}`, models.Profile{UserID: 7, Name: "Test", LastName: "Rider", Country: "Poland"}},
		{func() (any, error) { return c.AddCar(ctx, models.Car{CarBrandID: 1, CarModelID: 2}, nil) },
			`POST /api/cars {"carBrandId":1,"carModelId":2,"mileage":0}`, carJSON, car},
		{func() (any, error) {
			return c.UpdateCar(ctx, models.Car{ID: 9, InitialMileage: 10}, car)
		}, `PUT /api/cars/9 {"carBrandId":1,"carModelId":2,"mileage":20,"carCreatedAt":"2026-03-04T00:00:00.000Z"}`, carJSON, car},
		{func() (any, error) { return c.SaveExpense(ctx, models.Expense{}, fill, true) }, "POST /api/expenses " + fillSent, fillJSON, fill},
		{func() (any, error) { return c.SaveExpense(ctx, fill, fill, true) }, "PUT /api/expenses/3 " + fillSent, fillJSON, fill},
		{func() (any, error) { return c.Expenses(ctx, 9) }, "GET /api/expenses?carId=9&page=1 ", "[" + fillJSON + "]", []models.Expense{fill}},
		{func() (any, error) { return nil, c.DeleteExpense(ctx, 3) }, "DELETE /api/expenses/3 ", `{"expenseId":"3"}`, nil},
		{func() (any, error) {
			manuals, _, err := c.Manuals(ctx, car)
			return manuals, err
		}, "GET /api/instructions?carBrandId=1&carModelId=2&page=1 ",
			`[{"id":1,"carBrandId":1,"carModelId":2,"filename":"a/b.pdf","description":"Job"}]`,
			[]models.Manual{{Title: "Job", URL: qauto.URL + "/public/instructions/audi/r8/b.pdf"}}},
	} {
		sent, data = "", test.data
		got, err := test.call()
		if diff := gocmp.Diff(test.want, got); diff != "" || err != nil || sent != "sid=s%3Aold.sig "+test.sent {
			t.Errorf("sent %s\nwant %s\n%v %s", sent, test.sent, err, diff)
		}
	}
}
