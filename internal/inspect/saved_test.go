package inspect

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func mustRead(t *testing.T, file string) Report {
	t.Helper()
	report, err := ReadReport(strings.NewReader(file))
	if err != nil {
		t.Fatalf("%v in %s", err, file)
	}
	return report
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	first, second := tool("авто", emptyObject, emptyObject), tool("b", emptyObject, emptyObject)
	result := `{"tools":[` + first + "," + second + `]}`
	envelope := func(result string) string { return `{"jsonrpc":"2.0","id":1,"result":` + result + `}` }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(result)
	want := mustRead(t, result)
	for name, file := range map[string]string{
		"envelope":   envelope(result),
		"array":      "[" + first + "," + second + "]",
		"batch":      "[" + envelope(result) + "]",
		"indented":   strings.ReplaceAll(formatted(result), "\n", "\r\n"),
		"with a BOM": "\ufeff" + result,
		"UTF-16":     utf16,
		"from curl":  ": ping\r\n\r\nevent: message\r\nid: 7\r\ndata: " + envelope(result) + "\r\n\r\n",
		"two pages": envelope(`{"tools":[`+first+`],"nextCursor":"2"}`) + "\n" +
			`{"jsonrpc":"2.0","method":"notifications/message"}` + "\n" + envelope(`{"tools":[`+second+`]}`),
	} {
		got := mustRead(t, file)
		if diff := cmp.Diff(want.Tools, got.Tools); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
		wantFindings(t, got, "bad-name at tool авто")
	}
}

func TestASavedReportIsReviewedAgain(t *testing.T) {
	for _, report := range []Report{mustInspect(t, fullServer(nil)), lectureReport(t, "pydantic")} {
		var saved strings.Builder
		if err := report.WriteJSON(&saved); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(report, mustRead(t, saved.String()), cmp.AllowUnexported(Finding{})); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestWhatAFileLeavesOutHasNotChanged(t *testing.T) {
	whole := mustInspect(t, fullServer(nil))
	part := mustRead(t, `{"tools":[`+string(whole.Tools.Entries[0].Definition)+`],"nextCursor":"2"}`)
	if changes := append(Compare(whole, part), Compare(part, whole)...); len(changes) > 0 {
		t.Errorf("%+v", changes)
	}
}

func TestFilesThatHoldNoList(t *testing.T) {
	for file, want := range map[string]string{
		"":                                     "holds no list",
		`{"findings":[]}`:                      "without --findings",
		`{"tools":[`:                           "cut short",
		"{}\n{\n'tools': []}":                  "line 3 is not JSON",
		"{\"tools\":[{\"name\":\"\xe0\"}]}":    "not in UTF-8",
		`{"error":{"message":"No\u001b[2J."}}`: `an error in place of a list: "No\x1b[2J."`,
	} {
		_, err := ReadReport(strings.NewReader(file))
		wantError(t, err, want)
	}
}

// FuzzReadReport requires that any file is either refused, or gives a report that can be saved and read again.
func FuzzReadReport(f *testing.F) {
	for _, form := range docstringForms {
		f.Add(plainTool(form))
	}
	f.Add(garageSaying("Call list_brands first, and read qauto://cars/{id}."))
	for _, field := range []string{withDefault("Hunter2025"), `{"$ref":"#","enum":[1],"pattern":"(?=a)","default":1}`} {
		for _, schema := range atEveryDepth("password", field) {
			f.Add(tool("t", schema, schema))
		}
	}
	f.Fuzz(func(t *testing.T, file string) {
		report, err := ReadReport(strings.NewReader(file))
		if err != nil {
			return
		}
		var saved strings.Builder
		if err := report.WriteJSON(&saved); err != nil {
			t.Fatal(err)
		}
		mustRead(t, saved.String())
	})
}
