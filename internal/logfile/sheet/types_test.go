package sheet_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

func written(write func(io.Writer) error) string {
	var file bytes.Buffer
	must(0, write(&file))
	return file.String()
}

func randomBytes(seed byte, count int) string {
	content := make([]byte, count)
	must(rand.NewChaCha8([32]byte{seed}).Read(content))
	return string(content)
}

func inUTF16(text string) string {
	return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
}

func openDocument(kind string) string {
	return zipOf("mimetype", "application/vnd.oasis.opendocument."+kind, "content.xml", "<a/>")
}

func TestAFileOfAnotherTypeIsNamed(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 8, 8))
	lockedZip := []byte(zipOf("log.csv", csvLog))
	lockedZip[bytes.Index(lockedZip, []byte("PK\x01\x02"))+8] |= 1 // the flag of an encrypted file
	const fills = `{"date":"2025-03-01","cost":2200}`

	for name, test := range map[string]struct{ file, cause, step string }{
		"PDF":         {"%PDF-1.7\n1 0 obj\n<< >>\nstream\n" + randomBytes(1, 5000), "PDF", "rows"},
		"PDF of text": {"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n%%EOF\n", "PDF", "rows"},
		"JPEG":        {written(func(w io.Writer) error { return jpeg.Encode(w, picture, nil) }), ".jpg", "rows"},
		"PNG":         {written(func(w io.Writer) error { return png.Encode(w, picture) }), ".png", "rows"},
		"HEIC":        {"\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic" + randomBytes(2, 500), ".heic", "rows"},
		"Word":        {zipOf("[Content_Types].xml", "<Types/>", "word/document.xml", "<document/>"), "Word", "Copy"},
		"Writer":      {openDocument("text"), ".odt", "Copy"},
		"SQLite":      {"SQLite format 3\x00\x10\x00\x01\x01\x00@  " + strings.Repeat("\x00", 76) + "\r", "SQLite", "Export"},
		"gzip": {written(func(w io.Writer) error {
			packer := gzip.NewWriter(w)
			must(io.WriteString(packer, csvLog))
			return packer.Close()
		}), ".gz", "Unpack"},
		"JSON":             {"[" + fills + "]", "JSON", "Export"},
		"long JSON":        {"[\n" + strings.Repeat(fills+",\n", 5000) + fills + "]", "JSON", "Export"},
		"JSON lines":       {strings.Repeat(fills+"\n", 3), "JSON", "Export"},
		"JSON in UTF-16":   {inUTF16("[" + strings.Repeat(fills+",", 5000) + fills + "]"), "JSON", "Export"},
		"XML":              {`<?xml version="1.0"?><fills><fill date="2025-03-01"/></fills>`, "XML", "Export"},
		"HTML":             {"\ufeff<!DOCTYPE html>\n<table><tr><td>2025-03-01</td></tr></table>", "HTML", "Copy"},
		"a table in HTML":  {"<table><tr><td>2025-03-01</td></tr></table>", "HTML", "Copy"},
		"random bytes":     {randomBytes(3, models.MaxImportBytes), "binary", "Export"},
		"an empty zip":     {zipOf(), "no CSV", "Unpack"},
		"a zip of photos":  {zipOf("a.jpg", randomBytes(4, 100)), "no CSV", "Unpack"},
		"a zip of no text": {zipOf("a.csv", randomBytes(5, 1000)), "no CSV", "Unpack"},
		"a locked zip":     {string(lockedZip), "password", "save"},
		"a locked workbook": {written(func(w io.Writer) error {
			return excelize.NewFile().Write(w, excelize.Options{Password: "secret"})
		}), "password", "save"},
	} {
		t.Run(name, func(t *testing.T) {
			_, _, err := read(test.file)
			if err = wording.FileError(err); !models.HasCode(err, models.InvalidInput) {
				t.Fatalf("got %v", err)
			}
			if message := models.AsError(err).Message; !strings.Contains(message, test.cause) ||
				!strings.Contains(message, test.step) {
				t.Errorf("%q does not say %q and %q", message, test.cause, test.step)
			}
		})
	}
}

func TestAnotherSpreadsheetIsNamed(t *testing.T) {
	for file, want := range map[string]error{
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + strings.Repeat("\x00", 504) + "\x09\x08\x10\x00\x00\x06\x05\x00": sheet.ErrOldExcel,

		openDocument("spreadsheet"):         sheet.ErrOtherSpreadsheet,
		zipOf("Index/Document.iwa", "\x00"): sheet.ErrOtherSpreadsheet,
		zipOf("xl/workbook.bin", "\x00"):    sheet.ErrOtherSpreadsheet,
	} {
		if _, _, err := read(file); !errors.Is(err, want) {
			t.Errorf("%.40q gave %v, want %v", file, err, want)
		}
	}
}

func TestRandomBytesAreNeverText(t *testing.T) {
	for seed := range byte(50) {
		if _, _, err := read(randomBytes(seed, 300)); !errors.As(err, new(sheet.WrongTypeError)) {
			t.Errorf("seed %d gave %v", seed, err)
		}
	}
}

func TestTextThatLooksLikeAnotherTypeIsRead(t *testing.T) {
	const ukrainian = "Дата\tПробіг\tЛітри\tСума\n2025-03-01\t50000\t40\t2200\n"
	for _, file := range []string{
		"BMW X5\n" + csvLog, "MZ 250\n" + csvLog, "ID3\n" + csvLog, "GIF89a\n" + csvLog,
		"[Fuel]\n" + csvLog, "<Date>,<Cost>\n2025-03-01,2200\n", "\x1b\x07" + csvLog + "\x1a",
		csvLog + strings.Repeat("\x00", 5000),
		inUTF16(strings.Repeat(ukrainian, 200)), must(charmap.Windows1251.NewEncoder().String(ukrainian)),
		zipOf("about.txt", "<html><body>Your export</body></html>", "log.csv", csvLog),
	} {
		if cells, _, err := read(file); err != nil || !strings.Contains(cells, "2025-03-01") {
			t.Errorf("%.30q gave %.30q and %v", file, cells, err)
		}
	}
	if _, err := sheet.Open([]byte(inUTF16(ukrainian)[2:]), "utf-16le"); err != nil {
		t.Errorf("UTF-16 with no byte order mark gave %v", err)
	}
}
