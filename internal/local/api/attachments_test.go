package api

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"qauto-mcp/internal/models"
)

// pageInAPDF is a PDF by its start, and a page to a browser that guesses.
const pageInAPDF = "%PDF-1.4\n<html><script>alert(1)</script></html>\x00\xff"

func (c caller) upload(content string) (sha256 string) {
	return gjson.Get(c.call("POST /files/contents", content).has(200, `{}`).body, "data.sha256").Str
}

func fileBody(car, name, sha256 string) string {
	return fmt.Sprintf(`{"carId":%s,"kind":"car","recordId":%[1]s,"name":%q,"sha256":%q}`, car, name, sha256)
}

func TestFiles(t *testing.T) {
	eachEngine(t, func(t *testing.T, newLocation func(testing.TB) string) {
		g := openGarage(t, newLocation(t))
		ann, bob := g.newUser("ann@example.com"), g.newUser("bob@example.com")
		car, sha256 := ann.newCar(), ann.upload(pageInAPDF)
		body := with(fileBody(car, `../"; x=1 Чек.html`, sha256), "type", `"text/html"`)
		file := ann.call("POST /files", body).has(200, `{"data":{"type":"application/pdf"}}`).id()
		ann.call("GET /files?kind=car&recordIds=7,"+car, "").has(200, `{"totalItems":1}`)
		ann.call("GET /files?kind=users&recordIds=1", "").has(400, `{}`)
		ann.call("GET /files?kind=car&recordIds=1,x", "").has(400, `{}`)

		download := ann.call("GET /files/"+file+"/content", "")
		if download.body != pageInAPDF {
			t.Errorf("got %q", download.body)
		}
		for name, want := range map[string]string{
			"Content-Type": "application/pdf", "X-Content-Type-Options": "nosniff",
			"Content-Security-Policy": "default-src 'none'; sandbox",
			"Content-Disposition":     "attachment; filename*=utf-8''" + file + "-x-1-%D0%A7%D0%B5%D0%BA.pdf",
		} {
			if got := download.header.Get(name); got != want {
				t.Errorf("%s is %q, want %q", name, got, want)
			}
		}

		// Knowing a file's id or its hash gives another account nothing.
		bob.call("GET /files/"+file+"/content", "").fails(404, "File not found")
		bob.call("DELETE /files/"+file, "").fails(404, "File not found")
		bob.call("GET /files?kind=car&recordIds="+car, "").has(200, `{"totalItems":0}`)
		bobsCar := bob.newCar()
		bob.call("POST /files", fileBody(bobsCar, "a", sha256)).has(404, `{}`)
		bob.call("POST /files", with(fileBody(bobsCar, "a", bob.upload(pageInAPDF)), "recordId", car)).has(404, `{}`)

		ann.call("POST /files/contents", "<html></html>").has(415, `{}`)
		ann.call("POST /files/contents", pageInAPDF+strings.Repeat("x", models.MaxFileBytes)).has(413, `{}`)

		ann.call("DELETE /cars/"+car, "", models.ChangeHeader, "gone delete_car").has(200, `{}`)
		ann.call("DELETE /changes/gone", "").has(200, `{}`)
		if got := ann.call("GET /files/"+file+"/content", "").body; got != pageInAPDF {
			t.Errorf("after undo got %q", got)
		}

		// Nothing can bring back what a plain request deletes, so its bytes go at once.
		other := fileBody(car, "b", ann.upload(pageInAPDF+"b"))
		ann.call("DELETE /files/"+ann.call("POST /files", other).id(), "").has(200, `{}`)
		ann.call("POST /files", other).has(404, `{}`)
		ann.call("DELETE /users", "").has(200, `{}`)
	})
}
