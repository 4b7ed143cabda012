package sheet_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func soundFiles() map[string]string {
	return map[string]string{
		"zip":  zipOf("2024.csv", csvLog, "2025.csv", csvLog),
		"xlsx": workbookOf("", sheetOf(asDate(number("45717"))+number("40")), sheetOf(number("2"), number("3"))),
	}
}

func TestAFileThatIsCutOffIsDamaged(t *testing.T) {
	for name, file := range soundFiles() {
		for length := len("PK\x03\x04"); length < len(file); length++ {
			if _, _, err := read(file[:length]); !errors.Is(err, sheet.ErrDamaged) {
				t.Fatalf("the first %d bytes of the %s gave %v", length, name, err)
			}
		}
	}
}

func TestAWrongByteNeverChangesCellsInSilence(t *testing.T) {
	for name, file := range soundFiles() {
		want, _, _ := read(file)
		// The list of files at the end has no checksum, so a wrong name there is just another file.
		for i := len("PK\x03\x04"); i < strings.Index(file, "PK\x01\x02"); i++ {
			damaged := []byte(file)
			damaged[i] ^= 0x10
			if got, _, err := read(string(damaged)); !errors.Is(err, sheet.ErrDamaged) && got != want {
				t.Errorf("with byte %d wrong, the %s gave %q and %v", i, name, got, err)
			}
		}
	}
}

// overlapping lists the one file of a zip many times.
func overlapping(file string, times int) string {
	list, end := strings.Index(file, "PK\x01\x02"), strings.Index(file, "PK\x05\x06")
	summary := []byte(file[end:])
	binary.LittleEndian.PutUint16(summary[10:], uint16(times))
	binary.LittleEndian.PutUint32(summary[12:], uint32(times*(end-list)))
	return file[:list] + strings.Repeat(file[list:end], times) + string(summary)
}

func TestAFilePastALimitTakesLittleMemory(t *testing.T) {
	var farCells bytes.Buffer
	for line := range 7000 {
		fmt.Fprintf(&farCells, `<row r="%d"><c r="XFD%[1]d"><v>1</v></c></row>`, line+1)
	}
	array := func(area, formula string) string {
		return workbookOf("", sheetOf(`<c><f t="array" ref="`+area+`">`+formula+`</f><v>0</v></c>`))
	}
	for name, test := range map[string]struct {
		file string
		want error
	}{
		"a zip bomb":          {zipOf("a.csv", strings.Repeat("0", models.MaxUnpackedImportBytes+1)), sheet.ErrUnpacksTooLarge},
		"one file many times": {overlapping(zipOf("a.csv", randomBytes(1, 10_000)), 100), sheet.ErrDamaged},
		"many files":          {zipOf(strings.Fields(strings.Repeat("a.csv 1 ", sheet.MaxSheets+1))...), sheet.ErrTooManySheets},
		"a huge sparse sheet": {workbookOf("", "<sheetData>"+farCells.String()+"</sheetData>"), sheet.ErrTooManyCells},
		"a row past the last": {
			workbookOf("", `<sheetData><row r="2000000000">`+number("1")+"</row></sheetData>"), sheet.ErrDamaged,
		},
		"an array of every cell":     {array("A1:XFD1048576", "1+1"), sheet.ErrTooManyCells},
		"an array of a long text":    {array("A1:A100000", strings.Repeat("1+", 100_000)+"1"), sheet.ErrTooManyCells},
		"an array too large to load": {array("A1:ALL2000", "1+1"), nil},
		"an endless formula":         {workbookOf("", sheetOf(formula(strings.Repeat("1+", 1_100_000)+"1", "0"))), nil},
	} {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			cells, doubts, err := read(test.file)
			runtime.ReadMemStats(&after)
			if !errors.Is(err, test.want) || cells != "" || err == nil && !doubts.ValuesOnly && doubts.Formula == nil {
				t.Errorf("got %.30q, %+v and %v, want %v", cells, doubts, err, test.want)
			}
			if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; allocated > 64 && !testkit.Race {
				t.Errorf("%d MiB were allocated", allocated)
			}
		})
	}
}
