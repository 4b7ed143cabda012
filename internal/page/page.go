// Package page builds two self-contained pages.
//
// The garage's page is an MCP client, whose code is in the folder web. It comes in three forms: an App for a chat, a Site
// for a browser, and a Saved report that has no controls. The History is for a buyer, and shares nothing with it.
package page

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"strings"
	"time"

	"golang.org/x/text/currency"

	"qauto-mcp/internal/models"
)

// Setup tells the page in a browser where its server is. Only Endpoint is required.
type Setup struct {
	Endpoint, SignOut, Manifest, Icon string
}

// settings are what the page's script starts from. They hold no user data.
type settings struct {
	Endpoint string `json:"endpoint,omitempty"`
	SignOut  string `json:"signOut,omitempty"`
	// Tools has the arguments of each tool that is offered. A browser asks tools/list instead.
	Tools        map[string][]string `json:"tools,omitempty"`
	MaxFileBytes int                 `json:"maxFileBytes"`
	// Currencies is by country, because a browser knows its country but not the money there.
	Currencies map[string]string `json:"currencies"`
}

// ownPolicy is for a page that comes with no header: it can load nothing. A host may add a script of its own.
const ownPolicy = `<meta http-equiv="Content-Security-Policy" ` +
	`content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">`

// App returns the page as an MCP App, for a server that offers these tools.
func App(tools map[string][]string) string {
	return assemble(ownPolicy, settings{Tools: tools}.element(), appScript())
}

// Site returns the page for a browser. It must be served with Policy.
func Site(setup Setup) string {
	var links string
	for _, link := range [][2]string{{"manifest", setup.Manifest}, {"icon", setup.Icon}, {"apple-touch-icon", setup.Icon}} {
		if link[1] != "" {
			links += `<link rel="` + link[0] + `" href="` + html.EscapeString(link[1]) + `">`
		}
	}
	return assemble(links, settings{Endpoint: setup.Endpoint, SignOut: setup.SignOut}.element(), appScript())
}

// Policy is the Content-Security-Policy of Site. No script but its own can run, and no other site can frame it.
func Policy() string {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return fmt.Sprintf("default-src 'none'; script-src %s; style-src %s; img-src 'self' data:; connect-src 'self'; "+
		"manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'", hash(appScript()), hash(style()))
}

func (s settings) element() string {
	s.MaxFileBytes, s.Currencies = models.MaxFileBytes, map[string]string{}
	for inUse := currency.Query(); inUse.Next(); {
		if country := inUse.Region().String(); s.Currencies[country] == "" {
			s.Currencies[country] = inUse.Unit().String()
		}
	}
	element, _ := dataElement("settings", s) // texts and numbers always encode
	return element
}

// Saved returns the reports' views with a list of the report tools' replies inside them.
func Saved(replies any, made time.Time) ([]byte, error) {
	data, err := dataElement("replies", replies)
	if err != nil {
		return nil, err
	}
	head := ownPolicy + `<meta name="created" content="` + made.Format(time.RFC3339) + `">`
	return []byte(assemble(head, data, savedScript())), nil
}

// savedMark is in the saved pages of every release.
const savedMark = "</noscript>\n" + `<script type="application/json" id="replies">`

// IsSaved reports whether a file is a page that Saved made, in this release or an earlier one.
func IsSaved(file io.Reader) bool {
	start, err := io.ReadAll(io.LimitReader(file, 1<<20))
	text := strings.ReplaceAll(string(start), "\r\n", "\n") // a build on Windows may embed either line end
	return err == nil && strings.HasPrefix(text, "<!doctype html>") && strings.Contains(text, savedMark)
}

// dataElement relies on Marshal, which escapes every "<", so no text in the data can end its element.
func dataElement(id string, data any) (string, error) {
	encoded, err := json.Marshal(data)
	return `<script type="application/json" id="` + id + `">` + string(encoded) + `</script>`, err
}
