package scenarios

import (
	"context"
	"maps"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

const header = "Date,Odometer,Liters,Total\n"

const threeFills = header + "2025-03-20,50600,32,1840\n2025-03-10,50300,10,560\n2025-03-01,50000,40,2200\n"

// previewThenApply requires that the preview writes nothing and tells exactly what apply then does.
func previewThenApply(t *testing.T, c *testkit.Client, request args) models.ImportSummary {
	t.Helper()
	cars, fills := c.Cars(), c.Fills("")
	preview := testkit.Convert[models.ImportSummary](t, c.Want("preview", "import_expenses", request).Data)
	testkit.Equal(t, c.Cars(), cars)
	testkit.Equal(t, c.Fills(""), fills)

	request = maps.Clone(request)
	request["apply"] = true
	applied := testkit.Convert[models.ImportSummary](t, c.Want("imported", "import_expenses", request).Data)
	if preview.CarID == 0 {
		preview.CarID = applied.CarID
	}
	testkit.Equal(t, applied, preview)
	testkit.Equal(t, applied.Rows, applied.Added+applied.AlreadyPresent+applied.NotFuel+applied.Refused)
	testkit.Equal(t, len(c.Fills("")), len(fills)+applied.Added)
	return applied
}

func refusedLines(summary models.ImportSummary) (lines []int) {
	for _, problem := range summary.Problems {
		lines = append(lines, problem.Line)
	}
	return lines
}

func TestImportMakesACarAndRunsTwice(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		request := args{"text": threeFills, "brand": "Ford", "model": "Focus", "newCar": true}
		first := previewThenApply(t, c, request)
		testkit.Mentions(t, strings.Join(first.Notes, " "), "Ford Focus", "49999", "2025-03-01")
		testkit.Equal(t, first.Sample[2].ExpenseValues, models.ExpenseValues{
			ReportedAt: "2025-03-20", Mileage: 50600, Liters: 32, TotalCost: 1840,
		})
		first.Notes, first.Sample = nil, nil
		testkit.Equal(t, first, models.ImportSummary{
			Format: "sheet", CarID: 1001, Rows: 3, Added: 3, Problems: []models.Problem{}, Liters: 82, TotalCost: 4600,
			FirstDate: "2025-03-01", LastDate: "2025-03-20",
			Columns: "date=1,odometer=2,volume=3,total=4", LitersPer100Km: 7,
		})
		testkit.Equal(t, previewThenApply(t, c, request).AlreadyPresent, 3)

		request["text"] = strings.Replace(threeFills, "32,1840", "33,1840", 1) + "2025-03-15,50450,9,500\n"
		grown := previewThenApply(t, c, request)
		testkit.Equal(t, [2]int{grown.Added, grown.AlreadyPresent}, [2]int{1, 3})
		testkit.Mentions(t, strings.Join(grown.Notes, " "), "2") // the line that differs from the stored fill
		testkit.Equal(t, len(c.Cars()), 1)
	})
}

func TestOneBadRowCostsThatRowAlone(t *testing.T) {
	t.Parallel()
	rows := []string{"2025-03-01,50000", "2025-03-08,50500", "2025-03-15,51000", "2025-03-22,51500", "2025-03-29,52000"}
	for name, test := range map[string]struct {
		row   int
		wrong string
	}{
		"a digit too many":          {1, "2025-03-08,505000"},
		"a digit too few":           {2, "2025-03-15,5100"},
		"just past the next":        {2, "2025-03-15,51600"},
		"just below the one before": {3, "2025-03-22,50900"},
		"the first too high":        {0, "2025-03-01,500000"},
		"the first too low":         {0, "2025-03-01,5000"},
		"the second too low":        {1, "2025-03-08,5050"},
		"the last too high":         {4, "2025-03-29,520000"},
		"the last too low":          {4, "2025-03-29,5200"},
		"the last but one too high": {3, "2025-03-22,515000"},
		"a year early":              {2, "2024-03-15,51000"},
		"the second a year early":   {1, "2024-03-08,50500"},
		"months late":               {3, "2025-09-22,51500"},
		"in the future":             {4, "2099-03-29,52000"},
		"past the odometer":         {4, "2025-03-29,5200000"},
		"the same as the last":      {2, "2025-03-15,50500"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sheet := header
			for i, row := range rows {
				if i == test.row {
					row = test.wrong
				}
				sheet += row + ",40,2200\n"
			}
			c := local.connect(t)
			for _, added := range []int{4, 0} {
				summary := previewThenApply(t, c, args{"text": sheet, "model": "Focus"})
				testkit.Equal(t, refusedLines(summary), []int{test.row + 2})
				testkit.Equal(t, summary.Added, added)
				testkit.Mentions(t, strings.Join(summary.Notes, " "), "consumption")
			}
		})
	}
}

func TestEveryRowIsAccountedFor(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		sheet := threeFills + "2025-03-10,50300,10,560\n2025-03-10,50300,9,500\n2025-03-20,50550,4,230\n" +
			strings.Repeat("2025-03-11,50310,,100\n", 30)
		summary := previewThenApply(t, c, args{"text": sheet, "model": "Focus"})
		counts := [4]int{summary.Added, summary.AlreadyPresent, summary.Refused, len(summary.Problems)}
		testkit.Equal(t, counts, [4]int{4, 1, 31, 20})
		testkit.Mentions(t, summary.Problems[0].Reason, "3")        // the line with the same date and reading
		testkit.Mentions(t, strings.Join(summary.Notes, " "), "11") // the problems that are not listed

		// Years without a log are no typo.
		farApart := args{"text": header + "2020-01-01,1000,40,900\n2025-12-01,75000,40,2300\n", "model": "TT"}
		testkit.Equal(t, previewThenApply(t, c, farApart).Added, 2)

		nothing := previewThenApply(t, c, args{"text": header + "2099-01-01,10,40,900\n", "model": "R8"})
		testkit.Equal(t, [2]int{nothing.Refused, len(c.Cars())}, [2]int{1, 2})
	})
}

