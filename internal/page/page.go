// Package page builds the one self-contained page that draws a fuel report and a cost report.
// The page is both the MCP App of both report tools and the file that the command line writes.
package page

import (
	"bytes"
	"embed"
	"encoding/json"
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

// Standalone returns the page with a list of the report tools' replies inside it.
func Standalone(replies any) ([]byte, error) {
	// Marshal escapes every "<", so no text in a reply can end its element.
	encoded, err := json.Marshal(replies)
	if err != nil {
		return nil, err
	}
	return []byte(page(`<script type="application/json" id="replies">` + string(encoded) + `</script>`)), nil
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
