package inspect

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/secret"
)

// secretMask stands where a server gave away a secret. It is put there as a list is read, so no rule and no
// output ever has the secret, and the rules find the mask. They find it again in a saved report.
const secretMask = "(secret, not shown)"

// minKeyLength is the length from which a value with a digit is taken for a key, and not for a word.
const minKeyLength = 8

var (
	// wellKnownKey matches the keys of big services, which are secrets wherever they stand.
	wellKnownKey = pattern(`(\b|\\[nt])(sk-[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}|gh[pousr]_\w{30,}|` +
		`github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abprs]-[\w-]{20,}|AKIA[A-Z0-9]{16}|AIza[\w-]{35}|` +
		`eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,})`)
	// credential matches a value that carries a secret, whatever its field is called.
	credential = pattern(`(?i)://[^/:@\s]*:([^/@\s]+)@|^(?:bearer|basic) ([\w.+/=-]{12,})$|` +
		`[?&;](?:password|pwd|secret|(?:access_|api_?)?(?:token|key))=([^&;\s]+)|(PRIVATE KEY-----)`)
	// standIn matches a value that only shows where a secret goes.
	standIn = pattern(`^\W*$|^[<{\[$%]\D.*[>}\]%]$|^\$?[A-Z]+(?:_[A-Z]+)+$|^0x[[:xdigit:]]{40}$|` +
		`(?i:^(?:none|null|env)$|\byour|_your|xxxx|placeholder|\.\.\.)`)
	// fixedValue matches the path of a value that a schema supplies.
	fixedValue = pattern(`\.(?:default|const)\b`)
)

// maskKeys masks the well-known keys, and the secrets of URLs, in a text or in JSON.
func maskKeys(text string) string {
	return wellKnownKey().ReplaceAllStringFunc(maskURLs(text), func(found string) string {
		match := wellKnownKey().FindStringSubmatch(found)
		if !looksLikeKey(match[2]) || standIn().MatchString(match[2]) || strings.HasSuffix(found, "EXAMPLE") {
			return found
		}
		return match[1] + secretMask
	})
}

// maskSecrets masks each secret default and example, and then its copies in every other text.
func (r *Report) maskSecrets() {
	var entries []*Entry
	for _, kind := range r.kinds() {
		for i := range kind.list.Entries {
			entries = append(entries, &kind.list.Entries[i])
		}
	}
	var copies []string
	for _, entry := range entries {
		text := string(entry.Definition)
		// From the end, so that the earlier offsets still hold.
		for _, found := range slices.Backward(secretsIn(gjson.Parse(text), "")) {
			text = text[:found.Index] + strconv.Quote(secretMask) + text[found.Index+len(found.Raw):]
			// A plain word such as "admin" has other meanings elsewhere.
			if found.Type == gjson.String && looksLikeKey(found.Str) {
				copies = append(copies, found.Raw[1:len(found.Raw)-1], secretMask)
			}
		}
		entry.Definition = []byte(text)
	}
	masker := strings.NewReplacer(copies...)
	r.Instructions.Text = maskKeys(masker.Replace(r.Instructions.Text))
	for _, entry := range entries {
		entry.Definition = []byte(maskKeys(masker.Replace(string(entry.Definition))))
		entry.Name = maskKeys(entry.Name) // a resource is often named by its URI
	}
}

// secretsIn returns the secrets among the values that a schema supplies. name is that of its field.
func secretsIn(schema gjson.Result, name string) (found []gjson.Result) {
	for _, element := range elements(schema) {
		found = append(found, secretsIn(element, name)...)
	}
	if schema.IsObject() && schema.Get("format").Str == "password" {
		name = "password"
	}
	for key, member := range members(schema) {
		switch {
		case key == "properties" || key == "$defs" || key == "definitions":
			for name, child := range members(member) {
				found = append(found, secretsIn(child, name)...)
			}
		case has(schema, "enum"): // one of several choices is no secret
			found = append(found, secretsIn(member, name)...)
		case key == "default" || key == "const":
			found = append(found, secretValues(member, name)...)
		case key == "examples" || key == "example":
			// A sample URL is left to maskURLs, which hides only its secret.
			isNoURL := func(value gjson.Result) bool { return !strings.Contains(value.Str, "://") }
			found = append(found, lists.Filter(secretValues(member, name), isNoURL)...)
		default:
			found = append(found, secretsIn(member, name)...)
		}
	}
	return found
}

// secretValues returns a value that is a secret, or the secrets among its parts.
func secretValues(value gjson.Result, name string) (found []gjson.Result) {
	if isSecret(name, value) {
		return []gjson.Result{value}
	}
	for _, element := range elements(value) {
		found = append(found, secretValues(element, name)...)
	}
	for key, member := range members(value) {
		found = append(found, secretValues(member, key)...)
	}
	return found
}

func isSecret(name string, value gjson.Result) bool {
	if match := credential().FindStringSubmatch(value.Str); match != nil {
		return !standIn().MatchString(strings.Join(match[1:], ""))
	}
	text, likeness := value.String(), secret.LikenessOf(name)
	isPlain := value.Type == gjson.String || value.Type == gjson.Number && len(text) > 3
	// Where the name has other meanings too, the value decides.
	isNamed := likeness == secret.Sure || likeness == secret.Likely && looksLikeKey(text)
	return isPlain && isNamed && !standIn().MatchString(text)
}

func looksLikeKey(text string) bool {
	return len(text) >= minKeyLength && strings.ContainsAny(text, "0123456789") && strings.Trim(text, "0123456789.-") != ""
}
