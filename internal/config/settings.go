package config

import (
	"errors"
	"path/filepath"
	"regexp"
	"strings"

	"qauto-mcp/internal/models"
)

type setting struct {
	name, fallback string
	// fallbackOf, if set, gives a default that depends on settings higher up in the list.
	fallbackOf func(Config) string
	// parse stores a value that is not empty, or says what it must be.
	parse func(text string) error
	// secret values are never shown, and keep their spaces.
	secret bool
	// credential values may be unexpanded ${...} placeholders.
	// The first call reports that, so the model can tell the user.
	credential bool
}

// settings is the one list of them, each bound to its field of c.
func settings(c *Config) []setting {
	return []setting{
		{name: "QAUTO_BASE_URL", parse: into(&c.BaseURL, baseURL)},
		{name: "QAUTO_EMAIL", parse: into(&c.Email, verbatim), credential: true},
		{name: "QAUTO_PASSWORD", parse: into(&c.Password, verbatim), credential: true, secret: true},
		{name: "QAUTO_TIMEOUT", fallback: "30", parse: into(&c.Timeout, duration)},
		{name: "QAUTO_DATABASE", parse: into(&c.Database, database(c.Home))},
		{name: "QAUTO_FILES_DIR", fallback: c.Home, parse: into(&c.FilesDir, absolutePath(c.Home))},

		{name: "MCP_TRANSPORT", fallback: "stdio", parse: into(&c.HTTP, isHTTP)},
		{name: "MCP_HOST", fallback: "127.0.0.1", parse: into(&c.Host, bindHost)},
		{name: "MCP_PORT", fallback: "8000", parse: into(&c.Port, wholeNumber(65535))},
		{name: "MCP_HTTP_PATH", fallback: "/mcp", parse: into(&c.HTTPPath, urlPath)},
		{name: "MCP_PUBLIC_URL", parse: into(&c.PublicURL, publicURL)},
		{name: "MCP_ALLOWED_HOSTS", parse: into(&c.AllowedHosts, hosts)},
		{name: "MCP_ALLOWED_ORIGINS", parse: into(&c.AllowedOrigins, origins)},
		{name: "MCP_FALLBACK_ACCOUNT", fallback: "auto", parse: into(&c.FallbackAccount, oneOf("auto", "on", "off"))},
		{name: "MCP_SECRET", parse: into(&c.Secret, verbatim), secret: true},

		{
			name: "MCP_SIGNUP", fallbackOf: defaultSignUp,
			parse: into(&c.SignUp, oneOf(models.SignUpOpen, models.SignUpClosed, models.SignUpWithCode)),
		},
		{name: "MCP_SIGNUP_CODE", parse: into(&c.SignUpCode, trimmed), secret: true},
		{name: "MCP_SERVE_API", fallback: "false", parse: into(&c.ServeAPI, boolean)},

		{name: "MCP_TOOLSETS", fallbackOf: defaultToolsets, parse: into(&c.Toolsets, toolsets)},
		{name: "MCP_READ_ONLY", fallback: "false", parse: into(&c.ReadOnly, boolean)},

		{name: "LOG_LEVEL", fallback: "INFO", parse: into(&c.LogLevel, level)},
		{name: "MCP_LOG_LEVEL", fallback: "INFO", parse: into(&c.SDKLogLevel, level)},
		{name: "LOG_FORMAT", fallback: "text", parse: into(&c.LogFormat, oneOf("text", "json"))},
		{name: "LOG_HTTP_BODIES", fallback: "true", parse: into(&c.LogBodies, boolean)},
		{name: "LOG_BODY_MAX_CHARS", fallback: "2000", parse: into(&c.LogBodyMaxChars, wholeNumber(1<<30))},
	}
}

// defaultSignUp keeps strangers out of a server that they can reach.
func defaultSignUp(c Config) string {
	if c.IsPublic() {
		return models.SignUpClosed
	}
	return models.SignUpOpen
}

func defaultToolsets(c Config) string {
	return strings.Join(models.DefaultToolsets(c.BaseURL != nil), ",")
}

func into[T any](field *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		*field, err = parse(text)
		return err
	}
}

func (s setting) apply(text string) error {
	if !s.secret {
		text = strings.TrimSpace(text)
	}
	switch {
	case text == "":
		return nil
	case !s.credential && strings.HasPrefix(text, "${") && strings.Contains(text, "}"):
		return errors.New("is an unexpanded ${...} placeholder; " +
			"define that variable where the host runs, or give the value itself")
	}
	return s.parse(text)
}

func (s setting) show(text string) string {
	switch {
	case s.secret && text != "":
		return "***"
	case s.credential:
		return text
	}
	return maskPasswords(text)
}

var (
	passwordInQuery   = regexp.MustCompile(`(?i)(password=)[^&\s]*`)
	passwordAfterUser = regexp.MustCompile(`^([^/]*//)?([^:/]*):.*@`)
)

// maskPasswords hides a password in a URL's query or after its user name, even if the URL does not parse.
func maskPasswords(text string) string {
	text = passwordInQuery.ReplaceAllString(text, "$1***")
	if !filepath.IsAbs(text) { // C:\Users\ann@work has no password
		text = passwordAfterUser.ReplaceAllString(text, "$1$2:***@")
	}
	return text
}
