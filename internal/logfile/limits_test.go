package logfile_test

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"hash/crc32"
	"runtime"
	"strings"
	"testing"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// zipDeclaring packs a file under a size that need not be true.
func zipDeclaring(t *testing.T, size uint64, content string) string {
	t.Helper()
	var deflated, packed bytes.Buffer
	compressor, err := flate.NewWriter(&deflated, flate.BestSpeed)
	must(t, err)
	_, err = compressor.Write([]byte(content))
	must(t, err, compressor.Close())
	archive := zip.NewWriter(&packed)
	file, err := archive.CreateRaw(&zip.FileHeader{
		Name: "log.csv", Method: zip.Deflate, CRC32: crc32.ChecksumIEEE([]byte(content)),
		CompressedSize64: uint64(deflated.Len()), UncompressedSize64: size,
	})
	must(t, err)
	_, err = file.Write(deflated.Bytes())
	must(t, err, archive.Close())
	return packed.String()
}

// farCells is rows with a cell in the last column only.
func farCells(firstLine, count int) string {
	var rows strings.Builder
	for line := firstLine; line < firstLine+count; line++ {
		fmt.Fprintf(&rows, `<row r="%d"><c r="XFD%[1]d"><v>1</v></c></row>`, line)
	}
	return rows.String()
}

const csvFill, megabyte = "2025-03-01;50000;40;2200\n", 1 << 20

func TestHostileFilesTakeLittleMemory(t *testing.T) {
	withSheets := func(sheets string) string {
		parts := rawParts("", "", "")
		parts[3] = edit(t, parts[3], "</sheets>", sheets+"</sheets>")
		return zipOf(t, parts...)
	}
	runInLittleMemory(t, []readCase{
		{name: "too large", file: strings.Repeat("x", models.MaxImportBytes+1), err: sheet.ErrTooLarge},
		{
			name: "declares too much", file: zipDeclaring(t, models.MaxUnpackedImportBytes+1, csvFill),
			err: sheet.ErrUnpacksTooLarge,
		},
		{name: "declares too little", file: zipDeclaring(t, 1000, strings.Repeat(csvFill, 50_000)), err: sheet.ErrDamaged},
		{name: "declares more than it has", file: zipDeclaring(t, 90*megabyte, csvFill), err: sheet.ErrDamaged},
		{name: "the last cell of a sheet", file: rawWorkbook(t, rawHeader+rawFill+farCells(1<<20, 1)), fills: firstFill},
		{name: "many rows to the last column", file: rawWorkbook(t, farCells(1, 7000)), err: sheet.ErrTooManyCells},
		{name: "endless nesting", file: rawWorkbook(t, strings.Repeat("<a>", megabyte)), err: sheet.ErrDamaged},
		{
			name: "endless cell", file: rawWorkbook(t, "<row><c><v>"+strings.Repeat("1", 2*megabyte)+"</v></c></row>"),
			err: logfile.ErrNoLog,
		},
		{name: "many sheets", file: withSheets(strings.Repeat("<sheet/>", 200)), err: sheet.ErrTooManySheets},
	})
}

func TestLargeHostileFilesTakeLittleMemory(t *testing.T) {
	testkit.OnlyLarge(t)
	runInLittleMemory(t, []readCase{
		{name: "zipped rows", file: zipOf(t, "a.csv", plain()+strings.Repeat(csvFill, 1_000_000)), err: sheet.ErrTooManyRows},
		{name: "ten million separators", file: strings.Repeat(",", 10_000_000), err: logfile.ErrNoLog},
		{
			name: "separators after a fill", file: plain(strings.TrimSpace(csvFill) + strings.Repeat(";", 10_000_000)),
			fills: firstFill,
		},
		{name: "rows of words", file: plain(strings.Repeat(strings.Repeat("a;", 250)+"\n", 2000)), err: logfile.ErrNoLog},
		{
			name: "zipped long rows", file: zipOf(t, "a.csv", strings.Repeat(strings.Repeat("1", 500)+"\n", 120_000)),
			err: sheet.ErrTooManyRows,
		},
	})
}

func TestLargeWorkbooks(t *testing.T) {
	testkit.OnlyLarge(t)
	run(t, []readCase{
		{
			name: "a million empty rows", file: rawWorkbook(t, rawHeader+strings.Repeat("<row/>", 1_000_000)+rawFill),
			fills: firstFill,
		},
		{
			name: "many texts", file: zipOf(t, rawParts("", strings.Repeat("<si/>", 1_000_001), "")...),
			err: sheet.ErrTooManyElements,
		},
		{
			name: "many styles", file: zipOf(t, rawParts("", "", strings.Repeat("<xf/>", 1_000_001))...),
			err: sheet.ErrTooManyElements,
		},
		{
			name:  "an empty last row, as LibreOffice writes",
			file:  rawWorkbook(t, rawRows("Date;Odometer;Liters;Cost", "45717;50000;40;=C2*55")+`<row r="1048576"/>`),
			fills: firstFill,
		},
	})
	log, err := logfile.Read([]byte(written(t, models.XLSX, history(models.MaxImportRows))), metricAccount(), hints{})
	if err != nil || len(log.Fills)+len(log.Problems) != models.MaxImportRows { // the later readings are out of range
		t.Errorf("at the row limit: %d fills, %v", len(log.Fills), err)
	}
}

func runInLittleMemory(t *testing.T, cases []readCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			c.check(t)
			runtime.ReadMemStats(&after)
			if allocated := (after.TotalAlloc - before.TotalAlloc) / megabyte; allocated > 64 && !testkit.Race {
				t.Errorf("%d MiB were allocated", allocated)
			}
		})
	}
}

func TestRowLimit(t *testing.T) {
	testkit.OnlyLarge(t)
	atLimit := "Title\n" + plain() + strings.Repeat("2025-03-01;50000;40;2200\n", models.MaxImportRows)
	log, err := logfile.Read([]byte(atLimit), metricAccount(), hints{})
	if err != nil || len(log.Fills) != models.MaxImportRows {
		t.Errorf("at the limit: %d fills, %v", len(log.Fills), err)
	}
	t.Run("past it", readCase{file: atLimit + "2025-03-01;1;1;1", err: sheet.ErrTooManyRows}.check)
}

func TestOtherFilesAreNotEchoed(t *testing.T) {
	for _, file := range []string{
		"TOKEN=hunter2\n", "user,password\nroot,hunter2\n", "Date,hunter2,Cost\nx,y,4\n", "# hunter2\nname,hunter2\n",
		"\x89PNG\r\n\x1a\nhunter2", zipOf(t, "hunter2.csv", "a,b"),
		rawWorkbook(t, `<row><c t="str"><v>hunter2</v></c></row>`),
	} {
		_, err := logfile.Read([]byte(file), metricAccount(), hints{})
		if !errors.Is(err, logfile.ErrNoLog) && !errors.As(err, new(logfile.NoColumnError)) { // these hold no text
			t.Errorf("%.30q gave %v", file, err)
		}
	}
}
