package cli

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/transport"
)

type apiOptions struct {
	address   string
	temporary bool
	users     []string
}

func newAPICommand() *cobra.Command {
	var options apiOptions
	command := &cobra.Command{
		Use:   "api",
		Short: "Serve the local garage as QAuto's REST API, with Swagger UI, for API tests",
		// cobra.NoArgs would print the argument, which may be a password that was meant for --user.
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usagef("api takes only flags. Write each account as --user EMAIL:PASSWORD, with no space inside")
			}
			return nil
		},
		RunE: func(command *cobra.Command, _ []string) error { return runAPI(command, options) },
	}
	command.Flags().StringVar(&options.address, "listen", config.DefaultAPIAddress, "listen on `ADDRESS`")
	command.Flags().BoolVar(&options.temporary, "temporary", false,
		"serve an empty garage that is removed at exit, and leave your own alone")
	command.Flags().StringArrayVar(&options.users, "user", nil,
		"make the account `EMAIL:PASSWORD` at start, or give it that password (repeatable)")
	return command
}

func runAPI(command *cobra.Command, options apiOptions) error {
	if err := options.check(command); err != nil {
		return err
	}
	users, err := parseUserFlags(options.users)
	if err != nil {
		return err
	}
	cfg, err := loadConfig(command)
	if err != nil {
		return err
	}
	if cfg.ReadOnly && !options.temporary {
		return usagef("MCP_READ_ONLY is set, and the API always takes writes; " +
			"unset it, or use --temporary to spare your garage")
	}
	defer queueLog(command, cfg).Close()
	log := newLogger(command, cfg)

	ctx := command.Context()
	if options.temporary {
		// Closing the terminal must remove the garage too. Under nohup that signal stays ignored.
		if !signal.Ignored(syscall.SIGHUP) {
			var stop context.CancelFunc
			ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
			defer stop()
		}
		folder, err := os.MkdirTemp("", "qauto-mcp-api-")
		if err != nil {
			return fmt.Errorf("%w; point TMPDIR (TMP on Windows) at a folder that you can write to", err)
		}
		defer os.RemoveAll(folder)
		cfg.Database = filepath.Join(folder, "garage.db")
		log.Info("this garage is temporary, and is removed at exit", "folder", folder)
		if cfg.ReadOnly {
			log.Warn("MCP_READ_ONLY does not apply to a temporary garage, which takes writes")
		}
	}
	return serveAPI(ctx, cfg, log, options.address, users)
}

func (o apiOptions) check(command *cobra.Command) error {
	_, port, _ := net.SplitHostPort(o.address)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return usagef("--listen must be an address with a port, such as 127.0.0.1:8080")
	}
	// If one of these flags were ignored, tests would write to a garage that the user meant to spare.
	switch flags := flagSettings(command); {
	case o.temporary && command.Flag("database").Changed:
		return usagef("--temporary serves an empty garage of its own; leave out either it or --database")
	case flags["MCP_READ_ONLY"] == "true":
		return usagef("--read-only limits tools, and the API always takes writes; to spare your garage, use --temporary")
	case flags["QAUTO_BASE_URL"] != "":
		return usagef("api serves the local garage, not the QAuto of --base-url; to choose its address, use --listen")
	}
	return nil
}

func serveAPI(
	ctx context.Context, cfg config.Config, log *slog.Logger, address string, users []models.Credentials,
) error {
	garage, err := app.OpenLocalGarage(ctx, cfg, log)
	if err != nil {
		return err
	}
	defer garage.Store.Close()

	// This comes before the accounts, so that a start on a busy port changes no password.
	listener, err := transport.Listen(address, "--listen")
	if err != nil {
		return err
	}
	defer listener.Close()
	for _, user := range users {
		replaced, err := garage.Admin().Ensure(ctx, user)
		if err != nil {
			return err
		}
		if replaced {
			log.Warn("--user replaced the password of an existing account, and signed it out", "account", user.Email)
		}
	}
	site := "http://" + listener.Addr().String()
	log.Info("serving the local garage", "url", site+"/api", "docs", site+"/api-docs")
	if bound, ok := listener.Addr().(*net.TCPAddr); ok && !bound.IP.IsLoopback() {
		log.Warn("the API is open to the network without TLS, and anyone there can sign up unless MCP_SIGNUP says otherwise")
	}
	return transport.Serve(ctx, listener, garage.Network(), log)
}

// parseUserFlags names a wrong --user by its position, because any part of its text may be a password.
func parseUserFlags(values []string) (users []models.Credentials, err error) {
	for i, value := range values {
		email, password, found := strings.Cut(value, ":")
		if !found || !models.IsEmail(email) {
			return nil, usagef("--user number %d must be EMAIL:PASSWORD, with an email such as name@example.com", i+1)
		}
		if password := models.NewPassword(password); !password.Strong() {
			return nil, usagef("--user number %d needs a password %s characters long, "+
				"with a digit, a capital and a small letter", i+1, password.Length())
		}
		users = append(users, models.Credentials{Email: email, Password: password})
	}
	return users, nil
}
