package scenarios

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// listed is a record as a list shows it.
type listed struct {
	ID, CarID models.ID
	Files     []models.FileInfo
}

// listedBy returns the records of get_cars, get_expenses or get_costs.
func listedBy(t *testing.T, c *testkit.Client, tool string) []listed {
	t.Helper()
	data := c.Want("ok", tool, nil).Data
	if tool == "get_cars" {
		return testkit.Convert[[]listed](t, data)
	}
	page := testkit.Convert[struct{ Expenses, Costs []listed }](t, data)
	return append(page.Expenses, page.Costs...)
}

func attach(t *testing.T, c *testkit.Client, content []byte, record args) (models.FileInfo, testkit.Reply) {
	t.Helper()
	reply := c.Want("added", "attach_file", testkit.Upload("scan.pdf", content, record))
	return testkit.Convert[models.FileInfo](t, reply.Data), reply
}

func addRepair(t *testing.T, c *testkit.Client, car string) (args, testkit.Reply) {
	t.Helper()
	reply := c.Want("added", "add_cost", args{"car": car, "category": "repair", "amount": 90})
	return args{"costId": testkit.Convert[listed](t, reply.Data).ID}, reply
}

// filesIn gives a server this folder for files, and puts some there.
func filesIn(t *testing.T, folder string, files map[string][]byte) func(*config.Config) {
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return func(cfg *config.Config) { cfg.FilesDir = folder }
}

func TestHereIsTheInvoice(t *testing.T) {
	pdf := testkit.PDF(1, 90_000)
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		addCar(c, "Ford", "Focus", 84000)
		c.Want("ok", "set_reminder", args{"title": "Oil change", "everyDistance": 10000})
		c.Want("ok", "set_reminder", args{"title": "Fix the rattle"})

		invoice := args{"category": "service", "amount": 4100, "jobs": []string{"Oil change", "Fix the rattle"}}
		cost := testkit.Convert[listed](t, c.Want("added", "add_cost", invoice, "Oil change", "Fix the rattle").Data)
		c.Want("ok", "get_reminders", nil).HasItems(1)
		reply := c.Want("added", "attach_file", args{"path": "Рахунок 7.pdf", "costId": cost.ID}, "Рахунок 7.pdf", "Focus")

		file := models.FileInfo{ID: 1, Name: "Рахунок 7.pdf", Type: "application/pdf", Size: 90_000, URI: "qauto://files/1"}
		testkit.Equal(t, testkit.Convert[models.FileInfo](t, reply.Data), file)
		testkit.Equal(t, listedBy(t, c, "get_costs")[0].Files, []models.FileInfo{file})
		testkit.Equal(t, listedBy(t, c, "get_cars")[0].Files, nil)
		c.WantFile(file.URI, pdf)

		again := c.Want("already_exists", "attach_file", testkit.Upload("other.pdf", pdf, args{"costId": cost.ID}), file.Name)
		testkit.Equal(t, again.ChangeID, "")
		raw := c.Want("ok", "call_api", args{"method": "GET", "path": "/files/1/content"})
		lacks(t, reply.Text+again.Text+raw.Text, "%PDF", base64.StdEncoding.EncodeToString(pdf[:30]))
		lacks(t, c.Log.String(), "%PDF")
	}, filesIn(t, t.TempDir(), map[string][]byte{"Рахунок 7.pdf": pdf}))
}