func TestTwoHistoriesAreNeverMergedUnasked(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		c.Want(models.NotFound, "import_expenses", args{"text": threeFills}, "brand", "model")
		empty := addCar(c, "Ford", "Focus", 100)
		testkit.Equal(t, previewThenApply(t, c, args{"text": threeFills, "model": "Focus"}).CarID.String(), empty)

		other := args{"text": header + "2024-01-01,7000,40,2000\n", "model": "Focus"}
		c.Want(models.Ambiguous, "import_expenses", other, empty, "newCar")
		other["newCar"] = true
		second := previewThenApply(t, c, other).CarID
		delete(other, "newCar")
		testkit.Equal(t, previewThenApply(t, c, other).CarID, second)

		c.Want(models.Ambiguous, "import_expenses", args{"text": threeFills})
		c.Want(models.InvalidInput, "import_expenses", args{
			"text": threeFills, "car": empty, "model": "Focus",
		}, "car", "model")
		c.Want(models.InvalidInput, "import_expenses", args{"text": threeFills, "newCar": true}, "newCar", "brand", "model")
		c.Want(models.InvalidInput, "import_expenses", args{"car": empty}, "path", "text")
	})
}

func TestACarAddedTodayTakesItsHistory(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		addFill(t, c, addCar(c, "Ford", "Focus", 52000), "", 52100, 40, 2300)
		summary := previewThenApply(t, c, args{"text": threeFills})
		testkit.Equal(t, summary.Added, 3)
		testkit.Mentions(t, summary.Notes[0], "2025-03-01")
		testkit.Equal(t, c.Cars()[0].InitialMileage, 49999)
	})
}

func TestHostedNamesNewCarForAHistoryThatIsTooOld(t *testing.T) {
	on(t, []backend{hosted}, func(t *testing.T, c *testkit.Client) {
		car := addCar(c, "Ford", "Focus", 50599)
		older := args{"text": header + "2025-03-01,50000,40,2200\n", "car": car}
		c.Want("preview", "import_expenses", older, "newCar").Has(`{"added":0,"refused":1}`)
		older["apply"] = true
		c.Want(models.Refused, "import_expenses", older, "newCar")

		firstIsBad := args{"text": header + "2024-01-01,100,4o,2000\n2024-02-01,900,40,2000\n", "model": "TT"}
		// It warns of this QAuto's limit.
		c.Want("preview", "import_expenses", firstIsBad, "QAuto").Has(`{"added":1,"refused":1}`)

		// The way round works even when the young car holds the file's newest row.
		addFill(t, c, car, "2025-03-20", 50600, 32, 1840)
		for _, added := range []int{3, 0} {
			testkit.Equal(t, previewThenApply(t, c, args{"text": threeFills, "model": "Focus", "newCar": true}).Added, added)
		}
		testkit.Equal(t, len(c.Cars()), 2)
	})
}

func TestAnImportThatStopsEndsWithEachFillOnce(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	request := args{"text": history(20, 7, 40), "model": "Focus", "newCar": true, "apply": true}
	atFill := func(n int32, fault testkit.Interceptor) {
		var posted atomic.Int32
		qauto.On("POST /expenses", 100, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if posted.Add(1) == n {
				fault(w, r, next)
			} else {
				next.ServeHTTP(w, r)
			}
		})
	}

	qauto.On("PUT /cars", 1, testkit.HTMLPage(502))
	c.Want(models.Unavailable, "import_expenses", request)
	testkit.Equal(t, len(c.Fills("")), 0)
	atFill(6, testkit.HTMLPage(502))
	c.Want(models.Unavailable, "import_expenses", request, "7", "5", "20") // the line, the fills stored, and all new fills
	testkit.Equal(t, len(c.Fills("")), 5)

	qauto.On("POST /expenses", 100, testkit.Answer(403, `{"status":"error","message":"Forbidden"}`))
	c.Want(models.Refused, "import_expenses", request, "0", "15")

	ctx, cancel := context.WithCancel(t.Context())
	atFill(3, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		cancel()
		testkit.DropReply(w, r, next)
	})
	if _, err := c.Try(ctx, "import_expenses", request); err == nil {
		t.Error("the cancelled call returned a reply")
	}
	c.Want("imported", "import_expenses", request)
	testkit.Equal(t, [2]int{len(c.Cars()), len(c.Fills(""))}, [2]int{1, 20})

	request["model"] = "Fiesta"
	atFill(2, testkit.Answer(429, "", "Retry-After", "0"))
	c.Want("imported", "import_expenses", request).Has(`{"added":20}`)
	request["model"] = "Mondeo"
	atFill(2, testkit.Answer(400, `{"status":"error","message":"A rule nobody knew"}`))
	imported := c.Want("imported", "import_expenses", request)
	testkit.Contains(t, imported.Has(`{"added":19,"refused":1}`).Text, `"line":3`, "A rule nobody knew")
}

func TestImportReportsProgress(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		var notices, last atomic.Int32
		c.OnProgress = func(done, total float64) {
			notices.Add(1)
			if total != 250 || last.Swap(int32(done)) >= int32(done) {
				t.Errorf("progress %v of %v", done, total)
			}
		}
		c.Want("imported", "import_expenses", args{"text": history(250, 1, 40), "model": "Focus", "apply": true})
		testkit.Eventually(t, "the last notice", func() bool { return last.Load() == 250 })
		if notices.Load() < 10 || notices.Load() > 101 {
			t.Errorf("%d notices", notices.Load())
		}
	})
}
