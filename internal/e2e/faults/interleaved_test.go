package faults

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// twoHosts returns two clients of one account on a remote local garage. The first one's requests to a route go through intercept.
func twoHosts(t *testing.T, route string, intercept testkit.Interceptor) (first, other *testkit.Client) {
	t.Parallel()
	api, err := url.Parse(testkit.ServeAPI(t, newGarageFile(t)).URL)
	must(t, err)
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: api.Scheme, Host: api.Host})
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if testkit.Route(r) == route {
			intercept(w, r, forward)
		} else {
			forward.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(proxy.Close)
	account := testkit.Settings{"QAUTO_BASE_URL": api.String(), "QAUTO_EMAIL": driver, "QAUTO_PASSWORD": testkit.Password}
	other = testkit.InProcess(t, account)
	other.SignUp(driver)
	return testkit.InProcess(t, account.With(testkit.Settings{"QAUTO_BASE_URL": proxy.URL + api.Path})), other
}

func TestUnrelatedWritesCannotStarveAnImport(t *testing.T) {
	var first, other *testkit.Client
	batches := 0
	first, other = twoHosts(t, "POST /expenses/batch", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		batches++
		other.Want("added", "add_expense", testkit.Args{"car": "Kia", "mileage": 100 + batches, "liters": 40, "totalCost": 60})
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
	first.Want(models.Unavailable, "import_expenses", importByModel(history(40)).args, "No fill was imported")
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
		if tries++; tries == 1 {
			other.Want("ok", "update_account", testkit.Args{"country": "Ukraine"})
		}
		next.ServeHTTP(w, r)
	})
	other.Want("added", "add_car", testkit.Args{"brand": "BMW", "model": "X5", "mileage": 5000})
	first.Want("added", "add_expense", testkit.Args{"mileage": 4000, "liters": 30, "totalCost": 45, "reportedAt": "2024-05-01"}, "3999")
	testkit.Equal(t, tries, 2)
}
