package cli

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/config"
	"qauto-mcp/internal/logging"
	"qauto-mcp/internal/server"
	"qauto-mcp/internal/transport"
)

func newServeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve MCP on stdio, or on Streamable HTTP",
		Args:  cobra.NoArgs,
		RunE:  runServe,
	}
	addServeFlags(command)
	return command
}

func addServeFlags(command *cobra.Command) {
	command.Flags().Bool("http", false, "serve Streamable HTTP instead of stdio (MCP_TRANSPORT)")
	command.Flags().String("host", "", "with --http, listen on `ADDRESS` instead of 127.0.0.1 (MCP_HOST)")
	command.Flags().String("port", "", "with --http, listen on `PORT` instead of 8000 (MCP_PORT)")
	addEntryFlags(command)
}

func runServe(command *cobra.Command, _ []string) (err error) {
	cfg, err := loadConfig(command)
	if err != nil {
		return err
	}
	if !cfg.HTTP && (command.Flag("host").Changed || command.Flag("port").Changed) {
		return usagef("--host and --port need --http")
	}
	defer queueLog(command, cfg).Close()
	tuneGarbageCollector()
	services, mcpServer, err := openServer(command, cfg)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, services.Close()) }()

	if cfg.HTTP {
		return transport.ListenAndServe(command.Context(), mcpServer)
	}
	if isTerminal(os.Stdin) {
		tell(command, "qauto-mcp is waiting for an MCP host to send JSON-RPC on stdin; Ctrl-C stops it.\n"+
			"To see it work, run: qauto-mcp demo\nTo connect an assistant, run: qauto-mcp install --help")
	}
	services.Log.Info("serving MCP on stdio", "version", version(), "backend", backendOf(cfg))
	return transport.ServeStdio(command.Context(), mcpServer, os.Stdin, os.Stdout)
}

// queueLog keeps a server going when its log is not read, or is closed.
func queueLog(command *cobra.Command, cfg config.Config) *logging.Queue {
	signal.Ignore(syscall.SIGPIPE)
	queue := logging.NewQueue(command.ErrOrStderr(), cfg.LogFormat)
	command.SetErr(queue)
	return queue
}

// openServer starts the services and registers the MCP server on them. Close the services when done.
func openServer(command *cobra.Command, cfg config.Config) (*app.App, *server.Server, error) {
	services, err := app.Open(command.Context(), cfg, newLogger(command, cfg))
	if err != nil {
		return nil, nil, err
	}
	return services, newMCPServer(command, services), nil
}

func newMCPServer(command *cobra.Command, services *app.App) *server.Server {
	cfg := services.Config
	// At INFO the SDK only announces sessions, and over HTTP every request is one.
	sdkLevel := cfg.SDKLogLevel
	if sdkLevel == slog.LevelInfo {
		sdkLevel = slog.LevelWarn
	}
	return server.New(services, version(), logging.New(command.ErrOrStderr(), cfg.LogFormat, sdkLevel))
}

// tuneGarbageCollector makes it run less often, which saves about an eighth of a call's CPU for some 8 MiB.
// A call leaves much garbage, and the live heap is small.
func tuneGarbageCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(300)
	}
	// Large messages make the live heap large for a while. This soft limit keeps it from growing to four times that.
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(256 << 20)
	}
}

func backendOf(cfg config.Config) string {
	if cfg.BaseURL != nil {
		return "the remote QAuto at " + cfg.BaseURL.Host
	}
	if strings.Contains(cfg.Database, "://") { // it may hold a password
		return "the local garage on PostgreSQL"
	}
	return "the local garage in " + cfg.Database
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// newHealthCommand is for a container's health check, where there is no curl.
func newHealthCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "health",
		Short: "Ask the HTTP server with these settings for /health",
		Args:  cobra.NoArgs,
		RunE:  runHealth,
	}
}

func runHealth(command *cobra.Command, _ []string) error {
	cfg, err := loadConfig(command)
	if err != nil {
		return err
	}
	if net.ParseIP(cfg.Host).IsUnspecified() {
		cfg.Host = "127.0.0.1"
	}
	client := http.Client{Timeout: 3 * time.Second, Transport: &http.Transport{}} // no proxy
	response, err := client.Get("http://" + net.JoinHostPort(cfg.Host, strconv.Itoa(cfg.Port)) + "/health")
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("/health answered %s", response.Status)
	}
	_, err = io.Copy(command.OutOrStdout(), response.Body)
	return err
}
