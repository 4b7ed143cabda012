package logfile

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
	"testing"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// The entries declare their sizes and hold nothing, so a refusal cannot have come from reading them.
func TestOurZipIsJudgedByItsDirectory(t *testing.T) {
	longNames := []zip.FileHeader{{Name: workbookPath}}
	for range 200 {
		longNames = append(longNames, zip.FileHeader{Name: strings.Repeat("x", 60_000)})
	}
	for name, test := range map[string]struct {
		entries []zip.FileHeader
		want    error
	}{
		"another zip":        {[]zip.FileHeader{{Name: "log.csv"}}, nil},
		"a huge directory":   {longNames, nil},
		"a huge workbook":    {[]zip.FileHeader{{Name: workbookPath, UncompressedSize64: 1 << 63}}, sheet.ErrTooLarge},
		"a cut-off workbook": {[]zip.FileHeader{{Name: workbookPath, UncompressedSize64: 9}}, sheet.ErrDamaged},
		"too much in files": {
			[]zip.FileHeader{{Name: workbookPath}, {Name: "files/a", UncompressedSize64: models.MaxGarageFileBytes + 1}},
			logbook.NoRoomForFiles{},
		},
	} {
		var content bytes.Buffer
		archive := zip.NewWriter(&content)
		for _, entry := range test.entries {
			if _, err := archive.CreateRaw(&entry); err != nil {
				t.Fatal(err)
			}
		}
		if err := archive.Close(); err != nil {
			t.Fatal(err)
		}
		opened, err := OpenZip(bytes.NewReader(content.Bytes()), int64(content.Len()))
		if !errors.Is(err, test.want) || err == nil && opened != nil {
			t.Errorf("%s: got %v, want %v and no zip", name, err, test.want)
		}
	}
}
