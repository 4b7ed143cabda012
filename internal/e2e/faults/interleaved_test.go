package faults

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// twoHosts returns two clients of one account on a remote local garage.
// The first one's requests to a route go through intercept.
func twoHosts(t *testing.T, route string, intercept testkit.Interceptor) (first, other *testkit.Client) {
	t.Parallel()
	api, err := url.Parse(testkit.ServeAPI(t, newGarageFile(t)).URL)
	must(t, err)
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: api.Scheme, Host: api.Host})
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if testkit.Route(r) == route || strings.HasSuffix(route, "/") && strings.HasPrefix(testkit.Route(r), route) {
			intercept(w, r, forward)
		} else {
			forward.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(proxy.Close)
	account := testkit.Settings{
		"QAUTO_BASE_URL": api.String(), "QAUTO_EMAIL": driver, "QAUTO_PASSWORD": testkit.Password, "MCP_TOOLSETS": "all",
	}
	other = testkit.InProcess(t, account)
	other.SignUp(driver)
	return testkit.InProcess(t, account.With(testkit.Settings{"QAUTO_BASE_URL": proxy.URL + api.Path})), other
}

func TestUnrelatedWritesCannotStarveAnImport(t *testing.T) {
	var first, other *testkit.Client
	batches := 0
	first, other = twoHosts(t, "POST /expenses/batch", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		batches++
		other.Want("added", "add_expense", testkit.Args{
			"car": "Kia", "mileage": 100 + batches, "liters": 40, "totalCost": 60,
		})
		next.ServeHTTP(w, r)
	})
	other.Want("added", "add_car", testkit.Args{"brand": "Kia", "model": "Rio", "custom": true})
	first.Want("imported", "import_expenses", importByModel(history(40)).args)
	testkit.Equal(t, batches, 1)
}

func TestAnotherImportIsNotTakenForALostOne(t *testing.T) {
	var first, other *testkit.Client
	first, other = twoHosts(t, "POST /expenses/batch", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		other.Want("imported", "import_expenses", importByModel(history(5)).args)
		testkit.DropReply(w, r, next)
	})
	first.Want(models.Unavailable, "import_expenses", importByModel(history(40)).args, "Nothing was imported")
	testkit.Equal(t, logOf(first), history(5))
}

func TestALostReplyToAWholeImportIsFoundOut(t *testing.T) {
	first, _ := twoHosts(t, "POST /expenses/batch", testkit.DropReply)
	first.Want("imported", "import_expenses", importByModel(history(5)).args)
	first.Want("imported", "import_expenses", importByModel(history(40)).args)
	testkit.Equal(t, logOf(first), history(40))
}

func TestASecondRunStillTellsThatTheStartMoved(t *testing.T) {
	var first, other *testkit.Client
	tries := 0
	first, other = twoHosts(t, "POST /expenses", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		tries++
		if tries == 1 {
			other.Want("ok", "update_account", testkit.Args{"country": "Ukraine"})
		}
		next.ServeHTTP(w, r)
	})
	other.Want("added", "add_car", testkit.Args{"brand": "BMW", "model": "X5", "mileage": 5000})
	first.Want("added", "add_expense", testkit.Args{
		"mileage": 4000, "liters": 30, "totalCost": 45, "reportedAt": "2024-05-01",
	}, "starts on 2024-05-01")
	testkit.Equal(t, tries, 2)
}

func TestTheLogbooksWritesAreSentAgainAndHappenOnce(t *testing.T) {
	for route, call := range map[string]struct {
		tool, outcome    string
		args             testkit.Args
		costs, reminders int
	}{
		"POST /costs":         {"add_cost", "added", testkit.Args{"category": "tax", "amount": 7}, 3, 1},
		"PUT /costs/1":        {"update_cost", "ok", testkit.Args{"costId": 1, "amount": 7}, 2, 1},
		"DELETE /costs/1":     {"delete_cost", "ok", testkit.Args{"costId": 1}, 1, 1},
		"PUT /reminders":      {"set_reminder", "ok", testkit.Args{"title": "Tax", "everyMonths": 12}, 2, 2},
		"DELETE /reminders/1": {"delete_reminder", "ok", testkit.Args{"reminderId": 1}, 2, 0},
		"DELETE /changes/":    {"undo", "undone", testkit.Args{"apply": true}, 1, 1},
	} {
		t.Run(call.tool, func(t *testing.T) {
			var tries atomic.Int64
			first, other := twoHosts(t, route, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				if try := tries.Add(1); try <= 2 {
					[]testkit.Interceptor{testkit.DropRequest, testkit.DropReply}[try-1](w, r, next)
				}
				next.ServeHTTP(w, r)
			})
			other.Want("added", "add_car", testkit.Args{"model": "X5"})
			other.Want("ok", "set_reminder", testkit.Args{"title": "Oil", "everyMonths": 12})
			var latest testkit.Reply
			for amount := range 2 {
				latest = other.Want("added", "add_cost", testkit.Args{"category": "wash", "amount": amount})
			}
			if call.tool == "undo" {
				call.args["changeId"] = latest.ChangeID
			}
			if first.Want(call.outcome, call.tool, call.args).ChangeID == "" {
				t.Error("the reply has no changeId")
			}
			testkit.Equal(t, tries.Load(), 3)
			other.Want("ok", "get_costs", nil).Has(fmt.Sprintf(`{"total":%d}`, call.costs))
			other.Want("ok", "get_reminders", nil).HasItems(call.reminders)
		})
	}
}
