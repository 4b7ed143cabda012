package faults

import (
	"net/http"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// A write that was held up lands at the worst moment: after the next call has looked for it,
// and before that call's own write.
func TestWriteIsOvertakenByAnEarlierOne(t *testing.T) {
	t.Parallel()
	first, corrected := fillOn(0), fillOn(0)
	corrected.Liters++
	for _, c := range []struct {
		name, tool string
		args       testkit.Args
		reply      testkit.Interceptor
		outcome    any
		data       string
		want       []models.Expense
	}{
		{"the same fill", "add_expense", argsOf(first), nil, "already_exists", `{"liters":20}`, history(1)},
		{"other litres", "add_expense", argsOf(corrected), nil, models.Refused, "{}", history(1)},
		{"other litres, and no reply", "add_expense", argsOf(corrected), testkit.DropReply,
			models.Unavailable, "{}", history(1)},
		{"an import", "import_expenses", testkit.Args{"text": csvOf(history(3)), "apply": true}, nil,
			"imported", `{"added":2,"alreadyPresent":1,"refused":0}`, history(3)},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			hosted := testkit.NewHosted(t)
			client := testkit.InProcess(t, hosted.Account(t, driver))
			client.Want("added", "add_car", testkit.Args{"brand": "Audi", "model": "TT", "mileage": 100})

			held := make(chan func(), 1)
			hosted.On("POST /expenses", 1, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				held <- holdUp(r, next)
				w.WriteHeader(http.StatusGatewayTimeout)
			})
			client.Want(models.OutcomeUnknown, "add_expense", argsOf(first))

			hosted.On("POST /expenses", 1, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				(<-held)()
				if c.reply != nil {
					c.reply(w, r, next)
				}
				next.ServeHTTP(w, r)
			})
			client.Want(c.outcome, c.tool, c.args).Has(c.data)
			testkit.Equal(t, logOf(client), c.want)
		})
	}
}

func TestCarIsMovedBackByAnotherProcessMeanwhile(t *testing.T) {
	t.Parallel()
	hosted := testkit.NewHosted(t)
	account := hosted.Account(t, driver)
	client, other := testkit.InProcess(t, account), testkit.InProcess(t, account)
	client.Want("added", "add_car", testkit.Args{"brand": "Audi", "model": "TT", "mileage": 100})

	hosted.On("PUT /cars", 1, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		other.Call("add_expense", argsOf(fillOn(0)))
		next.ServeHTTP(w, r)
	})
	client.Want("added", "add_expense", argsOf(fillOn(1)))
	testkit.Equal(t, logOf(client), history(2))
}

func TestListIsWholeWhileAnotherProcessKeepsAdding(t *testing.T) {
	t.Parallel()
	hosted := testkit.NewHosted(t)
	account := hosted.Account(t, driver)
	client, other := testkit.InProcess(t, account), testkit.InProcess(t, account)
	client.Want("imported", "import_expenses", testkit.Args{
		"brand": "Audi", "model": "TT", "text": csvOf(history(60)), "apply": true,
	})

	day := 60
	var addBeforeEachPage testkit.Interceptor
	addBeforeEachPage = func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		other.Call("add_expense", argsOf(fillOn(day)))
		day++
		hosted.On("GET /expenses", 1, addBeforeEachPage)
		next.ServeHTTP(w, r)
	}
	hosted.On("GET /expenses", 1, addBeforeEachPage)
	listed := client.Want("ok", "get_expenses", testkit.Args{"to": fillOn(59).ReportedAt})
	page := testkit.Convert[struct{ Total int }](t, listed.Data)
	testkit.Equal(t, page.Total, 60)
}
