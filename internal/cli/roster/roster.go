// Package roster finds the email addresses in a class list. It opens no file itself.
package roster

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// Roster is what a class list holds.
type Roster struct {
	// Emails are in the list's order, and folded. One may come twice.
	Emails []string
	// Skipped are the lines that have text but no address: headings, or students whose address is missing.
	Skipped []Line
}

// Line is a line of text, or a row of a sheet with tabs between its cells.
type Line struct {
	// Place reads "line 3" or "row 3 of Sheet1".
	Place string
	Text  string
}

var errUnreadable = models.Errorf(models.InvalidInput,
	"The list is neither text nor an XLSX workbook that can be read. Save it as CSV or XLSX.")

// Read takes text or an XLSX workbook. It looks for addresses and not for columns, so any layout will do.
func Read(content []byte) (Roster, error) {
	read := textLines
	if bytes.HasPrefix(content, []byte("PK\x03\x04")) {
		read = workbookLines
	}
	lines, err := read(content)
	if err != nil {
		return Roster{}, errUnreadable
	}

	var roster Roster
	var withSeveral []Line
	linesWithEmails := 0
	for _, line := range lines {
		if !strings.ContainsFunc(line.Text, unicode.IsLetter) {
			continue
		}
		emails := emailsIn(line.Text)
		if len(emails) == 0 {
			roster.Skipped = append(roster.Skipped, line)
			continue
		}
		if bad, found := lists.Find(emails, isBroken); found {
			return Roster{}, models.Errorf(models.InvalidInput,
				"In %s, %.80q is not an email address. Correct it.", line.Place, bad)
		}
		if len(emails) > 1 {
			withSeveral = append(withSeveral, line)
		}
		roster.Emails = append(roster.Emails, emails...)
		linesWithEmails++
	}
	switch {
	case linesWithEmails == 0:
		return Roster{}, models.Errorf(models.InvalidInput, "The list has no email address. Write one on each line.")
	case linesWithEmails > 1 && len(withSeveral) > 0: // one line alone is what a mail program's To field gives
		return Roster{}, models.Errorf(models.InvalidInput,
			"In %s there are several addresses, and one may be a parent's or a teacher's. Leave one address on each line.",
			withSeveral[0].Place)
	}
	return roster, nil
}

// emailsIn returns the words that have an @ after their first character.
// A word that starts with it is a nickname in a chat.
func emailsIn(line string) (emails []string) {
	if strings.HasPrefix(strings.TrimSpace(line), "#") {
		return nil
	}
	endsWord := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;:|"<>()[]“”«»`, r) }
	invisible := func(r rune) bool { return unicode.Is(unicode.Cf, r) } // copied along from web pages
	for word := range strings.FieldsFuncSeq(line, endsWord) {
		word = models.FoldEmail(strings.Trim(strings.TrimFunc(word, invisible), "'‘’`*."))
		if strings.Index(word, "@") > 0 && !slices.Contains(emails, word) {
			emails = append(emails, word)
		}
	}
	return emails
}

// isBroken also catches a letter that was saved in another encoding than UTF-8.
func isBroken(email string) bool {
	return !models.IsEmail(email) || strings.ContainsRune(email, unicode.ReplacementChar)
}

// textLines needs no code page: only the addresses matter, and they are the same in each.
func textLines(content []byte) (lines []Line, err error) {
	text, _, err := transform.Bytes(textunicode.BOMOverride(transform.Nop), content)
	if err != nil || bytes.ContainsRune(text, 0) {
		return nil, errUnreadable
	}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n") {
		lines = append(lines, Line{fmt.Sprint("line ", i+1), line})
	}
	return lines, nil
}

func workbookLines(content []byte) (lines []Line, err error) {
	// With both limits equal, excelize keeps every part in memory and writes no temporary file.
	book, err := excelize.OpenReader(bytes.NewReader(content),
		excelize.Options{UnzipSizeLimit: models.MaxUnpackedImportBytes, UnzipXMLSizeLimit: models.MaxUnpackedImportBytes})
	if err != nil {
		return nil, err
	}
	defer book.Close()
	for _, sheet := range book.GetSheetList() {
		visible, err := book.GetSheetVisible(sheet)
		if err != nil {
			return nil, err
		}
		if !visible {
			continue
		}
		rows, err := book.GetRows(sheet)
		if err != nil {
			return nil, err
		}
		for i, cells := range rows {
			lines = append(lines, Line{fmt.Sprintf("row %d of %s", i+1, sheet), strings.Join(cells, "\t")})
		}
	}
	return lines, nil
}
