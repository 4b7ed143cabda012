package inspect

import (
	"regexp"
	"strings"

	"qauto-mcp/internal/secret"
)

// These read JSON too, where a slash or an ampersand may be escaped.
var (
	urlLogin     = pattern(`(:\\?/\\?/([^/:@\s"\\]*):)([^/\s"\\]+)@`)
	urlParameter = pattern(`((?:[?&;]|\\u0026)([\w-]+)=)([\w%+/=~!*$.-]*[\w=])`)
	// noPassword matches what stands in a password's place: a blank, a sample word, or a port before more text.
	noPassword = pattern(`(?i)^.{0,2}$|^x+$|^\d+[,;)?#]|^(?:changeme|example|test)$`)
)

// maskURLs masks the password of each URL, and the values of its secret parameters.
func maskURLs(text string) string {
	text = maskValues(urlLogin(), text, func(user, password string) bool {
		isSample := password == user || noPassword().MatchString(password) ||
			secret.IsName(password) && !looksLikeKey(password)
		return !isSample
	})
	return maskValues(urlParameter(), text, func(name, value string) bool {
		return secret.LikenessOf(name) >= secret.Likely && looksLikeKey(value)
	})
}

// maskValues takes a pattern whose groups are all before the value, the name in that, and the value.
func maskValues(pattern *regexp.Regexp, text string, isSecret func(name, value string) bool) string {
	return pattern.ReplaceAllStringFunc(text, func(found string) string {
		match := pattern.FindStringSubmatch(found)
		before, name, value := match[1], match[2], match[3]
		if standIn().MatchString(value) || !isSecret(name, value) {
			return found
		}
		return before + secretMask + found[len(before)+len(value):]
	})
}

// maskAsBlank makes a masked URI one that can be parsed again.
func maskAsBlank(text string) string { return strings.ReplaceAll(text, secretMask, "*") }

// isExampleURL reports whether each secret of a text is in a URL that is only an example, and so may be made up.
func isExampleURL(at place, text string) bool {
	pieces := strings.Split(text, secretMask)
	for _, before := range pieces[:len(pieces)-1] {
		start := strings.LastIndexAny(before, " \n") + 1
		isExample := strings.Contains(at.path, ".examples[") || exampleBefore().MatchString(before[:start])
		if !isExample || !strings.Contains(before[start:], "://") {
			return false
		}
	}
	return true
}
