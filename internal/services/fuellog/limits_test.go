package fuellog_test

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"hash/crc32"
	"runtime"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/fuellog"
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

func TestHostileFilesTakeLittleMemory(t *testing.T) {
	const row, megabyte = "2025-03-01;50000;40;2200\n", 1 << 20
	farCell := `<row><c><v>45717</v></c><c><v>50000</v></c><c><v>40</v></c><c><v>2200</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>`
	for _, c := range []readCase{
		{name: "too large", file: strings.Repeat("x", models.MaxImportBytes+1), code: models.InvalidInput, says: "10 MiB"},
		{name: "declares too much", file: zipDeclaring(t, models.MaxUnpackedImportBytes+1, row), code: models.InvalidInput, says: "100 MiB"},
		{name: "declares too little", file: zipDeclaring(t, 1000, strings.Repeat(row, 50_000)), code: models.InvalidInput, says: "100 MiB"},
		{name: "declares more than it has", file: zipDeclaring(t, 90*megabyte, row), code: models.InvalidInput, says: "damaged"},
		{name: "zipped rows", file: zipOf(t, "a.csv", plain()+strings.Repeat(row, 1_000_000)), code: models.InvalidInput, says: "100000 rows"},
		{name: "ten million separators", file: strings.Repeat(",", 10_000_000), code: models.InvalidInput, says: "not a fuel log"},
		{name: "separators after a fill", file: plain(strings.TrimSpace(row) + strings.Repeat(";", 10_000_000)), fills: firstFill},
		{name: "rows of words", file: plain(strings.Repeat(strings.Repeat("a;", 250)+"\n", 2000)), code: models.InvalidInput, says: "not a fuel log"},
		{name: "the last cell of a sheet", file: rawWorkbook(t, rawHeader+farCell), fills: firstFill},
		{name: "zipped long rows", file: zipOf(t, "a.csv", strings.Repeat(strings.Repeat("1", 500)+"\n", 120_000)), code: models.InvalidInput, says: "100000 rows"},
		{name: "below the last row", file: rawWorkbook(t, rawHeader+`<row r="1048576"/><row/>`), code: models.InvalidInput, says: "100000 rows"},
		{name: "endless nesting", file: rawWorkbook(t, strings.Repeat("<a>", 5*megabyte)), code: models.InvalidInput, says: "damaged"},
		{name: "endless cell", file: rawWorkbook(t, "<row><c><v>"+strings.Repeat("1", 30*megabyte)), code: models.InvalidInput, says: "damaged"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			c.check(t)
			runtime.ReadMemStats(&after)
			if allocated := (after.TotalAlloc - before.TotalAlloc) / megabyte; allocated > 48 {
				t.Errorf("%d MiB were allocated", allocated)
			}
		})
	}
}

func TestRowLimit(t *testing.T) {
	atLimit := "Title\n" + plain() + strings.Repeat("2025-03-01;50000;40;2200\n", models.MaxImportRows)
	log, err := fuellog.Read([]byte(atLimit), metricAccount(), hints{})
	if err != nil || len(log.Fills) != models.MaxImportRows {
		t.Errorf("at the limit: %d fills, %v", len(log.Fills), err)
	}
	t.Run("past it", readCase{file: atLimit + "2025-03-01;1;1;1", code: models.InvalidInput, says: "100000 rows"}.check)
}

func TestOtherFilesAreNotEchoed(t *testing.T) {
	for _, file := range []string{
		"TOKEN=hunter2\n", "user,password\nroot,hunter2\n", "Date,Odometer,hunter2,Cost\n1,2,3,4\n", "# hunter2\nname,hunter2\n",
		"\x89PNG\r\n\x1a\nhunter2", zipOf(t, "hunter2.csv", "a,b"), rawWorkbook(t, `<row><c t="str"><v>hunter2</v></c></row>`),
	} {
		_, err := fuellog.Read([]byte(file), metricAccount(), hints{})
		if !models.HasCode(err, models.InvalidInput) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.30q gave %v", file, err)
		}
	}
}
