// Package scenarios tests the tools as users meet them, on each backend.
package scenarios

import (
	"testing"
	"time"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

type args = testkit.Args

func TestMain(m *testing.M) { testkit.Main(m) }

const driver = "driver@example.com"

// backend gives a client with an empty garage and every toolset.
type backend struct {
	name    string
	connect func(t *testing.T, adjust ...func(*config.Config)) *testkit.Client
}

var allToolsets = testkit.Settings{"MCP_TOOLSETS": "all"}

var (
	local = backend{"local", func(t *testing.T, adjust ...func(*config.Config)) *testkit.Client {
		return testkit.InProcess(t, allToolsets, adjust...)
	}}
	apiProcess = backend{"api process", func(t *testing.T, adjust ...func(*config.Config)) *testkit.Client {
		remote := testkit.Settings{"QAUTO_BASE_URL": testkit.ServeAPI(t, nil).URL}
		client := testkit.InProcess(t, allToolsets.With(remote), adjust...)
		client.SignUp(driver)
		return client
	}}
	hosted = backend{"hosted", func(t *testing.T, adjust ...func(*config.Config)) *testkit.Client {
		return testkit.InProcess(t, allToolsets.With(testkit.NewHosted(t).Account(t, driver)), adjust...)
	}}

	everywhere     = []backend{local, apiProcess, hosted}
	withExtensions = []backend{local, apiProcess}
)

func on(t *testing.T, backends []backend, scenario func(*testing.T, *testkit.Client), adjust ...func(*config.Config)) {
	t.Parallel()
	for _, backend := range backends {
		t.Run(backend.name, func(t *testing.T) {
			t.Parallel()
			scenario(t, backend.connect(t, append([]func(*config.Config){inZone(time.UTC)}, adjust...)...))
		})
	}
}

// withFaults gives a client whose way to QAuto the test can break.
func withFaults(t *testing.T, more testkit.Settings) (*testkit.Hosted, *testkit.Client) {
	qauto := testkit.NewHosted(t)
	return qauto, testkit.InProcess(t, allToolsets.With(qauto.Account(t, driver)).With(more), inZone(time.UTC))
}

func inZone(zone *time.Location) func(*config.Config) {
	return func(cfg *config.Config) { cfg.Now = func() time.Time { return time.Now().In(zone) } }
}

// withoutLogbook gives the tools as a student on hosted QAuto has them.
func withoutLogbook(cfg *config.Config) { cfg.Toolsets = append(models.DefaultToolsets(true), "qa") }

func daysAgo(days int) models.Date { return models.DateOf(time.Now().UTC().AddDate(0, 0, -days)) }

func addCar(c *testkit.Client, brand, model string, mileage int) string {
	car := args{"brand": brand, "model": model, "mileage": mileage, "allowDuplicate": true}
	return c.Want("added", "add_car", car).CarID
}

func addFill(
	t *testing.T, c *testkit.Client, car string, day models.Date, mileage int, liters, cost float64,
) models.Expense {
	t.Helper()
	fill := args{"car": car, "reportedAt": day, "mileage": mileage, "liters": liters, "totalCost": cost}
	reply := c.Want("added", "add_expense", fill)
	return testkit.Convert[models.Expense](t, reply.Data)
}
