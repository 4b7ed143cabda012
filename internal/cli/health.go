package cli

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/spf13/cobra"
)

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
