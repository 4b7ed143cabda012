// Package page builds two self-contained pages.
//
// The owner's page draws a fuel report and a cost report. It is both the MCP App of both report tools and the file that
// the command line writes. The History is for a buyer, and shares neither data nor code with it.
package page

import (
	"bytes"
	"embed"
	"encoding/json"
	"io"
	"strings"
)

var (
	//go:embed page.html
	frame string
	//go:embed page.css
	style string
	//go:embed *.js
	modules embed.FS
)

// App returns the page as an MCP App. It holds no user data: the host sends it the tool's reply.
func App() string { return page("") }

// Setup tells the page in a browser where its server is.
type Setup struct {
	Endpoint, SignOut, Manifest, Icon string
}

// Site returns the page for a browser. It holds no user data.
func Site(Setup) string { return App() }

// Policy returns the Content-Security-Policy to serve Site with.
func Policy() string {
	return "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; frame-ancestors 'none'"
}

// Standalone returns the page with a list of the report tools' replies inside it.
func Standalone(replies any) ([]byte, error) {
	// Marshal escapes every "<", so no text in a reply can end its element.
	encoded, err := json.Marshal(replies)
	if err != nil {
		return nil, err
	}
	return []byte(page(`<script type="application/json" id="replies">` + string(encoded) + `</script>`)), nil
}

// standaloneMark is in the pages of every release. If page.html changes here, IsStandalone must know both forms.
const standaloneMark = `<main></main>
<noscript>This report needs JavaScript to draw its charts.</noscript>
<script type="application/json" id="replies">`

// IsStandalone reports whether a file is a page that Standalone made, in this release or an earlier one.
func IsStandalone(file io.Reader) bool {
	start, err := io.ReadAll(io.LimitReader(file, 1<<20))
	text := strings.ReplaceAll(string(start), "\r\n", "\n") // a build on Windows may embed either line end
	return err == nil && strings.HasPrefix(text, "<!doctype html>") && strings.Contains(text, standaloneMark)
}

func page(replies string) string {
	return strings.NewReplacer(
		"<!-- style -->", "<style>\n"+style+"</style>",
		"<!-- replies -->", replies,
		"<!-- script -->", "<script type=\"module\">\n"+script()+"</script>",
	).Replace(frame)
}

// script joins the modules into one, each after those it imports, so the page needs no bundler.
// For this to work, each import must be one line, and no two modules may declare the same name.
func script() string {
	var joined strings.Builder
	const inOrder = "dom format units cards tables compare axes plot marks fuel upkeep costs view host main"
	for name := range strings.FieldsSeq(inOrder) {
		source, _ := modules.ReadFile(name + ".js") // embedded, so it is there
		for line := range bytes.Lines(source) {
			if !bytes.HasPrefix(line, []byte("import ")) {
				joined.Write(line)
			}
		}
	}
	return joined.String()
}
