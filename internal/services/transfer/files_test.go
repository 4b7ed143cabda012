package transfer

import (
	"os"
	"path/filepath"
	"testing"

	"qauto-mcp/internal/models"
)

func codeOf(err error) models.Code {
	if err == nil {
		return ""
	}
	return models.AsError(err).Code
}

func TestFilesStayInsideTheirFolder(t *testing.T) {
	dir, outside := t.TempDir(), filepath.Join(t.TempDir(), "outside.csv")
	for _, path := range []string{filepath.Join(dir, "log.csv"), outside} {
		if err := os.WriteFile(path, []byte("content"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	forAModel, forAPerson := Files{Dir: dir, Home: dir}, Files{CommandLine: true}
	for _, test := range []struct {
		files Files
		path  string
		want  models.Code
	}{
		{forAModel, "log.csv", ""},
		{forAModel, "~/log.csv", ""},
		{forAModel, filepath.Join(dir, "log.csv"), ""},
		{forAModel, "missing.csv", models.NotFound},
		{forAModel, ".", models.InvalidInput},
		{forAModel, outside, models.Refused},
		{forAModel, "../log.csv", models.Refused},
		{forAPerson, outside, ""},
		{Files{Dir: dir, Disabled: true}, "log.csv", models.Refused},
	} {
		content, err := test.files.read(models.Path(test.path))
		if codeOf(err) != test.want || err == nil && string(content) != "content" {
			t.Errorf("%s with %+v: got %q, %v; want %q", test.path, test.files, content, err, test.want)
		}
	}
	if _, err := forAModel.create("log.csv", nil); codeOf(err) != models.Refused {
		t.Errorf("writing over a file gives %v", err)
	}
}

func TestExportFormat(t *testing.T) {
	for request, want := range map[ExportRequest]models.FileFormat{
		{}:                                   models.CSV,
		{Path: "a.XLSX"}:                     models.XLSX,
		{Path: "a.csv", Format: models.CSV}:  models.CSV,
		{Path: "a.html"}:                     models.HTML,
		{Format: models.HTML}:                models.HTML,
		{Format: models.XLSX}:                "",
		{Path: "a.txt"}:                      "",
		{Path: "a.csv", Format: models.XLSX}: "",
	} {
		got, err := new(Transfer).exportFormat(request)
		if got != want || (want == "") != models.HasCode(err, models.InvalidInput) {
			t.Errorf("%+v: got %q, %v; want %q", request, got, err, want)
		}
	}
}
