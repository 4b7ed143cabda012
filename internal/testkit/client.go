package testkit

import (
	"context"
	"log/slog"
	"net/http"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/config"
	"qauto-mcp/internal/logging"
	"qauto-mcp/internal/server"
)

// Password is the password of every test account. A log or an error that shows it fails the test.
const Password = "Garage2468x"

// Args are a tool's arguments.
type Args = map[string]any

// Client is a real MCP client that checks every reply against the one reply format.
type Client struct {
	*mcp.ClientSession
	// Log is the server's, where this client started it.
	Log *Log
	// OnProgress is told of progress notices, if set before the call.
	OnProgress func(done, total float64)

	t       testing.TB
	schemas func() map[string]*jsonschema.Resolved
}

// NewServer returns a server in this process, on a garage of its own unless the settings say otherwise.
func NewServer(t testing.TB, settings Settings, adjust ...func(*config.Config)) (*server.Server, *Log) {
	t.Helper()
	folder := t.TempDir()
	defaults := Settings{
		"QAUTO_DATABASE": filepath.Join(folder, "garage.db"), "QAUTO_FILES_DIR": folder, "LOG_LEVEL": "DEBUG",
	}
	cfg, err := config.Parse(config.Source{Name: "test", Values: defaults.With(settings)})
	if err != nil {
		t.Fatal(err)
	}
	for _, change := range adjust {
		change(&cfg)
	}
	log := &Log{}
	services, err := app.Open(t.Context(), cfg, logging.New(log, cfg.LogFormat, cfg.LogLevel))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := services.Close(); err != nil {
			t.Error(err)
		}
		log.check(t)
	})
	return server.New(services, "test", logging.New(log, cfg.LogFormat, slog.LevelWarn)), log
}

// InProcess returns a client of a NewServer.
func InProcess(t testing.TB, settings Settings, adjust ...func(*config.Config)) *Client {
	t.Helper()
	mcpServer, log := NewServer(t, settings, adjust...)
	transport, err := mcpServer.InProcess(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	client := Connect(t, transport, "")
	client.Log = log
	return client
}

// Stdio returns a client of qauto-mcp in another process.
func Stdio(t testing.TB, settings Settings) *Client {
	t.Helper()
	command, log := Command(t, settings), &Log{}
	command.Stderr = log
	t.Cleanup(func() { log.check(t) })
	client := Connect(t, &mcp.CommandTransport{Command: command}, "")
	client.Log = log
	return client
}

// HTTP returns a client that sends these headers with every request.
func HTTP(t testing.TB, url string, headers map[string]string) *Client {
	t.Helper()
	return Connect(t, HTTPTransport(t, url, headers), "")
}

// HTTPTransport is the transport of HTTP.
func HTTPTransport(t testing.TB, url string, headers map[string]string) mcp.Transport {
	sender := withHeaders{NewTransport(), headers}
	t.Cleanup(sender.CloseIdleConnections)
	return &mcp.StreamableClientTransport{
		Endpoint: url, HTTPClient: &http.Client{Transport: sender}, DisableStandaloneSSE: true,
	}
}

// NewTransport returns an HTTP transport that drops an idle connection before the server does.
// Under load Go opens spare connections. The server closes one that sends nothing for 10 s,
// and a POST that takes it just then gets EOF.
func NewTransport() *http.Transport {
	return &http.Transport{MaxIdleConnsPerHost: 64, IdleConnTimeout: 3 * time.Second}
}

// Credentials are the headers of a test account.
func Credentials(email string) map[string]string {
	return map[string]string{"X-QAuto-Email": email, "X-QAuto-Password": Password}
}

type withHeaders struct {
	*http.Transport
	headers map[string]string
}

func (w withHeaders) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, value := range w.headers {
		request.Header.Set(name, value)
	}
	return w.Transport.RoundTrip(request)
}

// Connect returns a client that speaks a protocol revision; the empty one is the newest.
func Connect(t testing.TB, transport mcp.Transport, revision string) *Client {
	t.Helper()
	client := &Client{t: t}
	onProgress := func(_ context.Context, notice *mcp.ProgressNotificationClientRequest) {
		client.OnProgress(notice.Params.Progress, notice.Params.Total)
	}
	options := &mcp.ClientOptions{ProgressNotificationHandler: onProgress}
	var err error
	client.ClientSession, err = mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, options).
		Connect(context.Background(), transport, &mcp.ClientSessionOptions{ProtocolVersion: revision})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() }) // its server may have been stopped on purpose
	client.schemas = sync.OnceValue(client.outputSchemas)
	return client
}

func (c *Client) outputSchemas() map[string]*jsonschema.Resolved {
	schemas := map[string]*jsonschema.Resolved{}
	for tool, err := range c.Tools(context.Background(), nil) {
		if err == nil {
			schema := Convert[*jsonschema.Schema](c.t, tool.OutputSchema)
			forbidUndeclared(schema)
			schemas[tool.Name], err = schema.Resolve(nil)
		}
		if err != nil {
			c.t.Errorf("reading the output schemas: %v", err)
		}
	}
	return schemas
}

// forbidUndeclared makes a field that no schema describes a failure too.
func forbidUndeclared(schema *jsonschema.Schema) {
	if schema.Items != nil {
		forbidUndeclared(schema.Items)
	}
	for _, property := range schema.Properties {
		schema.AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}}
		forbidUndeclared(property)
	}
}
