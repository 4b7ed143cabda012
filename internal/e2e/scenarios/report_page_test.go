package scenarios

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"qauto-mcp/internal/testkit"
)

// How the page looks is tested in a browser, in interop/. These tests are about what `report --html` puts into it.

// reportPage returns the page, or else what the command printed when it failed.
func reportPage(t *testing.T, settings testkit.Settings) (page, failure string) {
	file := filepath.Join(t.TempDir(), "report.html")
	if output, err := testkit.Command(t, settings, "report", "--html", file).CombinedOutput(); err != nil {
		return "", string(output)
	}
	written, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(written), ""
}

func TestReportPageHoldsTheWholeServiceHistory(t *testing.T) {
	t.Parallel()
	settings := testkit.Settings{"QAUTO_DATABASE": filepath.Join(t.TempDir(), "garage.db")}
	c := testkit.InProcess(t, settings)
	addCar(c, "Audi", "TT", 1000)
	const repairs = 101 // the command reads 100 at a time
	for i := range repairs {
		c.Want("added", "add_cost", args{"category": "repair", "amount": i + 1, "note": fmt.Sprint("Invoice ", i)})
	}
	c.Want("added", "add_cost", args{"category": "fine", "amount": 50, "note": "Invoice from the police"})

	page, failure := reportPage(t, settings)
	testkit.Equal(t, failure, "")
	testkit.Equal(t, strings.Count(page, `"note":"Invoice `), repairs)
	testkit.Contains(t, page, `"Invoice 0"`, fmt.Sprintf(`"Invoice %d"`, repairs-1))
}

func TestReportPageWithoutALogbookHoldsTheFuelReport(t *testing.T) {
	t.Parallel()
	settings := testkit.NewHosted(t).Account(t, driver)
	addCar(testkit.InProcess(t, settings), "Audi", "TT", 1000)

	page, failure := reportPage(t, settings)
	testkit.Equal(t, failure, "")
	testkit.Contains(t, page, `"car":"Audi TT"`)
	testkit.Equal(t, strings.Contains(page, driver), false)
}

func TestReportPageIsNotWrittenWithoutCostsThatExist(t *testing.T) {
	t.Parallel()
	api, err := url.Parse(strings.TrimSuffix(testkit.ServeAPI(t, nil).URL, "/api"))
	if err != nil {
		t.Fatal(err)
	}
	routes := http.NewServeMux()
	routes.Handle("/", httputil.NewSingleHostReverseProxy(api))
	routes.HandleFunc("/api/costs", func(w http.ResponseWriter, r *http.Request) {
		testkit.HTMLPage(http.StatusInternalServerError)(w, r, nil)
	})
	proxy := httptest.NewServer(routes)
	t.Cleanup(proxy.Close)
	settings := testkit.Settings{"QAUTO_BASE_URL": proxy.URL + "/api"}
	c := testkit.InProcess(t, settings)
	c.SignUp(driver)
	addCar(c, "Audi", "TT", 1000)

	_, failure := reportPage(t, settings.With(testkit.Settings{"QAUTO_EMAIL": driver, "QAUTO_PASSWORD": testkit.Password}))
	testkit.Mentions(t, failure, "500")
}
