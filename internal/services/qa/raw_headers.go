package qa

import (
	"net/http"
	"regexp"
	"strings"

	"golang.org/x/net/http/httpguts"

	"qauto-mcp/internal/models"
)

// credentialHeader matches the name of a header that signs somebody in.
var credentialHeader = regexp.MustCompile(
	`(?i)authorization|cookie|password|secret|token|session|api-?key|qauto-email|^(x-)?sid$`,
)

// refusedHeaders are those that a tester cannot set, and why.
var refusedHeaders = []struct {
	name *regexp.Regexp
	why  string
}{
	{credentialHeader, "it is a credential. To choose the account, sign in to it or set anonymous"},
	{
		regexp.MustCompile(`(?i)^(host|forwarded)$|^x-(forwarded|original|rewrite|real)-|^x-.*method`),
		"it could change the request's sender, method or address",
	},
	{
		regexp.MustCompile(`(?i)^(content-length|(transfer|accept)-encoding|connection|keep-alive|upgrade|te|trailer|` +
			`expect|proxy-.*|` + models.ChangeHeader + `)$`),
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
			if refused.name.MatchString(strings.ReplaceAll(name, "_", "-")) {
				return nil, models.Errorf(models.InvalidInput, "Leave out line %d of headers: %s.", i+1, refused.why)
			}
		}
		header.Add(name, strings.TrimSpace(value))
	}
	return header, nil
}
