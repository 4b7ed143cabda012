package qa

import (
	"encoding/base64"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"qauto-mcp/internal/secret"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/words"
)

// secrets are texts to mask wherever they stand, because a backend may quote what it was sent.
type secrets []string

// secretsOf collects the caller's password, both sessions, the URL's login and the request's secret fields.
func secretsOf(exchange qauto.Exchange, password string) secrets {
	newSID, _ := exchange.NewSID()
	found := secrets{password, exchange.SID, newSID}
	if address, err := url.Parse(exchange.URL); err == nil && address.User != nil {
		password, _ := address.User.Password()
		found = append(found, password, base64.StdEncoding.EncodeToString([]byte(address.User.Username()+":"+password)))
	}
	const mostFields = 20 // each costs a pass over the reply
	for _, text := range []string{exchange.URL, words.Shorten(exchange.Sent.Body, maxRawBody)} {
		values := secret.FieldValues(text)
		for _, value := range values[:min(len(values), mostFields)] {
			// A tester's weak password may be a plain word, even "password", which must stay elsewhere.
			if strings.ContainsFunc(value, unicode.IsDigit) {
				found = append(found, value)
			}
		}
	}
	return found
}

func (s secrets) mask(text string) string { return secret.MaskFields(secret.MaskKnown(text, s...)) }

var (
	userInfo    = regexp.MustCompile(`^(\w+://)[^/@]*@`)
	cookieValue = regexp.MustCompile(`^([^=;]*=)[^;]+`)
)

func (s secrets) maskURL(address string) string {
	return s.mask(userInfo.ReplaceAllString(address, "${1}"+secret.Mask+":"+secret.Mask+"@"))
}

// maskHeader keeps a cookie's name and attributes, which testers check.
func (s secrets) maskHeader(name, value string) string {
	switch {
	case name == "Set-Cookie":
		return cookieValue.ReplaceAllString(value, "${1}"+secret.Mask)
	case secret.IsName(name):
		return secret.Mask
	}
	return s.mask(value)
}
