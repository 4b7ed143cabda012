// Package secret knows a secret by its name, and masks secrets in a text.
package secret

import (
	"regexp"
	"strings"

	"qauto-mcp/internal/words"
)

// Likeness says how much the name of a field, a parameter or a header is like a secret's.
type Likeness int

const (
	// Unlike is a name such as "mileage" or "sort_key".
	Unlike Likeness = iota
	// Related names only speak of a secret, as "password2" and "max_tokens" do.
	Related
	// Likely names have other meanings too: a "token" may be a coin, and a "key" one to press.
	Likely
	// Sure names have no other meaning.
	Sure
)

const (
	// These count even inside a word, as in "newpassword".
	sureParts   = `pas+wo?r?d|passphrase|passcode|pwd|secret|api ?key|invite ?code|пароль`
	likelyParts = `token|authorization|cookie|session(?: ?id)?|sess ?id|(?:access|private|auth)key`
	// These count only as whole words, so a "passenger" and an "author" are no secrets.
	sureWords = `(?:old|new|user|db)?pass|credentials?|(?:access|secret|private|auth|license|signing|encryption) key|` +
		`(?:api|access|auth|bearer|refresh|bot) token`
	likelyWords = `key|auth|sid|jwt|otp|pin|signature|remember me`
)

var (
	sureEnd   = regexp.MustCompile(`(?:` + sureParts + `|\b(?:` + sureWords + `))$`)
	likelyEnd = regexp.MustCompile(`(?:` + likelyParts + `|\b(?:` + likelyWords + `))$`)
	anyPart   = regexp.MustCompile(sureParts + `|` + likelyParts)
	anyWord   = regexp.MustCompile(`\b(?:` + sureWords + `|` + likelyWords + `)\d*\b`)
	// harmless words make a cursor, an index or a setting of what follows them.
	harmless = regexp.MustCompile(`\b(?:page|next|sync|sort|cache|partition|primary|object|project|issue|public|` +
		`idempotency) (?:key|token)\b|\ballow credentials\b`)
)

// LikenessOf reads a name in any style: "apiKey", "api_key" or "X-Api-Key".
func LikenessOf(name string) Likeness {
	name = harmless.ReplaceAllString(strings.Join(words.OfName(name), " "), "-")
	switch {
	case sureEnd.MatchString(name):
		return Sure
	case likelyEnd.MatchString(name):
		return Likely
	case anyPart.MatchString(name) || anyWord.MatchString(name):
		return Related
	}
	return Unlike
}

// IsName reports whether a value with this name is best not shown. In doubt it says yes.
func IsName(name string) bool { return LikenessOf(name) != Unlike }
