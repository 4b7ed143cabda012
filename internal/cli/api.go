package cli

import (
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/logging"
	"qauto-mcp/internal/transport"
)

func newAPICommand() *cobra.Command {
	var address string
	command := &cobra.Command{
		Use:   "api",
		Short: "Serve the local garage as QAuto's REST API, for Postman, Playwright and Cypress",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, port, _ := net.SplitHostPort(address)
			if _, err := strconv.ParseUint(port, 10, 16); err != nil {
				return usagef("--listen must be an address with a port, such as 127.0.0.1:8080")
			}
			return runAPI(command, address)
		},
	}
	command.Flags().StringVar(&address, "listen", "127.0.0.1:8080", "listen on `ADDRESS`")
	return command
}

func runAPI(command *cobra.Command, address string) error {
	cfg, err := loadConfig(command)
	if err != nil {
		return err
	}
	defer queueLog(command, cfg).Close()
	log := logging.New(command.ErrOrStderr(), cfg.LogFormat, cfg.LogLevel)
	garage, err := app.OpenLocalGarage(command.Context(), cfg, log)
	if err != nil {
		return err
	}
	defer garage.Store.Close()

	listener, err := transport.Listen(address, "--listen")
	if err != nil {
		return err
	}
	log.Info("serving the local garage", "url", fmt.Sprintf("http://%s/api", listener.Addr()))
	if bound, ok := listener.Addr().(*net.TCPAddr); ok && !bound.IP.IsLoopback() {
		log.Warn("the API is open to the network without TLS, and anyone there can sign up unless MCP_SIGNUP says otherwise")
	}
	return transport.Serve(command.Context(), listener, garage.Network(), log)
}
