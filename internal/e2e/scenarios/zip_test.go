package scenarios

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"io"
	"maps"
	"slices"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// unzipped returns the entries of a garage's zip by their paths.
func unzipped(t *testing.T, c *testkit.Client) map[string][]byte {
	t.Helper()
	content, _ := base64.StdEncoding.DecodeString(exportOf(t, c, models.Zip))
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		t.Fatal(err)
	}
	entries := map[string][]byte{}
	for _, file := range archive.File {
		entry, err := file.Open()
		if err == nil {
			entries[file.Name], err = io.ReadAll(entry)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return entries
}

// zipped returns the arguments that import some entries, packed anew as a user's own program would.
func zipped(t *testing.T, entries map[string][]byte) args {
	t.Helper()
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for path, bytes := range entries {
		entry, err := archive.Create(path)
		if err == nil {
			_, err = entry.Write(bytes)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return args{"content": base64.StdEncoding.EncodeToString(content.Bytes()), "apply": true}
}

func TestGiveMeEverythingPastTheLimitOfOtherFiles(t *testing.T) {
	t.Parallel()
	const size = models.MaxImportBytes/2 + 1
	folder := filesIn(t, t.TempDir(), map[string][]byte{"a.pdf": testkit.PDF(1, size), "b.pdf": testkit.PDF(2, size)})
	from, to := local.connect(t, folder), apiProcess.connect(t, folder)
	car := addCar(from, "Ford", "Focus", 0)
	cost, _ := addRepair(t, from, car)
	from.Want("added", "attach_file", args{"path": "a.pdf", "car": car})
	from.Want("added", "attach_file", args{"path": "b.pdf", "costId": cost["costId"]})

	from.Want(models.InvalidInput, "export_expenses", args{"format": "zip"}, "path")
	from.Want(models.Refused, "export_expenses", args{"format": "zip", "content": true}, "10 MiB", "path")
	from.Want("ok", "export_expenses", args{"path": "all.xlsx"}, "2 attached files", "zip")
	from.Want("ok", "export_expenses", args{"path": "part.zip", "to": daysAgo(9)}).Has(`{"files":1}`)
	from.Want("ok", "export_expenses", args{"path": "all.zip"}, "2 files").Has(`{"files":2}`)

	request := args{"path": "all.zip", "apply": true}
	to.Want("imported", "import_expenses", request, "2 files").Has(`{"files":{"added":2,"alreadyPresent":0}}`)
	to.WantFile(listedBy(t, to, "get_costs")[0].Files[0].URI, testkit.PDF(2, size))
	testkit.Equal(t, to.Want("imported", "import_expenses", request).ChangeID, "")
}

func TestAZipBringsOnlyTheFilesThatAreMissing(t *testing.T) {
	t.Parallel()
	from, to := local.connect(t), local.connect(t)
	from.Want("ok", "update_account", args{"currency": "eur"})
	car := addCar(from, "Ford", "Focus", 0)
	from.Want("imported", "import_expenses", args{
		"text": "Date,Category,Amount\n2025-03-01,toll,5\n2025-03-01,toll,5\n", "car": car, "apply": true,
	})
	attach(t, from, testkit.PDF(1, 100), args{"costId": listedBy(t, from, "get_costs")[0].ID})
	attach(t, from, testkit.PDF(2, 100), args{"expenseId": addFill(t, from, car, daysAgo(1), 500, 40, 60).ID})

	workbook := base64.StdEncoding.EncodeToString(unzipped(t, from)["garage.xlsx"])
	to.Want("imported", "import_expenses", args{"content": workbook, "apply": true}, "2 attached files", "zip")
	request := args{"content": exportOf(t, from, models.Zip), "apply": true}
	to.Want("imported", "import_expenses", request).Has(`{"added":0,"files":{"added":2,"alreadyPresent":0}}`)
	testkit.Equal(t, shownOf(t, to), shownOf(t, from))

	to.Want("ok", "delete_file", args{"fileId": 1})
	testkit.Equal(t, to.Want("imported", "import_expenses", request).ChangeID, "")
	request["restoreDeleted"] = true
	to.Want("imported", "import_expenses", request).Has(`{"files":{"added":1,"alreadyPresent":1}}`)
}

func TestAZipIsSafeToUnpackAndComesInWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	from, to := local.connect(t), local.connect(t)
	pdf, car := testkit.PDF(1, 100), args{"car": addCar(from, "Ford", "Focus", 0)}
	from.Want("added", "attach_file", testkit.Upload(`../..\run me.exe`, pdf, car))
	const path = "files/1-run-me.pdf"
	entries := unzipped(t, from)
	testkit.Equal(t, slices.Sorted(maps.Keys(entries)), []string{path, "garage.xlsx"})

	for fact, content := range map[string][]byte{
		"text/html": []byte("<html></html>"), "10 MiB": slices.Concat(pdf, make([]byte, models.MaxFileBytes)), "Files": nil,
	} {
		if entries[path] = content; content == nil {
			delete(entries, path)
		}
		to.Want(models.InvalidInput, "import_expenses", zipped(t, entries), path, fact)
		testkit.Equal(t, len(to.Cars()), 0)
	}

	entries[path] = pdf
	to.Want("imported", "import_expenses", zipped(t, entries))
	testkit.Equal(t, listedBy(t, to, "get_cars")[0].Files[0].Name, "1-run-me.pdf")
}
