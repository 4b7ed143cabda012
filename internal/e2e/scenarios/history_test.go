package scenarios

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// How the buyer's history looks and prints is tested in a browser, in interop/.

func buyersHistory(t *testing.T, c *testkit.Client, request args) string {
	t.Helper()
	request["format"] = "html"
	return testkit.Convert[exported](t, c.Want("ok", "export_expenses", request, "buyer").Data).Text
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("the page holds %q", part)
		}
	}
}

func TestHistoryShowsTheWorkAndNothingPrivate(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		c.Want("added", "add_car", args{
			"brand": "BMW", "model": "X5", "mileage": 80000, "year": 2018, "plate": "AA 1234 BB", "nickname": "PRIVATE",
			"vin": "WBAKS410900C12345", "note": "PRIVATE",
		})
		for day, mileage := range map[string]int{"2025-03-01": 80100, "2025-03-09": 0, "2025-04-01": 81200} {
			c.Want("added", "add_expense", args{
				"reportedAt": day, "mileage": mileage, "liters": 41.37, "totalCost": 2357,
				"station": "PRIVATE", "note": "PRIVATE",
			})
		}
		c.Want("ok", "set_reminder", args{"title": "PRIVATE", "everyMonths": 12})
		for _, category := range models.Other.Choices() {
			cost := args{"date": "2025-03-20", "mileage": 80777, "title": "PRIVATE", "place": "PRIVATE"}
			if models.Category(category).IsWork() {
				cost = args{"date": "2025-03-15", "mileage": 80500, "title": "New", "place": "City Motors"}
			}
			cost["category"], cost["amount"], cost["note"] = category, 9876, "PRIVATE"
			cost["title"] = fmt.Sprint(cost["title"], " ", category)
			c.Want("added", "add_cost", cost)
		}
		other := addCar(c, "Audi", "TT", 5000)
		addFill(t, c, other, "2025-03-02", 5555, 30, 1500)
		c.Want("added", "add_cost", args{"car": other, "category": "repair", "title": "PRIVATE", "amount": 1})

		page := buyersHistory(t, c, args{"car": "x5"})
		testkit.Contains(t, page, "BMW X5", "2018", "AA 1234 BB", "WBAKS410900C12345", "81,200 km", "1 Mar 2025", "80,100",
			"<svg", "15 Mar 2025", "80,500", "New service", "New repair", "New tyres", "City Motors")
		lacks(t, page, "PRIVATE", "9876", "9,876", "2357", "2,357", "41.37", "20 Mar", "80,777", "9 Mar", "Audi", "5,555",
			driver, "fine", "purchase", "a part of", "<script", "src=", "href=", "url(", "ZgotmplZ")

		part := buyersHistory(t, c, args{"car": "x5", "from": "2025-03-16"})
		testkit.Contains(t, part, "a part of", "16 Mar 2025", "1 Apr 2025")
		lacks(t, part, "City Motors", "80,100")
	})
}

func TestHistoryIsOfOneCar(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		c.Want(models.NotFound, "export_expenses", args{"format": "html"}, "add_car")
		addCar(c, "Audi", "TT", 1000)
		testkit.Contains(t, buyersHistory(t, c, args{}), "Audi TT", "No work", "No readings")
		addCar(c, "BMW", "X5", 1000)
		c.Want(models.Ambiguous, "export_expenses", args{"format": "html"}, "car", "Audi TT", "BMW X5")

		request := args{"car": "x5", "path": "history.html"}
		written, err := os.ReadFile(testkit.Convert[exported](t, c.Want("ok", "export_expenses", request).Data).Path)
		if err != nil {
			t.Fatal(err)
		}
		testkit.Contains(t, string(written), "BMW X5")
		c.Want(models.Refused, "export_expenses", request, "history.html")
	})
}

func TestHistoryPassesOverASoldCar(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		addFill(t, c, addCar(c, "Audi", "TT", 5000), "2025-03-02", 5555, 30, 1500)
		c.Want("ok", "update_car", args{"car": "tt", "soldOn": "2025-04-01"})
		addCar(c, "BMW", "X5", 1000)
		lacks(t, buyersHistory(t, c, args{}), "Audi", "5,555")
		testkit.Contains(t, buyersHistory(t, c, args{"car": "tt"}), "Audi", "5,555")
	})
}

func TestHistoryIsDatedInTheAccountsTimeZone(t *testing.T) {
	now := time.Date(2026, time.March, 10, 10, 30, 0, 0, time.UTC)
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		addCar(c, "Audi", "TT", 1000)
		for zone, day := range map[string]string{"Pacific/Kiritimati": "11", "Pacific/Pago_Pago": "9"} {
			c.Want("ok", "update_account", args{"timeZone": zone})
			testkit.Contains(t, buyersHistory(t, c, args{}), " "+day+" Mar 2026")
		}
	}, func(cfg *config.Config) { cfg.Now = func() time.Time { return now } })
}

func TestLongHistoryThinsTheReadingsAndKeepsTheWork(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		const fills, jobs = 1900, 500
		c.Want("imported", "import_expenses", args{"text": history(fills, 4, 40), "model": "X5", "apply": true})
		addWork := func(title string) {
			sheet := "Date,Description,Cost,Notes,Odometer,Tags\n"
			for i := range jobs {
				sheet += fmt.Sprintf("%s,%s %d,900,,%d,\n", daysAgo(1+(fills-1-3*i)*4), title, i, 1000+1500*i)
			}
			c.Want("imported", "import_expenses", args{"text": sheet, "apply": true})
		}
		addWork("Заміна оливи та фільтрів")

		page := buyersHistory(t, c, args{})
		testkit.Equal(t, strings.Count(page, "Заміна оливи"), jobs)
		testkit.Contains(t, page, "1900 readings", "each quarter", "<td>1,000\n", "<td>950,500\n")

		// Work that no reply can hold is refused, not cut.
		addWork("Заміна гальмівних колодок")
		c.Want(models.Refused, "export_expenses", args{"format": "html"}, "100 KiB", "path")
		c.Want("ok", "export_expenses", args{"path": "all.html"}).Has(`{"costs":1000}`)
	})
}
