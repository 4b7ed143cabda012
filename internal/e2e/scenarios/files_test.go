package scenarios

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// exported is the data of export_expenses.
type exported struct{ Text, Path string }

func TestExportImportsAgainWithNothingChanged(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		c.Want("imported", "import_expenses", args{"text": threeFills, "model": "Focus", "apply": true})
		c.Want("added", "add_expense", args{
			"mileage": 99000, "liters": 1.234, "totalCost": 12.345, "reportedAt": "2025-03-21", "force": true,
		})
		figures := func(car string) (fills []models.Expense) {
			for _, fill := range c.Fills(car) {
				fill.ID, fill.CarID = 0, 0
				fills = append(fills, fill)
			}
			return fills
		}
		for model, path := range map[string]string{"TT": "", "R8": "log.csv", "Q7": "log.XLSX"} {
			reply := c.Want("ok", "export_expenses", args{"car": "focus", "path": path}).Has(`{"rows":4}`)
			export := testkit.Convert[exported](t, reply.Data)
			c.Want("imported", "import_expenses", args{"text": export.Text, "path": export.Path, "model": model, "apply": true})
			testkit.Equal(t, figures(model), figures("focus"))
		}
		c.Want("ok", "export_expenses", args{"from": "2025-03-10", "to": "2025-03-20"}).Has(`{"rows":8}`)
	})
}

func TestTwinCarsStayApartInAnExport(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		for range 2 {
			addFill(t, c, addCar(c, "Audi", "TT", 0), "2025-03-01", 100, 40, 2000)
		}
		export := testkit.Convert[exported](t, c.Want("ok", "export_expenses", nil).Data)
		c.Want(models.Ambiguous, "import_expenses", args{"text": export.Text, "model": "R8"},
			"vehicle", "Audi TT #1001", "Audi TT #1002")
		c.Want("preview", "import_expenses", args{"text": export.Text, "model": "R8", "vehicle": "Audi TT #1002"}).
			Has(`{"added":1}`)
	})
}

func TestTextTooLongForAReplyIsRefused(t *testing.T) {
	on(t, []backend{local}, func(_ *testing.T, c *testkit.Client) {
		long := strings.Repeat("ж", 60)
		c.Want("imported", "import_expenses", args{
			"text": history(400, 1, 40), "brand": long, "model": long, "custom": true, "apply": true,
		})
		c.Want(models.Refused, "export_expenses", nil, "100 KiB", "path", "from", "to")
		c.Want("ok", "export_expenses", args{"path": "all.csv"}).Has(`{"rows":400}`)
	})
}

func TestPathsStayInsideTheFolderForFiles(t *testing.T) {
	t.Parallel()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	home := t.TempDir()
	inside, outside := filepath.Join(home, "files"), filepath.Join(home, "files-private")
	for _, folder := range []string{inside, outside} {
		must(os.Mkdir(folder, 0o700))
		must(os.WriteFile(filepath.Join(folder, "log.csv"), []byte(threeFills), 0o600))
	}
	must(os.WriteFile(filepath.Join(inside, "keys.csv"), []byte("name,token\nbank,TOPSECRET\n"), 0o600))
	for link, target := range map[string]string{
		"near.csv": filepath.Join(inside, "log.csv"), "far.csv": filepath.Join(outside, "log.csv"),
		"door": outside, "dangling.csv": filepath.Join(outside, "new.csv"),
	} {
		if err := os.Symlink(target, filepath.Join(inside, link)); err != nil {
			t.Skip("this system allows no links:", err)
		}
	}
	c := testkit.InProcess(t, testkit.Settings{"QAUTO_FILES_DIR": inside}, func(cfg *config.Config) { cfg.Home = home })
	addCar(c, "Ford", "Focus", 0)

	for _, path := range []string{"log.csv", "~/files/log.csv", filepath.Join(inside, "log.csv"), "near.csv"} {
		c.Want("preview", "import_expenses", args{"path": path}).Has(`{"added":3}`)
	}
	for _, path := range []string{
		"../files-private/log.csv", "~/files-private/log.csv",
		filepath.Join(outside, "missing.csv"), "far.csv", "door/log.csv", "door/new.csv",
	} {
		c.Want(models.Refused, "import_expenses", args{"path": path}, "QAUTO_FILES_DIR")
		c.Want(models.Refused, "export_expenses", args{"path": path}, "QAUTO_FILES_DIR")
	}
	upload := filepath.Join(outside, "uploads", "log.csv")
	c.Want(models.Refused, "import_expenses", args{"path": upload}, "content in text")
	c.Want(models.Refused, "export_expenses", args{"path": "dangling.csv"})
	c.Want(models.Refused, "export_expenses", args{"path": "log.csv"}, "log.csv")
	c.Want(models.InvalidInput, "export_expenses", args{"path": ".bashrc"}, ".csv", ".xlsx")
	c.Want(models.InvalidInput, "export_expenses", args{"path": "a.csv", "format": "xlsx"}, "format", "path")
	c.Want(models.InvalidInput, "export_expenses", args{"format": "xlsx"}, "path")
	c.Want(models.InvalidInput, "import_expenses", args{"path": "."}, "path")
	c.Want(models.NotFound, "import_expenses", args{"path": "missing.csv"})
	refusal := c.Want(models.InvalidInput, "import_expenses", args{"path": "keys.csv"})
	if text := refusal.Text + c.Log.String(); strings.Contains(text, "TOPSECRET") {
		t.Errorf("a file that is no fuel log was echoed: %s", text)
	}

	left, err := os.ReadDir(outside)
	must(err)
	kept, err := os.ReadFile(filepath.Join(inside, "log.csv"))
	must(err)
	testkit.Equal(t, len(left), 1)
	testkit.Equal(t, string(kept), threeFills)
}
