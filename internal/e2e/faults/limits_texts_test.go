package faults

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// The fills, and the costs too, are together longer than one reply may be.
func TestWhateverIsStoredCanBeRead(t *testing.T) {
	testkit.OnlyLarge(t)
	for name, c := range map[string]struct {
		letter  string
		records int
	}{
		"four bytes in UTF-8": {"🚗", 2000},
		"six bytes in JSON":   {"&", 1400},
	} {
		account := testkit.Settings{"QAUTO_EMAIL": driver, "QAUTO_PASSWORD": testkit.Password, "LOG_LEVEL": "INFO"}
		t.Run(name+", in process", func(t *testing.T) {
			garage := garageOfLongestRecords(t, c.letter, c.records)
			readEverything(t, testkit.InProcess(t, account.With(garage)), c.letter, c.records)
		})
		t.Run(name+", through api", func(t *testing.T) {
			api := testkit.ServeAPI(t, garageOfLongestRecords(t, c.letter, c.records))
			remote := testkit.Settings{"QAUTO_BASE_URL": api.URL, "QAUTO_FILES_DIR": t.TempDir(), "MCP_TOOLSETS": "all"}
			readEverything(t, testkit.Stdio(t, account.With(remote)), c.letter, c.records)
		})
	}
}

func longestTexts(letter string) (line string, note models.Note) {
	return strings.Repeat(letter, models.MaxTextLength), models.Note(strings.Repeat(letter, int(note.Length().Max)))
}

// garageOfLongestRecords gives no fill a reading, so that all of them are the neighbours of a new one.
func garageOfLongestRecords(t *testing.T, letter string, records int) testkit.Settings {
	database := testkit.NewDatabase(t)
	rest := testkit.SignUpREST(t, testkit.Local(t, database), driver)
	rest.Header.Set(models.ExtensionsHeader, models.LogbookExtension)
	post := func(path string, body testkit.Args) testkit.RESTReply {
		reply := rest.Send(http.MethodPost, path, body)
		if reply.Status >= http.StatusBadRequest {
			t.Fatalf("POST %s: %d %s", path, reply.Status, reply.Message)
		}
		return reply
	}
	car := testkit.Convert[models.Car](t, post("/cars", testkit.Args{"carBrandId": 1, "carModelId": 1, "mileage": 0}).Data)
	line, note := longestTexts(letter)
	fills, costs := history(records), []models.Cost{}
	for i, fill := range fills {
		fills[i].Mileage, fills[i].Station, fills[i].Note = 0, line, note
		costs = append(costs, models.Cost{
			Date: fill.ReportedAt, Category: models.Service, Amount: 10, Title: line, Place: line, Note: note,
		})
	}
	const perBatch = 500
	for from := 0; from < records; from += perBatch {
		post("/expenses/batch", testkit.Args{
			"carId": car.ID, "expenses": lists.Page(fills, from, perBatch), "costs": lists.Page(costs, from, perBatch),
		})
	}
	return testkit.Settings{"QAUTO_DATABASE": database}
}

func readEverything(t *testing.T, client *testkit.Client, letter string, records int) {
	line, note := longestTexts(letter)
	report := client.Want("ok", "get_fuel_report", nil)
	testkit.Equal(t, testkit.Convert[struct{ Total struct{ Fills int } }](t, report.Data).Total.Fills, records)
	client.Want("ok", "get_cost_report", nil)
	for _, tool := range []string{"get_expenses", "get_costs"} {
		page := testkit.Convert[struct {
			Total           int
			Expenses, Costs []struct{ Note models.Note }
		}](t, client.Want("ok", tool, testkit.Args{"limit": 500}).Data)
		listed := slices.Concat(page.Expenses, page.Costs)
		testkit.Equal(t, [2]int{page.Total, len(listed)}, [2]int{records, 500})
		testkit.Equal(t, listed[0].Note, note)
		client.Want("ok", tool, testkit.Args{"query": "brakes"}).Has(`{"total":0}`)
	}

	for _, export := range []testkit.Args{{"path": "fills.csv"}, {"path": "costs.csv", "records": "costs"}} {
		file := testkit.Convert[struct{ Path string }](t, client.Want("ok", "export_expenses", export).Data)
		content, err := os.ReadFile(file.Path)
		must(t, err)
		testkit.Equal(t, strings.Count(string(content), string(note)), records)
	}
	client.Want("ok", "export_expenses", testkit.Args{"path": "all.xlsx"}).
		Has(fmt.Sprintf(`{"rows":%d,"costs":%[1]d}`, records))
	client.Want("ok", "export_expenses", testkit.Args{"path": "history.html"})

	client.Want("ok", "set_reminder", testkit.Args{"title": line, "everyMonths": 12})
	client.Want("added", "add_cost", testkit.Args{"category": "service", "amount": 5, "title": line, "note": note})
	client.Want("added", "add_expense", testkit.Args{"liters": 5, "totalCost": 9, "station": line, "note": note})
	client.Want("ok", "get_reminders", nil).HasItems(1)
	deletion := client.Want("ok", "delete_car", testkit.Args{"car": client.Cars()[0].ID, "withExpenses": true})
	client.Want("preview", "undo", nil, fmt.Sprint(records+1))
	client.Undo("undone", deletion)
}

func TestALargeSeedingListsOnlyItsFirstFills(t *testing.T) {
	testkit.OnlyLarge(t)
	account := testkit.NewHosted(t).Account(t, driver)
	client := testkit.InProcess(t, account.With(testkit.Settings{"MCP_TOOLSETS": "all", "LOG_LEVEL": "INFO"}))
	reply := client.Want("ok", "seed_garage", testkit.Args{"cars": 4, "expensesPerCar": 751}, "3004", "get_expenses")
	seeded := testkit.Convert[struct{ CarIDs, ExpenseIDs []models.ID }](t, reply.Data)
	testkit.Equal(t, len(seeded.ExpenseIDs), 3000)
	testkit.Equal(t, len(client.Fills(seeded.CarIDs[3].String())), 751)
}
