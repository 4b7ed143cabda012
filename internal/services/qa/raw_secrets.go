package qa

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"qauto-mcp/internal/logging"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/words"
)

const secretName = `(?:[\w-]*(?:pas+wo?r?d|pwd|secret|token|invitecode|authorization|cookie)[\w-]*|pass|sid|remember_me)`

// namedSecret matches a secret field of JSON, of a form or of a query. The one group that matches is its value.
// A JSON parser would not do: a bug report needs the body byte for byte, and testers send broken ones.
var namedSecret = regexp.MustCompile(
	`(?i)["'{,]\s*` + secretName + `["']?\s*:\s*(?:null\b|"((?:[^"\\]|\\.)*)|'([^']*)|\[([^\]]*)|([^\s,}"]+))` +
		`|(?:^|[?&;\s"])` + secretName + `=([^&;\s"]*)`,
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
		for _, match := range namedSecret.FindAllStringSubmatch(text, mostFields) {
			// A tester's weak password may be a plain word, even "password", which must stay elsewhere.
			if value := cmp.Or(match[1:]...); strings.ContainsFunc(value, unicode.IsDigit) {
				found = append(found, value)
			}
		}
	}
	// A short text could be a part of any word. The longest goes first, in case it holds another.
	shortest := int(models.NewPassword("").Length().Min)
	found = slices.DeleteFunc(found, func(secret string) bool { return len(secret) < shortest })
	slices.SortFunc(found, func(a, b string) int { return len(b) - len(a) })
	return found
}

func (s secrets) mask(text string) string { return maskFields(s.maskKnown(text)) }

func (s secrets) maskKnown(text string) string {
	for _, secret := range s {
		text = strings.ReplaceAll(text, secret, logging.Mask)
	}
	return text
}

// maskFields leaves an empty or null field as it is, since that may be what the test is about.
func maskFields(text string) string {
	return namedSecret.ReplaceAllStringFunc(text, func(field string) string {
		value := cmp.Or(namedSecret.FindStringSubmatch(field)[1:]...)
		if value == "" {
			return field
		}
		return strings.TrimSuffix(field, value) + logging.Mask
	})
}

var (
	userInfo    = regexp.MustCompile(`^(\w+://)[^/@]*@`)
	cookieValue = regexp.MustCompile(`^([^=;]*=)[^;]+`)
)

func (s secrets) maskURL(address string) string {
	return s.mask(userInfo.ReplaceAllString(address, "${1}"+logging.Mask+":"+logging.Mask+"@"))
}

// maskHeader keeps a cookie's name and attributes, which testers check.
func (s secrets) maskHeader(name, value string) string {
	switch {
	case name == "Set-Cookie":
		return cookieValue.ReplaceAllString(value, "${1}"+logging.Mask)
	case credentialHeader.MatchString(name):
		return logging.Mask
	}
	return s.mask(value)
}
