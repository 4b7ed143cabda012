package qa

import (
	"net/http"
	"regexp"
	"strings"

	"golang.org/x/net/http/httpguts"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/secret"
)

// isCredential reports whether a header signs somebody in.
func isCredential(name string) bool {
	return secret.IsName(name) || strings.Contains(strings.ToLower(name), "qauto-email")
}

// refusedHeaders are those that a tester cannot set, and why.
var refusedHeaders = []struct {
	matches func(name string) bool
	why     string
}{
	{isCredential, "it is a credential. To choose the account, sign in to it or set anonymous"},
	{
		regexp.MustCompile(`(?i)^(host|forwarded)$|^x-(forwarded|original|rewrite|real)-|^x-.*method`).MatchString,
		"it could change the request's sender, method or address",
	},
	{
		regexp.MustCompile(`(?i)^(content-length|(transfer|accept)-encoding|connection|keep-alive|upgrade|te|trailer|` +
			`expect|proxy-.*|` + models.ChangeHeader + `)$`).MatchString,
		"the client sets it",
	},
}

// parseHeaders names a wrong line by its number, because any part of its text may be a secret.
func parseHeaders(lines models.HeaderLines) (http.Header, error) {
	header := http.Header{}
	for i, line := range strings.Split(string(lines), "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		name, value, found := strings.Cut(line, ":")
		if !found || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return nil, models.Errorf(models.InvalidInput,
				"Line %d of headers must be like \"Accept: text/html\", with no control character.", i+1)
		}
		for _, refused := range refusedHeaders {
			// Some servers take an underscore for a hyphen.
			if refused.matches(strings.ReplaceAll(name, "_", "-")) {
				return nil, models.Errorf(models.InvalidInput, "Leave out line %d of headers: %s.", i+1, refused.why)
			}
		}
		header.Add(name, strings.TrimSpace(value))
	}
	return header, nil
}