func TestAFileIsJudgedByItsContent(t *testing.T) {
	var aPNG, aJPEG bytes.Buffer
	picture := image.NewGray(image.Rect(0, 0, 8, 8))
	if png.Encode(&aPNG, picture) != nil || jpeg.Encode(&aJPEG, picture, nil) != nil {
		t.Fatal("no picture")
	}
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		car := args{"car": addCar(c, "Ford", "Focus", 0)}
		for mediaType, content := range map[string]string{
			"image/png": aPNG.String(), "image/jpeg": aJPEG.String(), "image/webp": "RIFF\x10\x00\x00\x00WEBPVP8 data",
			"image/heic": "\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic",
		} {
			c.Want("added", "attach_file", testkit.Upload("page.html", []byte(content), car)).Has(`{"type":"` + mediaType + `"}`)
		}
		for _, content := range []string{
			"<html><script>alert(1)</script></html>", `<svg xmlns="http://www.w3.org/2000/svg"/>`, "GIF89a....", "PK\x03\x04", "a",
		} {
			c.Want(models.InvalidInput, "attach_file", testkit.Upload("scan.pdf", []byte(content), car), "JPEG", "PDF")
		}
		testkit.Equal(t, len(listedBy(t, c, "get_cars")[0].Files), 4)
	})
}

func TestAttachingRefusesWhatIsUnclearOrOutOfBounds(t *testing.T) {
	pdf, folder, outside := testkit.PDF(1, 100), t.TempDir(), t.TempDir()
	filesIn(t, outside, map[string][]byte{"private.pdf": pdf})
	inFolder := filesIn(t, folder, map[string][]byte{"huge.pdf": pdf, "empty.pdf": nil})
	if err := os.Truncate(filepath.Join(folder, "huge.pdf"), 100*models.MaxFileBytes); err != nil {
		t.Fatal(err)
	}
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		car := addCar(c, "Ford", "Focus", 0)
		c.Want(models.InvalidInput, "attach_file", args{"path": "huge.pdf", "car": car}, "10 MiB")
		c.Want(models.InvalidInput, "attach_file", args{"path": "empty.pdf", "car": car}, "PDF")
		c.Want(
			models.Refused,
			"attach_file",
			args{"path": filepath.Join(outside, "private.pdf"), "car": car},
			"QAUTO_FILES_DIR",
		)
		c.Want(models.InvalidInput, "attach_file", args{"content": "%PDF-1.4", "name": "a", "car": car}, "base64")
		c.Want(models.InvalidInput, "attach_file", testkit.Upload("", pdf, args{"car": car}), "name")
		c.Want(models.InvalidInput, "attach_file", testkit.Upload("a\r\nSet-Cookie: b", pdf, args{"car": car}), "name")
		c.Want(models.InvalidInput, "attach_file", testkit.Upload("a", pdf, nil), "costId", "expenseId", "car")
		c.Want(models.InvalidInput, "attach_file", testkit.Upload("a", pdf, args{"car": car, "costId": 1}), "one of")
		c.Want(models.NotFound, "attach_file", testkit.Upload("a", pdf, args{"expenseId": 1}), "get_expenses")
		c.Want(models.NotFound, "delete_file", args{"fileId": 1}, "get_costs")

		for i := range models.MaxFilesOfRecord {
			attach(t, c, testkit.PDF(i, 100), args{"car": car})
		}
		c.Want(models.Refused, "attach_file", testkit.Upload("a", testkit.PDF(99, 100), args{"car": car}), "delete_file")
	}, inFolder)
}

func TestHostedQAutoKeepsNoFiles(t *testing.T) {
	on(t, []backend{hosted}, func(_ *testing.T, c *testkit.Client) {
		car := args{"car": addCar(c, "Ford", "Focus", 0)}
		c.Want(models.Refused, "attach_file", testkit.Upload("a.pdf", testkit.PDF(1, 100), car), "logbook")
		c.Want(models.Refused, "delete_file", args{"fileId": 1}, "logbook")
	})
}

