package cli

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"qauto-mcp/internal/inspect"
)

const (
	signInTimeout = 5 * time.Minute
	// maxSignIns allows a second one, for a tool that needs a wider scope.
	maxSignIns = 2
)

// targetFlags is how inspect and call name another server.
type targetFlags struct {
	url     string
	headers []string
	timeout time.Duration
}

func (f *targetFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&f.url, "url", "", "use the Streamable HTTP server at `URL`, and sign in if it asks")
	command.Flags().StringArrayVar(&f.headers, "header", nil, "with --url, send this `'Name: value'`; may be repeated")
	command.Flags().DurationVar(&f.timeout, "timeout", 30*time.Second, "give up on another server after this `TIME`")
}

// target returns the server that the flags or program name, or nil for our own. program is nil if there was no --.
func (f *targetFlags) target(command *cobra.Command, program []string) (inspect.Target, error) {
	// An empty URL or command usually comes from an unset variable in a script.
	// Using our own server instead would pass a check, or change a garage, by mistake.
	hasURL, hasProgram := command.Flag("url").Changed, program != nil
	switch {
	case hasProgram && len(program) == 0:
		return nil, errNoProgram
	case hasProgram && hasURL:
		return nil, usagef("give either --url or a command, not both")
	case len(f.headers) > 0 && !hasURL:
		return nil, usagef("--header needs --url")
	case f.timeout <= 0:
		return nil, usagef("--timeout must be above zero, such as 2m")
	case (hasProgram || hasURL) && hasSettingFlags(command):
		// If --database or --read-only were ignored, a call would change a garage that the user meant to spare.
		return nil, usagef("settings such as --database and --read-only do not reach another server; " +
			"give them to that server's own command")
	case hasProgram:
		return inspect.Command(program), nil
	case hasURL:
		return f.endpoint()
	}
	return nil, nil
}

var errNoProgram = usagef("put the server's command after --, as in: -- python main.py; or give --url URL")

// endpoint quotes neither a bad URL nor a bad header, since they may hold a password.
func (f *targetFlags) endpoint() (inspect.Target, error) {
	address, ok := parseHTTPURL(f.url)
	if !ok {
		return nil, usagef("--url must start with http:// or https://, as in http://127.0.0.1:8000/mcp")
	}
	header := http.Header{}
	for i, line := range f.headers {
		name, value, ok := strings.Cut(line, ":")
		if !ok || name == "" || strings.ContainsAny(name, " \t") || strings.ContainsAny(line, "\r\n") {
			return nil, usagef("--header number %d must be 'Name: value', on one line", i+1)
		}
		header.Add(name, strings.TrimSpace(value))
	}
	return &inspect.Endpoint{URL: address, Header: header}, nil
}

func parseHTTPURL(text string) (address *url.URL, ok bool) {
	address, err := url.Parse(strings.TrimSpace(text))
	return address, err == nil && address.Hostname() != "" && (address.Scheme == "http" || address.Scheme == "https")
}

// withSignIn does the work within the timeout.
// If the server asks for a sign-in, the user signs in and the work starts again.
func (f *targetFlags) withSignIn(
	command *cobra.Command, target inspect.Target, work func(context.Context) error,
) error {
	endpoint, isEndpoint := target.(*inspect.Endpoint)
	for signIns := 0; ; signIns++ {
		ctx, cancel := context.WithTimeout(command.Context(), f.timeout)
		err := work(ctx)
		cancel()
		if errors.As(err, new(inspect.UsageError)) {
			return usageError{err}
		}
		if err == nil || !isEndpoint || !endpoint.WantsSignIn() || signIns == maxSignIns {
			return err
		}
		if err := f.signIn(command, endpoint); err != nil {
			return err
		}
	}
}

func (f *targetFlags) signIn(command *cobra.Command, endpoint *inspect.Endpoint) error {
	if os.Getenv("CI") != "" {
		return errors.New("the server asks you to sign in, and CI is set, so no browser is opened; " +
			"give --header 'Authorization: Bearer ...'")
	}
	// A person needs longer than a server, but a script that sets a limit means it.
	timeout := signInTimeout
	if command.Flag("timeout").Changed {
		timeout = f.timeout
	}
	ctx, cancel := context.WithTimeout(command.Context(), timeout)
	defer cancel()
	return endpoint.SignIn(ctx, func(page string) {
		tell(command, "The server asks you to sign in. If no browser opens, go to:\n%s", page)
		go openBrowser(os.Getenv("BROWSER"), page)
	})
}

// openBrowser may wait until the browser ends. It reports no failure, because the user has the address.
func openBrowser(program, page string) {
	if program != "" {
		_ = exec.Command(program, page).Run()
		return
	}
	browser.Stdout, browser.Stderr = nil, nil // stdout is for the result
	_ = browser.OpenURL(page)
}
