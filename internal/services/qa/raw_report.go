package qa

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/secret"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/words"
)

// The most characters that a model is shown of each part.
const (
	maxRawBody   = 50_000
	maxRawHeader = 500
	maxCurlBody  = 10_000
)

const (
	maxRawHeaders = 50
	// CurlBodyFile is where a curl command reads a body that it cannot hold.
	CurlBodyFile = "body.json"
)

// Report is a raw exchange without its secrets.
type Report struct {
	models.RawReply
	// Cut says that the reply's body is not whole.
	Cut bool
	// BodyInFile says that the curl command reads the request's body from CurlBodyFile.
	BodyInFile bool
	// SessionEnded says that the caller's session was refused. SessionStarted says that the reply has a new one.
	SessionEnded, SessionStarted bool
}

func newReport(exchange qauto.Exchange, password string) Report {
	secrets := secretsOf(exchange, password)
	report := Report{RawReply: models.RawReply{
		StatusCode: exchange.StatusCode, URL: secrets.maskURL(exchange.URL), Headers: []string{},
	}}
	lines := headerLines(exchange.Got.Header, secrets)
	for _, line := range lines[:min(len(lines), maxRawHeaders)] {
		report.Headers = append(report.Headers, words.Shorten(line, maxRawHeader))
	}
	if _, isFile := models.FileEndings[exchange.Got.Header.Get("Content-Type")]; isFile {
		exchange.Got.Body = "" // its bytes would only fill the chat, and the headers say what it is
	}
	// The search for fields is slow, so it sees only what is shown.
	whole := secret.MaskKnown(exchange.Got.Body, secrets...)
	shown := words.Shorten(whole, maxRawBody)
	report.Body, report.Cut = secret.MaskFields(shown), shown != whole
	report.Curl, report.BodyInFile = curl(exchange, secrets)
	newSID, _ := exchange.NewSID()
	report.SessionStarted = newSID != ""
	return report
}

func headerLines(header http.Header, secrets secrets) (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(header)) {
		for _, value := range header[name] {
			lines = append(lines, name+": "+secrets.maskHeader(name, value))
		}
	}
	return lines
}

// curl returns a command that sends the same request.
func curl(exchange qauto.Exchange, secrets secrets) (command string, bodyInFile bool) {
	method := "-X " + exchange.Method
	if exchange.Method == http.MethodHead && exchange.Sent.Body == "" {
		method = "--head" // with -X HEAD, curl waits for a body
	}
	// Without the long flags, curl would expand [] and {} in the address, and tidy its path.
	parts := []string{"curl -i --globoff --path-as-is", method, shellQuote(secrets.maskURL(exchange.URL))}
	for _, line := range headerLines(exchange.Sent.Header, secrets) {
		if name, empty := strings.CutSuffix(line, ": "); empty {
			line = name + ";" // curl's way to send a header with no value
		}
		parts = append(parts, "-H", shellQuote(line))
	}
	if exchange.SID != "" {
		parts = append(parts, "-b", shellQuote(models.SessionCookie+"="+secret.Mask))
	}
	body := exchange.Sent.Body
	bodyInFile = len(body) > maxCurlBody || strings.ContainsFunc(body, cannotBePasted)
	switch {
	case bodyInFile:
		parts = append(parts, "--data-binary", "@"+CurlBodyFile)
	case body != "":
		parts = append(parts, "--data-raw", shellQuote(secrets.mask(body)))
	}
	return strings.Join(parts, " "), bodyInFile
}

func cannotBePasted(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }

// shellQuote makes one word for a POSIX shell. Inside single quotes, only the quote itself means anything.
func shellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
