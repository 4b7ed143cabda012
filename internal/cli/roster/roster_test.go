package roster

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"
)

func workbook(t *testing.T) string {
	book := excelize.NewFile()
	defer book.Close()
	_, err := book.NewSheet("Last year")
	err = errors.Join(err,
		book.SetSheetRow("Sheet1", "A1", &[]any{"Name", "Email"}),
		book.SetSheetRow("Sheet1", "A2", &[]any{"Ann", "ann@example.com", 91.5}),
		book.SetSheetRow("Sheet1", "C5", &[]any{"o'neil@example.com"}),
		book.SetCellValue("Last year", "A1", "gone@example.com"), book.SetSheetVisible("Last year", false))
	content, writeErr := book.WriteToBuffer()
	if err := errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func TestListsAsTeachersSaveThem(t *testing.T) {
	encoder := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	utf16, _ := encoder.String("Олена\tann@example.com\r\nJosé\to'neil@example.com\r\n")
	for name, test := range map[string]struct{ content, skipped string }{
		"one on each line": {"ann@example.com\n\no'neil@example.com", ""},
		"Notepad":          {"\uFEFFAnn@Example.com \r\no'neil@example.com\r\n", ""},
		"an old Mac":       {"ann@example.com\ro'neil@example.com\r", ""},
		"UTF-16":           {utf16, ""},
		"Windows-1251": {
			"\xb2\xec'\xff;Email\n\xce\xeb\xe5\xed\xe0;ann@example.com\n;o'neil@example.com\n;;\n", "line 1",
		},
		"quoted CSV":           {"\"Lee, Ann\",\"ann@example.com\",@ann\nNeil,o'neil@example.com,@neil\n", ""},
		"email as a user name": {"ann@example.com,ANN@example.com\no'neil@example.com,o'neil@example.com", ""},
		"a To field":           {`"Lee, Ann" <ann@example.com>; Neil <o'neil@example.com>`, ""},
		"a web page":           {"1. Ann\u00a0mailto:ann@example.com\u200b\n2. 'o'neil@example.com'.", ""},
		"missing addresses":    {"ann@example.com\nbob.example.com\n# cat@example.com\no'neil@example.com", "line 2, line 3"},
		"a workbook":           {workbook(t), "row 1 of Sheet1"},
	} {
		roster, err := Read([]byte(test.content))
		if diff := cmp.Diff([]string{"ann@example.com", "o'neil@example.com"}, roster.Emails); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
		var skipped []string
		for _, line := range roster.Skipped {
			skipped = append(skipped, line.Place)
		}
		if got := strings.Join(skipped, ", "); got != test.skipped {
			t.Errorf("%s: skipped %q, want %q", name, got, test.skipped)
		}
	}
}

func TestASheetThatCannotBeReadIsNotSkipped(t *testing.T) {
	book := excelize.NewFile()
	defer book.Close()
	_, err := book.NewSheet("Group B")
	err = errors.Join(err,
		book.SetCellValue("Sheet1", "A1", "ann@example.com"),
		book.SetCellValue("Group B", "A1", "bob@example.com"))
	book.WorkBook.Sheets.Sheet[1].Name = "Group 2025/26" // Excel allows no slash, but other programs do
	content, writeErr := book.WriteToBuffer()
	if err := errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	if roster, err := Read(content.Bytes()); err == nil {
		t.Errorf("got only %v", roster.Emails)
	}
}

func TestAListInDoubtIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		"":                                    "no email address",
		"Name\nAnn":                           "no email address",
		"ann@example.com\nbob@example,com":    `line 2, "bob@example"`,
		"ann@example.com\nb\xf3b@example.com": "line 2",
		"a@example.com\nb@example.com,c@home.net": "line 2 there are several",
		"\xd0\xcf\x11\xe0\x00ann@example.com":     "CSV or XLSX",
		"PK\x03\x04 cut short":                    "CSV or XLSX",
	} {
		if roster, err := Read([]byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, %v", content, roster.Emails, err)
		}
	}
}