func TestEveryWayToDeleteAFileCanBeUndone(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		car := addCar(c, "Ford", "Focus", 0)
		cost, _ := addRepair(t, c, car)
		fill := args{"expenseId": addFill(t, c, car, daysAgo(1), 500, 40, 60).ID}
		var files []models.FileInfo
		for i, record := range []args{{"car": car}, fill, cost} {
			file, _ := attach(t, c, testkit.PDF(i, 5000), record)
			files = append(files, file)
		}
		for _, deletion := range []struct {
			tool    string
			request args
			gone    []int
		}{
			{"delete_file", args{"fileId": files[0].ID}, []int{0}},
			{"delete_expense", fill, []int{1}},
			{"delete_cost", cost, []int{2}},
			{"delete_car", args{"car": car, "withExpenses": true}, []int{0, 1, 2}},
			{"clear_garage", args{"apply": true}, []int{0, 1, 2}},
		} {
			deleted := c.Call(deletion.tool, deletion.request)
			for _, i := range deletion.gone {
				if _, err := c.ReadFile(files[i].URI); err == nil || !strings.Contains(err.Error(), "No file") {
					t.Fatalf("after %s, reading file %d gave %v", deleted.Text, i, err)
				}
			}
			c.Undo("undone", deleted)
			for i, tool := range []string{"get_cars", "get_expenses", "get_costs"} {
				testkit.Equal(t, listedBy(t, c, tool)[0].Files, files[i:i+1])
				c.WantFile(files[i].URI, testkit.PDF(i, 5000))
			}
		}
		c.Want(models.Refused, "delete_car", args{"car": car}, "3 files")
	})
}

func TestUndoLeavesNoFileWithoutItsRecord(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		pdf := testkit.PDF(1, 100)
		cost, added := addRepair(t, c, addCar(c, "Ford", "Focus", 0))
		file, attached := attach(t, c, pdf, cost)
		c.Undo(models.Refused, added, attached.ChangeID)

		deleted := c.Want("ok", "delete_file", args{"fileId": file.ID})
		_, again := attach(t, c, pdf, cost)
		c.Undo(models.Refused, deleted, again.ChangeID)
		c.Undo("undone", again)

		costDeleted := c.Want("ok", "delete_cost", cost)
		c.Undo(models.Refused, deleted, costDeleted.ChangeID)
		c.Undo("undone", costDeleted)
		c.Want("ok", "update_account", args{"distanceUnits": "ml", "force": true}) // a file has no figures
		c.Undo("undone", deleted)
		c.WantFile(file.URI, pdf)
	})
}

func TestAFileGoesWhereItsRecordGoes(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		first, second := addCar(c, "Ford", "Focus", 0), addCar(c, "Audi", "TT", 0)
		cost, _ := addRepair(t, c, first)
		attach(t, c, testkit.PDF(1, 100), cost)
		moved := c.Want("ok", "update_cost", args{"costId": cost["costId"], "car": second})
		attach(t, c, testkit.PDF(2, 100), cost)
		c.Want(models.Refused, "delete_car", args{"car": second}, "2 files")

		c.Undo("undone", moved)
		c.Want("ok", "delete_car", args{"car": second})
		c.Want(models.Refused, "delete_car", args{"car": first}, "2 files")
	})
}

func TestOnASharedServerAFileIsItsOwnersAlone(t *testing.T) {
	t.Parallel()
	url := testkit.ServeHTTP(t, testkit.Settings{"MCP_FALLBACK_ACCOUNT": "off"}).URL
	guest := testkit.HTTP(t, url, nil)
	guest.SignUp("ann@example.com")
	guest.SignUp("bob@example.com")
	ann := testkit.HTTP(t, url, testkit.Credentials("ann@example.com"))
	bob := testkit.HTTP(t, url, testkit.Credentials("bob@example.com"))

	pdf := testkit.PDF(1, 300_000)
	file, _ := attach(t, ann, pdf, args{"car": addCar(ann, "Ford", "Focus", 0)})
	ann.WantFile(file.URI, pdf)
	for _, other := range []*testkit.Client{guest, bob} {
		if content, err := other.ReadFile(file.URI); err == nil {
			t.Errorf("another caller read %d bytes", len(content))
		}
	}
	bob.Want(models.NotFound, "delete_file", args{"fileId": file.ID})
}
