package inspect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// resourceAddress is a URI or a URI template that a server lists.
type resourceAddress struct {
	text string
	// pattern matches the URIs of a template, and is nil for a plain URI.
	pattern *regexp.Regexp
}

var (
	uriInText = pattern(`\b([a-z][a-z0-9+-]*)://(?:[\pL\pN_/*.:%~@?=&#+$…-]|\{[^}\s]*\}|<\w+>|\[\w+\])*`)
	// blank is a part of a URI that the reader is to fill in.
	blank     = pattern(`\$?\{[^}]*\}?|<[^>]*>|\[[^\]]*\]|\*|\.\.\.|…`)
	aboutRead = pattern(`(?i)\b(?:read|see|consult|check|resources?)\b|ресурс|чита|див`)
	// commonSchemes are those of addresses that are seldom a server's resources.
	commonSchemes = strings.Fields("http https ws wss file ftp sftp ssh git s3 gs tcp udp unix socks5 chrome " +
		"postgres postgresql mysql sqlite mongodb mongodb+srv redis amqp")
)

func addressesOf(report Report) []resourceAddress {
	var addresses []resourceAddress
	for _, entry := range report.Resources.Entries {
		addresses = append(addresses, resourceAddress{text: gjson.GetBytes(entry.Definition, "uri").Str})
	}
	for _, entry := range report.Templates.Entries {
		if template := templateOf(gjson.ParseBytes(entry.Definition)); template != nil {
			addresses = append(addresses, resourceAddress{template.Raw(), patternOf(template.Raw())})
		}
	}
	return addresses
}

// patternOf is looser than a template's own pattern, since a text does not escape what it puts in a blank.
func patternOf(template string) *regexp.Regexp {
	fixed := blank().Split(template, -1)
	for i, part := range fixed {
		fixed[i] = regexp.QuoteMeta(part)
	}
	return regexp.MustCompile("^" + strings.Join(fixed, ".*") + "$")
}

// checkMentionedURIs reports the URIs that a text gives as resources, and that the server does not have.
func (r reviewer) checkMentionedURIs(at place, text string) {
	if !r.offered.knowsResources {
		return
	}
	text = maskAsBlank(text)
	reported := map[string]bool{}
	for _, span := range uriInText().FindAllStringSubmatchIndex(text, -1) {
		m := mentionAt(text, span[0], span[1], strings.TrimRight(text[span[0]:span[1]], ".:?*"))
		if !reported[m.name] && r.offered.isResource(m, text[span[2]:span[3]]) && !r.offered.hasResource(m.name) {
			r.addDetail("unknown-resource", at, m.name)
			reported[m.name] = true
		}
	}
}

// isResource tells a resource's URI from a link or the address of a database.
func (n *offeredNames) isResource(m mention, scheme string) bool {
	if slices.Contains(commonSchemes, scheme) {
		return resourceBefore().MatchString(m.before) && !strings.HasPrefix(scheme, "http")
	}
	isOwn := slices.ContainsFunc(
		n.resources,
		func(a resourceAddress) bool { return strings.HasPrefix(a.text, scheme+":") },
	)
	return isOwn || !exampleBefore().MatchString(m.before) && (aboutRead().MatchString(m.before+m.after) || m.isForeign())
}

// hasResource also takes a URI with blanks, and the common beginning of several.
func (n *offeredNames) hasResource(uri string) bool {
	if strings.HasSuffix(uri, "/") {
		uri += "*"
	}
	withoutQuery, _, _ := strings.Cut(uri, "?")
	mentioned := patternOf(withoutQuery)
	return slices.ContainsFunc(n.resources, func(a resourceAddress) bool {
		return a.text == uri || mentioned.MatchString(a.text) || a.pattern != nil && a.pattern.MatchString(uri)
	})
}
